# Each fuzzer links the libraries as they are built, and is a short test from a fixed seed. The
# `fuzz` preset adds the coverage that guides a long run.
function(strata_fuzzer name runs)
  set(target strata_fuzz_${name})
  add_executable(${target} ${name}_fuzz.cpp)
  strata_target(${target})
  target_compile_definitions(${target} PRIVATE STRATA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${target} PRIVATE strata_batch)
  add_dependencies(strata_fuzzers ${target})
  set(corpus ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(MAKE_DIRECTORY ${corpus})
  add_test(NAME fuzz.${name} COMMAND ${target} -seed=1 -runs=${runs} -keep_seed=1 ${corpus} ${ARGN})
endfunction()

add_custom_target(strata_fuzzers)
strata_fuzzer(parsers 10000 ${PROJECT_SOURCE_DIR}/examples/puzzles
              -dict=${CMAKE_CURRENT_SOURCE_DIR}/parsers.dict)
strata_fuzzer(cases 60 ${PROJECT_SOURCE_DIR}/examples/cases)
strata_fuzzer(damage 500)
