find_package(Catch2 REQUIRED)

add_executable(strata_tests
  engine/next_action_test.cpp
  engine/cluster_test.cpp
  engine/concurrent_sets_test.cpp
  engine/disk_test.cpp
  engine/core_test.cpp
  engine/estimate_test.cpp
  engine/forward_test.cpp
  engine/kernels_test.cpp
  engine/ladder_test.cpp
  engine/machine_test.cpp
  engine/many_cores_test.cpp
  engine/large_index_test.cpp
  engine/library_test.cpp
  engine/seeds_test.cpp
  engine/table_test.cpp
  engine/tiled_search_test.cpp
  engine/work_folder_test.cpp
  engine/work_span_test.cpp
  puzzles/arrays_test.cpp
  puzzles/blocks_test.cpp
  puzzles/bounds/mapped_cache_test.cpp
  puzzles/bounds/released_cache_test.cpp
  puzzles/bounds/signature_test.cpp
  puzzles/bounds/symmetries_test.cpp
  puzzles/bounds/twisty_balls_test.cpp
  puzzles/bounds/twisty_patterns_test.cpp
  puzzles/bounds_test.cpp
  puzzles/case_solver_test.cpp
  puzzles/definitions/kpuzzle_test.cpp
  puzzles/ida_test.cpp
  puzzles/cube333_test.cpp
  puzzles/easy_work_test.cpp
  puzzles/encoding_test.cpp
  puzzles/cases/fast_path_test.cpp
  puzzles/cases/grammar_test.cpp
  puzzles/cases/reading_test.cpp
  puzzles/cases/spellings_test.cpp
  puzzles/cases/text_source_test.cpp
  puzzles/definitions/load_test.cpp
  puzzles/definitions/scramble_test.cpp
  puzzles/definitions/toml_test.cpp
  puzzles/definitions/tws_test.cpp
  puzzles/factoriser_test.cpp
  puzzles/goals_test.cpp
  puzzles/group_test.cpp
  puzzles/library_test.cpp
  puzzles/moves_test.cpp
  puzzles/projection_test.cpp
  puzzles/pairs_test.cpp
  puzzles/path_shortener_test.cpp
  puzzles/reachability_test.cpp
  puzzles/sampling_test.cpp
  puzzles/slack_test.cpp
  puzzles/short/bounds_test.cpp
  puzzles/short/finders_test.cpp
  puzzles/short/sliding_test.cpp
  puzzles/short/two_phase_test.cpp
  puzzles/utf8_test.cpp
  support/many_threads.cpp
  tools/axis_test.cpp
  tools/batch_test.cpp
  tools/census_test.cpp
  tools/failure_test.cpp
  tools/flag_values_test.cpp
  tools/plain_text_test.cpp
  tools/profile_test.cpp
  tools/progress_test.cpp
  tools/solution_test.cpp
  tools/sweep_test.cpp
  tools/units_test.cpp
)
strata_target(strata_tests)
# Optimising the tests any further takes longer than it saves.
target_compile_options(strata_tests PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(strata_tests PRIVATE strata_command Catch2::Catch2WithMain)
target_compile_definitions(strata_tests PRIVATE STRATA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Under the sanitizers the longest take minutes, and shorter ones run the same code.
add_test(NAME unit COMMAND strata_tests $<$<CONFIG:Debug>:~[long]> COMMAND_EXPAND_LISTS)
# Its case is nine reversals from the goal, and has 17 breakpoints.
add_test(NAME reversals COMMAND reversals)
set_tests_properties(reversals PROPERTIES PASS_REGULAR_EXPRESSION "^9 reversals")
add_test(NAME jugs COMMAND jugs 13)
set_tests_properties(jugs PROPERTIES PASS_REGULAR_EXPRESSION "^fill 10\npour 10 into 6\npour 6 into 15\npour 10 into 6\nfill 15\npour 15 into 6\n$")
add_test(NAME hanoi COMMAND ${CMAKE_COMMAND} -DHANOI=$<TARGET_FILE:hanoi>
                            -P ${CMAKE_CURRENT_SOURCE_DIR}/hanoi.cmake)

option(STRATA_FUZZ "Build the libFuzzer targets (needs clang)" OFF)
if(STRATA_FUZZ)
  add_subdirectory(fuzz)
endif()
