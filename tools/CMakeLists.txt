find_package(CLI11 REQUIRED)

add_subdirectory(batch)

add_library(strata_command STATIC
  cli/command_line.cpp
  cli/flag_values.cpp
  cli/io/file_conflicts.cpp
  cli/io/folders.cpp
  cli/io/output_file.cpp
  cli/io/signals.cpp
  cli/io/terminal.cpp
  cli/observers/progress_bar.cpp
  cli/observers/run_log.cpp
  cli/profile/hardware.cpp
  cli/profile/sweep.cpp
  cli/run.cpp
  cli/verbs/check.cpp
  cli/verbs/explore.cpp
  cli/verbs/generate.cpp
  cli/verbs/list.cpp
  cli/verbs/profile.cpp
  cli/verbs/session.cpp
  cli/verbs/show.cpp
  cli/verbs/solve.cpp
  cli/verbs/table.cpp
)
strata_target(strata_command)
target_link_libraries(strata_command PUBLIC strata_batch strata_render PRIVATE CLI11::CLI11)
set_source_files_properties(cli/command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS STRATA_VERSION="${PROJECT_VERSION}")

add_executable(strata cli/main.cpp)
strata_target(strata)
target_link_libraries(strata PRIVATE strata_command)

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI COMPONENTS CXX QUIET)
if(MPI_CXX_FOUND)
  add_subdirectory(mpi)
endif()
