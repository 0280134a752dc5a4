find_package(nlohmann_json REQUIRED)

add_library(strata_render STATIC
  board_layout.cpp
  census.cpp
  chart.cpp
  cube_net.cpp
  deep_report.cpp
  json.cpp
  plain_text.cpp
  profile.cpp
  profile_charts.cpp
  progress.cpp
  scaling.cpp
  solution_svg.cpp
  solution_text.cpp
  speed_up_bound.cpp
  stages.cpp
  svg.cpp
  units.cpp
)
strata_target(strata_render)
set_target_properties(strata_render PROPERTIES POSITION_INDEPENDENT_CODE ${STRATA_PYTHON})
target_link_libraries(strata_render PUBLIC strata::puzzles PRIVATE nlohmann_json::nlohmann_json)
