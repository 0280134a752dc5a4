# A user's project that builds strata as part of itself, from a folder or from a git URL.
cmake_minimum_required(VERSION 3.25)
project(embedding LANGUAGES CXX)

if(DEFINED URL)
  include(FetchContent)
  FetchContent_Declare(strata GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
  FetchContent_MakeAvailable(strata)
else()
  add_subdirectory(../.. strata)
endif()
if(TARGET strata OR TARGET strata_tests OR DEFINED CACHE{fmt_DIR})
  message(FATAL_ERROR "A project that embeds strata should get the engine alone")
endif()

add_subdirectory(${strata_SOURCE_DIR}/examples/hanoi hanoi)
