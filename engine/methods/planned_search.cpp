#include "engine/methods/planned_search.hpp"

#include <algorithm>
#include <exception>
#include <numeric>
#include <stdexcept>

#include "engine/core/invariant.hpp"
#include "engine/methods/hashed/ball.hpp"
#include "engine/methods/ranked/ranked_search.hpp"
#include "engine/methods/tiled/cluster/cluster_search.hpp"
#include "engine/methods/tiled/disk/disk_search.hpp"

namespace strata::detail {

PlannedSearch::PlannedSearch(const Space& space, const SearchRequest& request,
                             const Context& context)
    : space_(space),
      request_(request),
      context_(context),
      cluster_(request.ranks()),
      plan_(place_search(space, request, context)) {
  require_room(space, request, plan_, context.memory);
  if (!request.work_folder.empty() && cluster_.leads()) {
    WorkFolder::require_space(request.work_folder, plan_.stored_planes(), plan_.disk_bytes);
  }
  const auto fingerprints = cluster_.gather_one(request.fingerprint);
  if (std::ranges::count(fingerprints, fingerprints.front()) != std::ssize(fingerprints)) {
    throw std::invalid_argument("the ranks were not all given the same puzzle");
  }

  if (plan_.method == Method::tiled) indexing_ = tiling_ = space.tiling().build(context);
  if (plan_.method == Method::ranked) indexing_ = ranking_ = space.ranking().build(context);
  if (!request.work_folder.empty()) {
    store_.emplace(request.work_folder, request.fingerprint, plan_.layout, tiling_->shape(),
                   cluster_);
  }
  if (request.recorder != nullptr) begin_recording();
  if (store_) progress_ = store_->progress();
}

void PlannedSearch::begin_recording() {
  const auto done = static_cast<std::uint32_t>(store_ ? store_->progress().layers.size() : 0);
  if (request_.max_depth && done > std::uint64_t{*request_.max_depth} + 1) {
    throw std::invalid_argument(request_.work_folder.string() +
                                ": the search there has reached depth " + std::to_string(done - 1) +
                                ", so it cannot save a shallower table");
  }
  if (!request_.recorder->begin(plan_, indexing_, done) && done > 0) store_->clear();
}

std::unique_ptr<TiledSearch> PlannedSearch::start_tiled(const Context& context) {
  if (store_ && (plan_.on_disk || store_->resumes())) {
    store_->write_seeds(seed_indices(space_, *tiling_));
  }
  if (plan_.on_disk) return std::make_unique<DiskSearch>(space_, *tiling_, *store_, context);
  if (cluster_.size() == 1) {
    return std::make_unique<MemorySearch>(space_, *tiling_, plan_.update,
                                          store_ && store_->resumes(), context);
  }
  return std::make_unique<ClusterSearch>(space_, *tiling_, plan_.update, cluster_, context);
}

void PlannedSearch::start(const Context& context) {
  if (plan_.method == Method::hashed) {
    search_ =
        std::make_unique<Ball>(space_.graph(), space_.seeds(), space_.outward(), context,
                               plan_.size_is_known ? std::optional(plan_.size) : std::nullopt);
  } else if (plan_.method == Method::ranked) {
    search_ = std::make_unique<RankedSearch>(space_, *ranking_, context);
  } else {
    std::unique_ptr<TiledSearch> tiled = start_tiled(context);
    if (store_)
      checkpoints_.emplace(*store_, *tiled, request_.checkpoint_seconds, cluster_, context);
    search_ = std::move(tiled);
  }
}

Census PlannedSearch::run(const Picker& pick) {
  start(context_);
  try {
    census_ = run_levels(*search_,
                         {.max_depth = request_.max_depth,
                          .layers = progress_.layers,
                          .after_layer = [&](auto layers) { after_layer(layers, pick); }},
                         context_);
  } catch (const OutOfMemory& error) {
    if (plan_.method != Method::hashed || progress_.layers.empty()) throw;
    throw OutOfMemory(std::string(error.what()) + ". Try more memory or a depth limit of " +
                      std::to_string(progress_.layers.size() - 1));
  }
  if (census_.complete) {
    const auto states =
        static_cast<double>(std::reduce(census_.layers.begin(), census_.layers.end()));
    invariant(space_.reachable().value_or(states) == states,
              "a search finds as many states as the group has");
  }
  if (awaits_delivery()) return census_;
  stop();
  if (request_.recorder != nullptr) request_.recorder->finish(census_);
  return census_;
}

void PlannedSearch::after_layer(std::span<const std::uint64_t> layers, const Picker& pick) {
  const auto depth = static_cast<std::uint32_t>(layers.size() - 1);
  if (request_.recorder != nullptr) request_.recorder->record(*search_, depth);
  progress_.layers.push_back(layers.back());
  progress_.least_states = pick ? pick(*search_, layers) : std::vector<Word>();
  if (checkpoints_ && depth > 0 && checkpoints_->note_layer()) save_checkpoint();
}

void PlannedSearch::save_checkpoint() {
  checkpoints_->save(progress_, [&] {
    if (request_.recorder != nullptr) request_.recorder->sync();
  });
}

void PlannedSearch::stop() {
  if (checkpoints_ && checkpoints_->is_behind()) save_checkpoint();
  checkpoints_.reset();
  search_.reset();
}

LayerSearch& PlannedSearch::repeat() {
  stop();
  if (store_) store_->rewind();
  start(context_.unobserved());
  const auto deepest = static_cast<std::uint32_t>(census_.layers.size() - 1);
  run_levels(*search_, {.max_depth = deepest}, context_.unobserved());
  return *search_;
}

void PlannedSearch::finish(const std::function<void()>& deliver) {
  std::exception_ptr failure;
  try {
    if (deliver && cluster_.leads()) deliver();
  } catch (...) {
    failure = std::current_exception();
  }
  // The table comes last, since a finished one cannot be resumed.
  const bool failed = cluster_.broadcast(failure != nullptr);
  if (failed) stop();
  if (failure) std::rethrow_exception(failure);
  if (failed || !awaits_delivery()) return;
  if (request_.recorder != nullptr) request_.recorder->finish(census_);
  store_->clear();
}

Census run_search(const Space& space, const SearchRequest& request, const Context& context) {
  PlannedSearch search(space, request, context);
  Census census = search.run();
  search.finish();
  return census;
}

}  // namespace strata::detail
