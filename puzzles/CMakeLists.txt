find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY gmpxx REQUIRED)

add_library(strata_puzzles STATIC
  batch/answer_cache.cpp
  batch/answer_style.cpp
  batch/answer_writer.cpp
  batch/answerer.cpp
  batch/batch.cpp
  batch/check.cpp
  batch/claims.cpp
  batch/generate.cpp
  batch/replay.cpp
  batch/state_sampler.cpp
  cases/board.cpp
  cases/board_rows.cpp
  cases/case_reader.cpp
  cases/case_stitcher.cpp
  cases/header.cpp
  cases/layout.cpp
  cases/layout_kernel.cpp
  cases/lines.cpp
  cases/record_reader.cpp
  cases/remark_log.cpp
  cases/text_source.cpp
  compile/colour_board.cpp
  compile/component.cpp
  compile/key_codec.cpp
  compile/model_graph.cpp
  compile/model_space.cpp
  compile/ranks/colour_ranking.cpp
  compile/ranks/model_ranking.cpp
  compile/ranks/multiset_ranks.cpp
  compile/tiles/grouping.cpp
  compile/tiles/lane_tiling.cpp
  compile/tiles/mask_tiling.cpp
  compile/tiles/rest_orbit.cpp
  compile/tiles/tile_colours.cpp
  definitions/limits.cpp
  definitions/load.cpp
  definitions/scramble.cpp
  definitions/source_text.cpp
  definitions/toml/toml_goal.cpp
  definitions/toml/toml_permutations.cpp
  definitions/toml/toml_puzzle.cpp
  definitions/toml/toml_screen.cpp
  definitions/toml/toml_slides.cpp
  definitions/toml/toml_value.cpp
  definitions/tws/move_book.cpp
  definitions/tws/searched_moves.cpp
  definitions/tws/tws_blocks.cpp
  definitions/tws/tws_lines.cpp
  definitions/tws/tws_puzzle.cpp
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
  model/fingerprint.cpp
  judges/judges.cpp
  model/model.cpp
  model/moves.cpp
  model/state_text.cpp
  solve/case_solver.cpp
  solve/relabeller.cpp
  solve/rooted_space.cpp
  solve/router.cpp
  text/utf16.cpp
  text/utf8.cpp
)
add_library(strata::puzzles ALIAS strata_puzzles)
strata_target(strata_puzzles)
target_link_libraries(strata_puzzles
  PUBLIC strata::engine fmt::fmt ${GMPXX_LIBRARY} ${GMP_LIBRARY}
  PRIVATE tomlplusplus::tomlplusplus)
