add_library(strata_render STATIC
  units.cpp
)
strata_target(strata_render)
target_link_libraries(strata_render PUBLIC strata::puzzles)
