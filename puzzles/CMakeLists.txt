set(strata_need REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/puzzles-dependencies.cmake)

add_library(strata_puzzles STATIC
  bounds/stickers.cpp
  bounds/symmetries.cpp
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
  library/exploration.cpp
  library/puzzles.cpp
  library/solver.cpp
  library/table_info.cpp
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
strata_library(strata_puzzles)
target_link_libraries(strata_puzzles
  PUBLIC strata::engine fmt::fmt strata::gmp
  PRIVATE tomlplusplus::tomlplusplus strata::nauty)
# nauty's headers take names such as `set` and `graph` for themselves.
set_source_files_properties(bounds/symmetries.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
