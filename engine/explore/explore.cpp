#include "engine/explore/explore.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <stdexcept>

#include "engine/explore/antipodes.hpp"
#include "engine/explore/placement.hpp"
#include "engine/methods/hashed/ball.hpp"
#include "engine/methods/ranked/ranked_search.hpp"
#include "engine/methods/tiled/cluster/cluster_search.hpp"
#include "engine/methods/tiled/disk/checkpoints.hpp"
#include "engine/methods/tiled/disk/disk_search.hpp"
#include "engine/methods/tiled/tiled_search.hpp"
#include "strata/detail/adapter.hpp"

namespace strata::detail {
namespace {

class Explorer {
 public:
  Explorer(const Space& space, const ExploreRequest& request, const Context& context)
      : space_(space),
        request_(request),
        context_(context),
        cluster_(request.ranks()),
        placement_(place_search(space, request, context)),
        plan_(placement_.plan) {}

  Exploration run() {
    require_room(space_, request_, placement_, context_.memory);
    if (!request_.work_folder.empty() && cluster_.leads()) {
      WorkFolder::require_space(request_.work_folder, placement_.stored_planes, plan_.disk_bytes);
    }
    require_one_puzzle();
    build_indexing();
    if (!request_.work_folder.empty()) open_store();
    if (request_.recorder != nullptr) begin_recording();
    if (store_) findings_ = store_->findings();
    states_ = std::reduce(findings_.layers.begin(), findings_.layers.end());
    start_search(context_);
    const Census census = run_search();
    // A deeper run can go on from where a depth limit has cut this one.
    if (checkpoints_ && !census.complete && checkpoints_->is_behind()) save_checkpoint();
    end_search();
    if (request_.recorder != nullptr) request_.recorder->finish(census);
    if (!census.complete) return {census};
    if (store_) store_->clear();
    return {census, antipodes()};
  }

 private:
  void require_one_puzzle() {
    const auto all = cluster_.gather_one(request_.fingerprint);
    if (std::ranges::count(all, all.front()) != std::ssize(all)) {
      throw std::invalid_argument("the ranks were not all given the same puzzle");
    }
  }

  void build_indexing() {
    if (plan_.method == Method::tiled) indexing_ = tiling_ = space_.tiling().build(context_);
    if (plan_.method == Method::ranked) indexing_ = ranking_ = space_.ranking().build(context_);
  }

  void open_store() {
    store_.emplace(request_.work_folder, request_.fingerprint, plan_.layout, tiling_->shape(),
                   cluster_);
  }

  void begin_recording() {
    const bool resumes = store_ && store_->resumes();
    const auto done = static_cast<std::uint32_t>(resumes ? store_->findings().layers.size() : 0);
    if (request_.max_depth && done > std::uint64_t{*request_.max_depth} + 1) {
      throw std::invalid_argument(
          request_.work_folder.string() + ": the search there has reached depth " +
          std::to_string(done - 1) + ", so it cannot save a shallower table");
    }
    if (!request_.recorder->begin(plan_, indexing_, done) && resumes) store_->clear();
  }

  void start_search(const Context& context) {
    if (plan_.method == Method::hashed) {
      search_ =
          std::make_unique<Ball>(space_.graph(), space_.root(), space_.outward(), context,
                                 plan_.size_is_known ? std::optional(plan_.size) : std::nullopt);
    } else if (plan_.method == Method::ranked) {
      search_ = std::make_unique<RankedSearch>(space_, *ranking_, context);
    } else if (placement_.on_disk) {
      start_tiled<DiskSearch>(*store_, context);
    } else if (cluster_.size() > 1) {
      start_tiled<ClusterSearch>(plan_.update, cluster_, context);
    } else {
      start_tiled<TiledSearch>(plan_.update, context);
    }
  }

  template <class Search>
  void start_tiled(auto&... arguments) {
    auto search = std::make_unique<Search>(space_, *tiling_, arguments...);
    if (store_) {
      checkpoints_.emplace(*store_, search->status(), search->planes(), request_.checkpoint_seconds,
                           cluster_, context_);
    }
    search_ = std::move(search);
  }

