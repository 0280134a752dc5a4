include(CMakeFindDependencyMacro)
find_dependency(TBB)

include(${CMAKE_CURRENT_LIST_DIR}/strata-targets.cmake)
