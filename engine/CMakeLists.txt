find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
# Both are used as headers only, and neither appears in the public interface.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

add_library(strata_engine STATIC
  core/context.cpp
  core/cpus.cpp
  core/file.cpp
  core/file_replacement.cpp
  core/io_threads.cpp
  core/joint_once.cpp
  core/levels.cpp
  core/machine.cpp
  core/mapped_file.cpp
  core/memory.cpp
  core/pipeline.cpp
  core/shared_buffer.cpp
  core/side_task.cpp
  core/simd.cpp
  core/work_span.cpp
  explore/explore.cpp
  methods/hashed/ball.cpp
  methods/placement.cpp
  methods/plan.cpp
  methods/planned_search.cpp
  methods/ranked/ranked_search.cpp
  methods/tiled/cluster/cluster.cpp
  methods/tiled/cluster/cluster_search.cpp
  methods/tiled/disk/checkpoints.cpp
  methods/tiled/disk/disk_search.cpp
  methods/tiled/disk/store.cpp
  methods/tiled/disk/work_folder.cpp
  methods/tiled/lane.cpp
  methods/tiled/lane_kernel.cpp
  methods/tiled/mask_kernel.cpp
  methods/tiled/matrix_kernel.cpp
  methods/tiled/planes.cpp
  methods/tiled/thin_layers.cpp
  methods/tiled/tile_status.cpp
  methods/tiled/twist_kernel.cpp
  plan/ball_strategy.cpp
  plan/batch.cpp
  plan/batch_solver.cpp
  plan/case_strategies.cpp
  plan/heuristic_ladder.cpp
  plan/ida_strategy.cpp
  plan/next_action.cpp
  plan/scout_strategy.cpp
  plan/settled_search.cpp
  plan/short_strategy.cpp
  plan/table_strategy.cpp
  search/answers.cpp
  search/beam.cpp
  search/corridor.cpp
  search/forward.cpp
  search/graph_guide.cpp
  search/graph_heuristic.cpp
  search/ida.cpp
  search/ida_paths.cpp
  search/lookup.cpp
  search/meeting.cpp
  search/path_table.cpp
  search/shorten.cpp
  search/shortest_path_dag.cpp
  search/slack_paths.cpp
  search/walk.cpp
  search/walked_layer.cpp
  tables/ball_map.cpp
  tables/memory_table.cpp
  tables/pattern_file.cpp
  tables/pattern_fill.cpp
  tables/saved_table.cpp
  tables/table_cache.cpp
  tables/table_file.cpp
  tables/table_search.cpp
  tables/table_writer.cpp
)
add_library(strata::engine ALIAS strata_engine)
strata_library(strata_engine)
target_include_directories(strata_engine SYSTEM
  PUBLIC $<BUILD_INTERFACE:${XXHASH_INCLUDE_DIR}> $<BUILD_INTERFACE:${HIGHWAY_INCLUDE_DIR}>)
target_link_libraries(strata_engine PUBLIC TBB::tbb Threads::Threads)
