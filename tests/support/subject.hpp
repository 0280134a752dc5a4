// A puzzle to explore in any setting: in memory, on disk, or over several ranks.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "engine/explore/explore.hpp"
#include "puzzles/builtin/families.hpp"
#include "puzzles/encoding/model_space.hpp"
#include "puzzles/model/fingerprint.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_model.hpp"
#include "tests/support/thread_cluster.hpp"

namespace strata::testing {

struct Setting {
  unsigned threads = 2;
  std::size_t ranks = 1;
  /// The memory for the search, in planes. Less than it needs puts it on disk.
  std::optional<double> planes;
  /// Called after each task of the last rank. Returning true cancels that rank.
  std::function<bool()> interrupts;
  /// In place of the goal alone. The goal must reach them all.
  std::vector<detail::Word> seeds;
  detail::ResultWriter deliver;
};

/// In memory, on disk, and over ranks.
inline std::array<Setting, 3> every_place() { return {Setting{}, {.planes = 0.95}, {.ranks = 2}}; }

class SeededSpace final : public detail::Space {
 public:
  SeededSpace(const Space& base, std::span<const detail::Word> seeds)
      : base_(base), seeds_(seeds.empty() ? base.seeds() : seeds) {}

  const detail::Graph& graph() const override { return base_.graph(); }
  const detail::Word* root() const override { return seeds_.data(); }
  std::span<const detail::Word> seeds() const override { return seeds_; }
  detail::Direction outward() const override { return base_.outward(); }
  detail::Offer<detail::Ranking> ranking() const override { return base_.ranking(); }
  detail::Offer<detail::Tiling> tiling() const override { return base_.tiling(); }
  std::optional<double> reachable() const override { return base_.reachable(); }

 private:
  const Space& base_;
  std::span<const detail::Word> seeds_;
};

struct Outcome : detail::Exploration {
  /// The layers that this run searched.
  std::vector<LayerReport> reports;
};

class Subject {
 public:
  explicit Subject(puzzles::Model puzzle) : model(std::move(puzzle)), space(model) {}
  explicit Subject(const char* name) : Subject(puzzles::built_in(name)) {}

  double plane_bytes() const { return space.tiling().size / 8; }
  std::vector<std::uint64_t> oracle_layers() const {
    return oracle_census(model, model.goal, space.outward()).layers;
  }

  /// Tiled, unless the request says otherwise.
  /// Throws what one process would, or a std::runtime_error with what all the ranks agree on.
  Outcome explore(detail::SearchRequest request, const Setting& setting = {}) const {
    if (request.method == Method::automatic) request.method = Method::tiled;
    request.fingerprint = fingerprint(model, model.goal);
    if (setting.ranks == 1) return explore_on_rank(request, setting);
    Outcome outcome;
    const auto failures = ThreadCluster::run(setting.ranks, [&](detail::Cluster& cluster) {
      detail::SearchRequest own = request;
      own.cluster = &cluster;
      Outcome found = explore_on_rank(own, setting);
      if (cluster.leads()) outcome = std::move(found);
    });
    if (failures != std::vector(setting.ranks, failures[0])) throw std::logic_error("discord");
    if (!failures[0].empty()) throw std::runtime_error(failures[0]);
    return outcome;
  }

  const puzzles::Model model;
  const puzzles::ModelSpace space;

 private:
  struct Watcher final : Observer {
    void on_layer(const LayerReport& layer) override { reports.push_back(layer); }
    void on_task(std::string_view /*name*/, Time /*begin*/, Time /*end*/) override {
      if (interrupts && interrupts()) stop.request_stop();
    }

    std::function<bool()> interrupts;
    std::stop_source stop;
    std::vector<LayerReport> reports;
  };

  Outcome explore_on_rank(const detail::SearchRequest& request, const Setting& setting) const {
    Watcher watcher;
    if (request.ranks().rank() + 1 == setting.ranks) watcher.interrupts = setting.interrupts;
    detail::MemoryBudget memory(1 << 28);
    detail::Lease withheld;
    if (setting.planes) {
      const double room = space.tiling().table_bytes + *setting.planes * plane_bytes();
      withheld = {memory, memory.limit() - static_cast<std::uint64_t>(room)};
    }
    detail::Exploration found;
    detail::with_threads(setting.threads, [&] {
      found = detail::explore(SeededSpace(space, setting.seeds), request,
                              {memory, &watcher, watcher.stop.get_token()}, setting.deliver);
    });
    return {found, watcher.reports};
  }
};

/// Built-in puzzles with tiles of every kind: one-way, twisted, alternating and two-coloured.
inline std::vector<puzzles::Model> tiled_models() {
  using puzzles::built_in;
  return {built_in("pancake:8"), built_in("lx:8"), built_in("burnt:6"), built_in("sliding:2x4"),
          ModelMaker(3).set("aaaaaaabbbbbbb.").slides(4, false).model()};
}

}  // namespace strata::testing
