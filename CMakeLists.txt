cmake_minimum_required(VERSION 3.25)
project(strata VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Provably shortest puzzle solutions by parallel breadth-first search")

option(STRATA_BUILD_COMMAND "Build the strata command, not only the engine" ${PROJECT_IS_TOP_LEVEL})
option(STRATA_WERROR "Treat warnings as errors" OFF)
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

include(cmake/targets.cmake)

add_subdirectory(engine)
add_subdirectory(puzzles)
add_subdirectory(tools)
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
