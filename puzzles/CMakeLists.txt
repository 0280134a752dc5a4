find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY gmpxx REQUIRED)

add_library(strata_puzzles STATIC
  families/families.cpp
  model/model.cpp
  model/moves.cpp
  model/state_text.cpp
  text/utf16.cpp
)
add_library(strata::puzzles ALIAS strata_puzzles)
strata_target(strata_puzzles)
target_link_libraries(strata_puzzles
  PUBLIC fmt::fmt ${GMPXX_LIBRARY} ${GMP_LIBRARY}
  PRIVATE tomlplusplus::tomlplusplus)
