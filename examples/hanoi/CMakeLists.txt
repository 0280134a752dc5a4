cmake_minimum_required(VERSION 3.25)
project(hanoi LANGUAGES CXX)

if(NOT TARGET strata::engine)
  find_package(strata 1 REQUIRED)
endif()

add_executable(hanoi hanoi.cpp)
target_link_libraries(hanoi PRIVATE strata::engine)
