find_package(TBB REQUIRED)
# Both are used as headers only, and neither appears in the public interface.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

add_library(strata_engine STATIC
  cluster/cluster.cpp
  cluster/cluster_search.cpp
  cluster/shipping.cpp
  core/context.cpp
  core/levels.cpp
  core/memory.cpp
  disk/checkpoints.cpp
  disk/disk_search.cpp
  disk/manifest.cpp
  disk/store.cpp
  disk/work_folder.cpp
  explore/antipodes.cpp
  explore/explore.cpp
  explore/placement.cpp
  hashed/ball.cpp
  plan/plan.cpp
  ranked/ranked_search.cpp
  system/crew.cpp
  system/file.cpp
  solve/answers.cpp
  solve/backlog.cpp
  solve/batch_solver.cpp
  solve/corridor.cpp
  solve/economy.cpp
  solve/path_book.cpp
  solve/probe.cpp
  solve/reader.cpp
  solve/walk.cpp
  system/machine.cpp
  system/simd.cpp
  table/ball_map.cpp
  table/dense_table.cpp
  table/memory_table.cpp
  table/partial_file.cpp
  table/saved_table.cpp
  table/sweep.cpp
  table/table_file.cpp
  table/table_writer.cpp
  tiled/lane.cpp
  tiled/lane_kernel.cpp
  tiled/mask_kernel.cpp
  tiled/planes.cpp
  tiled/tile_ledger.cpp
)
add_library(strata::engine ALIAS strata_engine)
strata_target(strata_engine)
target_include_directories(strata_engine
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_include_directories(strata_engine SYSTEM
  PUBLIC $<BUILD_INTERFACE:${XXHASH_INCLUDE_DIR}> $<BUILD_INTERFACE:${HIGHWAY_INCLUDE_DIR}>)
target_link_libraries(strata_engine PUBLIC TBB::tbb)
