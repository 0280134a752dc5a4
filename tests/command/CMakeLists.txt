# Tests of the real binary, as a user runs it.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

file(GLOB suites RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.py)
list(TRANSFORM suites REPLACE "_test.py$" "")
foreach(suite IN LISTS suites)
  add_test(NAME command.${suite} COMMAND Python3::Interpreter -B -m unittest ${suite}_test
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(command.${suite} PROPERTIES ENVIRONMENT STRATA=$<TARGET_FILE:strata>)
endforeach()

if(TARGET strata-mpi)
  set_property(TEST command.mpi command.every_kind
               APPEND PROPERTY ENVIRONMENT MPIEXEC=${MPIEXEC_EXECUTABLE})
else()
  set_tests_properties(command.mpi PROPERTIES DISABLED ON)
endif()
