add_executable(strata_bench batch_bench.cpp bounds_bench.cpp reader_bench.cpp search_bench.cpp
  sets_bench.cpp short_bench.cpp)
strata_target(strata_bench)
target_link_libraries(strata_bench PRIVATE strata_batch benchmark::benchmark_main)

add_executable(strata_plain plain.cpp)
strata_target(strata_plain)
target_link_libraries(strata_plain PRIVATE strata_batch)

add_executable(strata_fit_grid fit_grid.cpp)
strata_target(strata_fit_grid)
target_link_libraries(strata_fit_grid PRIVATE strata_batch)