  Census run_search() {
    try {
      return run_levels(*search_,
                        {.max_depth = request_.max_depth,
                         .layers = findings_.layers,
                         .after_layer = [&](auto layers) { after_layer(layers); }},
                        context_);
    } catch (const OutOfMemory& error) {
      if (plan_.method != Method::hashed) throw;
      throw OutOfMemory(std::string(error.what()) + ". Try more memory or a depth limit of " +
                        std::to_string(findings_.layers.size() - 1));
    }
  }

  void end_search() {
    checkpoints_.reset();
    search_.reset();
  }

  void after_layer(std::span<const std::uint64_t> layers) {
    const auto depth = static_cast<std::uint32_t>(layers.size() - 1);
    if (request_.recorder != nullptr) request_.recorder->record(*search_, depth);
    findings_.layers.resize(depth);
    findings_.layers.push_back(layers.back());
    if (depth > 0) states_ += layers.back();
    findings_.least_states.clear();
    if (request_.antipodes > 0 && may_be_last(layers.back()))
      findings_.least_states = least_of_layer();
    if (checkpoints_ && depth > 0 && checkpoints_->note_layer()) save_checkpoint();
  }

  void save_checkpoint() {
    checkpoints_->save(findings_, [&] {
      if (request_.recorder != nullptr) request_.recorder->sync();
    });
  }

  /// Often nobody knows which layer is the last until it has passed. Small ones are cheap to see.
  bool may_be_last(std::uint64_t layer) const {
    constexpr std::uint64_t kAlwaysSmall = 1 << 16;
    return layer <= std::max(kAlwaysSmall, states_ / 1024) ||
           space_.reachable() == static_cast<double>(states_);
  }

  std::vector<Word> least_of_layer() {
    const std::size_t width = space_.graph().width();
    const std::vector<Word> own = least_states(*search_, width, request_.antipodes);
    return least_states(cluster_.gather(std::span(own)), width, request_.antipodes);
  }

  /// Searches again if the last layer went by unseen.
  std::vector<Word> antipodes() {
    const std::size_t words = std::min<std::uint64_t>(request_.antipodes, findings_.layers.back()) *
                              space_.graph().width();
    if (findings_.least_states.size() >= words) {
      findings_.least_states.resize(words);
      return findings_.least_states;
    }
    start_search(context_.unobserved());
    const auto deepest = static_cast<std::uint32_t>(findings_.layers.size() - 1);
    run_levels(*search_, {.max_depth = deepest}, context_.unobserved());
    return least_of_layer();
  }

  const Space& space_;
  const ExploreRequest& request_;
  const Context& context_;
  Cluster& cluster_;
  const Placement placement_;
  const Plan& plan_;
  std::shared_ptr<const Tiling> tiling_;
  std::shared_ptr<const Ranking> ranking_;
  std::shared_ptr<const Indexing> indexing_;
  std::optional<Store> store_;
  std::unique_ptr<LayerSearch> search_;
  std::optional<Checkpoints> checkpoints_;
  Findings findings_;
  /// The sum of the layers so far.
  std::uint64_t states_ = 0;
};

ExploreRequest without_cluster(ExploreRequest request) {
  request.cluster = nullptr;
  return request;
}

}  // namespace

Plan plan_exploration(const Space& space, const ExploreRequest& request, const Context& context) {
  const bool unshared = is_too_small_to_share(space, request, context);
  Plan plan = place_search(space, unshared ? without_cluster(request) : request, context).plan;
  if (!plan.size_is_known && plan.size > 0) {
    plan.memory_bytes = Ball::bytes_for_whole(space.graph(), plan.size);
  }
  return plan;
}

Exploration explore(const Space& space, const ExploreRequest& request, const Context& context) {
  Cluster& cluster = request.ranks();
  // Rank 0 decides, since the ranks' budgets may differ.
  if (!cluster.agree(is_too_small_to_share(space, request, context))) {
    return Explorer(space, request, context).run();
  }
  if (cluster.leads()) return Explorer(space, without_cluster(request), context).run();
  if (request.recorder != nullptr) {
    // Rank 0's recorder waits for the others, even when they have nothing to record.
    request.recorder->begin({}, nullptr, 0);
    request.recorder->finish({});
  }
  return {};
}

Census explore_space(const Space& space, const Options& options) {
  MemoryBudget memory(options.memory_bytes);
  Census census;
  with_threads(options.threads, [&] {
    census = explore(space, {.method = options.method, .max_depth = options.max_depth},
                     {memory, options.observer, options.stop})
                 .census;
  });
  return census;
}

}  // namespace strata::detail
