add_executable(strata-mpi case_dealer.cpp main.cpp mpi_cluster.cpp)
strata_target(strata-mpi)
target_link_libraries(strata-mpi PRIVATE strata_command MPI::MPI_CXX)
