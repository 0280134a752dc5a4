# The parsers are compiled again here, so that nothing else in the build is instrumented. toml++
# is used as headers with its assertions on, which lets the fuzzer see inside it too.
set(puzzles ${PROJECT_SOURCE_DIR}/puzzles)
file(GLOB_RECURSE definition_sources CONFIGURE_DEPENDS ${puzzles}/definitions/*.cpp)
find_package(fmt REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

add_executable(strata_fuzz
  parsers_fuzz.cpp
  ${definition_sources}
  ${puzzles}/families/families.cpp
  ${puzzles}/model/model.cpp
  ${puzzles}/model/moves.cpp
  ${puzzles}/model/state_text.cpp
  ${puzzles}/text/utf16.cpp
  ${puzzles}/text/utf8.cpp
)
strata_target(strata_fuzz)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(strata_fuzz PRIVATE ${sanitizers} -UNDEBUG -D_GLIBCXX_ASSERTIONS)
target_link_options(strata_fuzz PRIVATE ${sanitizers})
target_include_directories(strata_fuzz SYSTEM PRIVATE ${TOML_INCLUDE_DIR})
target_link_libraries(strata_fuzz PRIVATE fmt::fmt)

file(GLOB case_sources CONFIGURE_DEPENDS ${puzzles}/cases/*.cpp ${PROJECT_SOURCE_DIR}/tools/batch/judges.cpp)
add_executable(strata_fuzz_cases cases_fuzz.cpp ${case_sources} ${puzzles}/model/state_text.cpp)
strata_target(strata_fuzz_cases)
target_compile_definitions(strata_fuzz_cases PRIVATE STRATA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(strata_fuzz_cases PRIVATE ${sanitizers} -UNDEBUG -D_GLIBCXX_ASSERTIONS)
# In a unity build the library brings its own copies of these sources along. The first ones win.
target_link_options(strata_fuzz_cases PRIVATE ${sanitizers} LINKER:--allow-multiple-definition)
target_link_libraries(strata_fuzz_cases PRIVATE strata_batch)
