cmake_minimum_required(VERSION 3.25)
project(jugs LANGUAGES CXX)

if(NOT TARGET strata::engine)
  find_package(strata 1 REQUIRED)
endif()

add_executable(jugs jugs.cpp)
target_link_libraries(jugs PRIVATE strata::engine)
