find_package(Python REQUIRED COMPONENTS Interpreter)

add_test(NAME python COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(python PROPERTIES
  ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;STRATA=$<TARGET_FILE:strata>")
