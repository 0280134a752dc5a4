#include <atomic>

#include "tests/support/catch.hpp"
#include "tests/support/subject.hpp"

namespace strata::testing {
namespace {

TEST_CASE("ranks gather items of any length, in the order of the ranks") {
  std::vector<std::vector<int>> gathered(4);
  ThreadCluster::run(4, [&](detail::Cluster& cluster) {
    const std::vector own(cluster.rank(), static_cast<int>(cluster.rank()));
    gathered[cluster.rank()] = cluster.gather(std::span(own));
  });
  CHECK(gathered == std::vector(4, std::vector{1, 2, 2, 3, 3, 3}));
}

TEST_CASE("every rank ends with the failure of the lowest that failed first") {
  const auto failures = ThreadCluster::run(4, [](detail::Cluster& cluster) {
    if (cluster.rank() >= 2) throw std::runtime_error("rank " + std::to_string(cluster.rank()));
    cluster.barrier();
    throw std::runtime_error("too late");
  });
  CHECK(failures == std::vector<std::string>(4, "rank 2"));
}

TEST_CASE("any number of ranks finds the oracle's layers, and one process's antipodes", "[long]") {
  std::vector<puzzles::Model> models = tiled_models();
  for (std::uint64_t seed = 0; seed < kModelShapes; ++seed) models.push_back(random_model(seed));
  unsigned turn = 0;
  for (const puzzles::Model& model : models) {
    const Subject subject(model);
    if (!subject.space.tiling().build) continue;
    INFO(model.name);
    const auto layers = subject.oracle_layers();
    const Setting setting{.threads = 1 + turn % 3, .ranks = 2 + turn % 4};
    ++turn;
    CHECK(subject.explore({}, setting).census.layers == layers);
    const Outcome found = subject.explore({.antipodes = 5}, setting);
    CHECK(found.census.layers == layers);
    CHECK(found.antipodes == subject.explore({.antipodes = 5}).antipodes);
  }
}

TEST_CASE("tiles in several parts are shared like any others") {
  const Subject subject("burnt:8");
  CHECK(subject.explore({}, {.threads = 3, .ranks = 3}).census.layers ==
        subject.explore({}).census.layers);
}

TEST_CASE("a rank holds its share, and is sent a tile at most once in a layer") {
  const Subject subject("pancake:10");
  std::uint64_t most_sent = 0;
  for (const LayerReport& layer : subject.explore({}, {.ranks = 4, .planes = 0.7}).reports) {
    most_sent = std::max(most_sent, layer.bytes_sent);
  }
  CHECK(most_sent > 0);
  CHECK(static_cast<double>(most_sent) <= subject.plane_bytes() * 3);
  CHECK_THROWS_WITH(subject.explore({}, {.ranks = 2, .planes = 0.7}),
                    ContainsSubstring("each of the 2 ranks needs"));
}

TEST_CASE("a rank that stops at any moment stops them all") {
  const Subject subject("pancake:8");
  for (int tasks = 1; tasks < 60; tasks += 3) {
    std::atomic<int> left = tasks;
    CHECK_THROWS_WITH(subject.explore({}, {.ranks = 3, .interrupts = [&] { return --left <= 0; }}),
                      ContainsSubstring("cancelled"));
  }
}

}  // namespace
}  // namespace strata::testing
