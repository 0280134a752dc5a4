find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_path(GMPXX_INCLUDE_DIR gmpxx.h REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY gmpxx REQUIRED)

add_library(strata_puzzles STATIC
  cases/board.cpp
  cases/board_rows.cpp
  cases/case_reader.cpp
  cases/case_stitcher.cpp
  cases/diagnostic_log.cpp
  cases/header.cpp
  cases/layout.cpp
  cases/layout_kernel.cpp
  cases/lines.cpp
  cases/read_cases.cpp
  cases/record_reader.cpp
  cases/syntax.cpp
  cases/text_source.cpp
  definitions/limits.cpp
  definitions/load.cpp
  definitions/scramble.cpp
  definitions/source_text.cpp
  definitions/toml/toml_goal.cpp
  definitions/toml/toml_permutations.cpp
  definitions/toml/toml_puzzle.cpp
  definitions/toml/toml_slides.cpp
  definitions/tws/move_names.cpp
  definitions/tws/searched_moves.cpp
  definitions/tws/tws_blocks.cpp
  definitions/tws/tws_lines.cpp
  definitions/tws/tws_puzzle.cpp
  encoding/colour_board.cpp
  encoding/component.cpp
  encoding/key_codec.cpp
  encoding/model_graph.cpp
  encoding/model_space.cpp
  encoding/ranks/colour_ranking.cpp
  encoding/ranks/model_ranking.cpp
  encoding/ranks/multiset_ranks.cpp
  encoding/tiles/grouping.cpp
  encoding/tiles/lane_tiling.cpp
  encoding/tiles/mask_tiling.cpp
  encoding/tiles/rest_orbit.cpp
  encoding/tiles/tile_colours.cpp
  families/families.cpp
  knights/knights.cpp
  library/case_solver.cpp
  magic_squares/magic_squares.cpp
  model/fingerprint.cpp
  model/model.cpp
  model/moves.cpp
  model/projection.cpp
  model/state_text.cpp
  pairs/relabeller.cpp
  pairs/rooted_space.cpp
  pairs/router.cpp
  reachability/factoring.cpp
  reachability/giant.cpp
  reachability/goal_orbit.cpp
  reachability/hole_routes.cpp
  reachability/lattice.cpp
  reachability/parity_bound.cpp
  reachability/piece_matcher.cpp
  reachability/reachability.cpp
  reachability/stabiliser_chain.cpp
  sampling/state_sampler.cpp
  text/utf16.cpp
  text/utf8.cpp
)
add_library(strata::puzzles ALIAS strata_puzzles)
strata_target(strata_puzzles)
target_include_directories(strata_puzzles SYSTEM PUBLIC $<BUILD_INTERFACE:${GMPXX_INCLUDE_DIR}>)
target_link_libraries(strata_puzzles
  PUBLIC strata::engine fmt::fmt ${GMPXX_LIBRARY} ${GMP_LIBRARY}
  PRIVATE tomlplusplus::tomlplusplus)
