find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

Python_add_library(strata_python MODULE WITH_SOABI
  ../cli/flag_values.cpp
  buffers.cpp
  call.cpp
  kept_search.cpp
  keywords.cpp
  module.cpp
)
strata_target(strata_python)
target_link_libraries(strata_python PRIVATE strata_render pybind11::headers)
target_compile_definitions(strata_python PRIVATE STRATA_VERSION="${PROJECT_VERSION}")
# Exports nothing of the static libraries, which another module in the process may hold too.
target_link_options(strata_python PRIVATE LINKER:--exclude-libs,ALL)

# The build folder holds a whole package, for PYTHONPATH.
set(package ${PROJECT_BINARY_DIR}/python/strata)
set(package_files __init__.py _lists.py _loading.py _puzzle.py _results.py _values.py
    _strata.pyi py.typed)
set_target_properties(strata_python PROPERTIES
  OUTPUT_NAME _strata
  LIBRARY_OUTPUT_DIRECTORY ${package}
  CXX_VISIBILITY_PRESET hidden
  INSTALL_RPATH_USE_LINK_PATH ON)

set(STRATA_PYTHON_INSTALL_DIR
    lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages
    CACHE STRING "Where the Python package goes, within the prefix")
set(destination DESTINATION ${STRATA_PYTHON_INSTALL_DIR}/strata COMPONENT python)
install(TARGETS strata_python LIBRARY ${destination})
foreach(file IN LISTS package_files)
  configure_file(strata/${file} ${package}/${file} COPYONLY)
  install(FILES strata/${file} ${destination})
endforeach()
