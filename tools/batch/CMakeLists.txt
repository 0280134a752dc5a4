add_library(strata_batch STATIC
  answer_cache.cpp
  answer_file.cpp
  answer_records.cpp
  answer_style.cpp
  answer_writer.cpp
  answerer.cpp
  backlog.cpp
  batch.cpp
  check.cpp
  claims.cpp
  generate.cpp
  judged_claims.cpp
  judges.cpp
  marker.cpp
  marks.cpp
  pairing.cpp
  path_reader.cpp
  replay.cpp
  shorten.cpp
)
strata_target(strata_batch)
target_link_libraries(strata_batch PUBLIC strata::puzzles)
target_link_libraries(strata_batch PRIVATE strata_render)
