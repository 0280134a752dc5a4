find_package(CLI11 REQUIRED)

add_subdirectory(render)

add_library(strata_command STATIC
  command/command_line.cpp
  command/flag_values.cpp
  command/run.cpp
  io/output_file.cpp
  io/signals.cpp
  io/terminal.cpp
  observers/monitor.cpp
  observers/progress_bar.cpp
  observers/task_log.cpp
  profile/bandwidth.cpp
  profile/sweep.cpp
  verbs/batch_support.cpp
  verbs/check.cpp
  verbs/explore.cpp
  verbs/generate.cpp
  verbs/help.cpp
  verbs/list.cpp
  verbs/profile.cpp
  verbs/session.cpp
  verbs/show.cpp
  verbs/solve.cpp
  verbs/table.cpp
)
strata_target(strata_command)
target_link_libraries(strata_command PUBLIC strata_render PRIVATE CLI11::CLI11)
set_source_files_properties(command/command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS STRATA_VERSION="${PROJECT_VERSION}")

add_executable(strata main.cpp)
strata_target(strata)
target_link_libraries(strata PRIVATE strata_command)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX QUIET)
if(MPI_CXX_FOUND)
  add_subdirectory(mpi)
endif()
