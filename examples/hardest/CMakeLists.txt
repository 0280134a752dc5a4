cmake_minimum_required(VERSION 3.25)
project(hardest LANGUAGES CXX)

if(NOT TARGET strata::puzzles)
  find_package(strata 1 REQUIRED COMPONENTS puzzles)
endif()

add_executable(hardest hardest.cpp)
target_link_libraries(hardest PRIVATE strata::puzzles)
