find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY gmpxx REQUIRED)

add_library(strata_puzzles STATIC
  families/families.cpp
  group/envelope.cpp
  group/factoring.cpp
  group/giant.cpp
  group/goal_orbit.cpp
  group/hole_routes.cpp
  group/lattice.cpp
  group/piece_matcher.cpp
  group/reachability.cpp
  group/stabiliser_chain.cpp
  model/model.cpp
  model/moves.cpp
  model/state_text.cpp
)
add_library(strata::puzzles ALIAS strata_puzzles)
strata_target(strata_puzzles)
target_link_libraries(strata_puzzles
  PUBLIC fmt::fmt ${GMPXX_LIBRARY} ${GMP_LIBRARY}
  PRIVATE tomlplusplus::tomlplusplus)
