cmake_minimum_required(VERSION 3.25)
project(reversals LANGUAGES CXX)

if(NOT TARGET strata::engine)
  find_package(strata 1 REQUIRED)
endif()

add_executable(reversals reversals.cpp)
target_link_libraries(reversals PRIVATE strata::engine)
