#include "engine/plan/settled_search.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/plan/policy.hpp"
#include "engine/search/lookup.hpp"
#include "engine/tables/ball_map.hpp"

namespace strata::detail {

SettledSearch::SettledSearch(const Space& space, std::unique_ptr<DepthMap> map,
                             const Question& question, double expected, const Context& context)
    : space_(space),
      map_(std::move(map)),
      question_(question),
      without_counts_(question),
      context_(context.without_deadline()),
      expected_(expected) {
  without_counts_.count = nullptr;
  const std::uint64_t states = map_->extent().states;
  const bool may_hash = question.method == Method::automatic || question.method == Method::hashed;
  if (question.all > 0 || question.first_moves || space.seeds().empty()) return;
  contents_ = {.moves = question.moves && may_hash && states <= policy::kMostStatesWithPaths,
               .counts = question.count != nullptr && states <= policy::kMostStatesWithCounts};
  if (!contents_.counts && (!contents_.moves || question.needs_dag())) return;
  const double states_each = contents_.counts                        ? policy::kStatesPerTracedCount
                             : space.outward() == Direction::forward ? policy::kStatesPerTracedPath
                                                                     : policy::kStatesPerWalk;
  cases_for_table_ = static_cast<double>(states) / states_each;
}

void SettledSearch::write_table() const {
  const Extent extent = map_->extent();
  const auto words = static_cast<double>(extent.states * space_.graph().width());
  if (words * policy::kAmpleBytesPerStateWord > static_cast<double>(context_.memory.left())) return;
  const std::uint32_t radius = std::min(extent.radius, question_.max_depth.value_or(kOutside));
  const auto* known = dynamic_cast<const BallMap*>(map_.get());
  try {
    std::optional<Ball> own;
    if (known == nullptr) {
      own.emplace(space_.graph(), space_.seeds(), space_.outward(), context_.unobserved(),
                  static_cast<double>(extent.states));
      run_levels(*own, {.max_depth = radius}, context_.unobserved());
    }
    table_ = std::make_unique<PathTable>(space_, own ? *own : known->ball(), contents_, context_);
  } catch (const OutOfMemory&) {
    table_ = nullptr;  // the map gives the same answers
  }
}

const WalkedLayer* SettledSearch::walked_layer_for(double cases) const {
  const bool walks_paths = question_.moves && !question_.needs_dag() &&
                           space_.outward() == Direction::backward && !space_.seeds().empty();
  if (!walks_paths || cases_for_table_ < kEndless || cases < policy::kFewestCasesForWalkedLayer)
    return nullptr;
  std::call_once(layer_is_walked_, [&] {
    const double room = static_cast<double>(context_.memory.left()) /
                        policy::kAmpleBytesPerStateWord /
                        static_cast<double>(space_.graph().width());
    const double states = std::min({cases / policy::kCasesPerWalkedState,
                                    static_cast<double>(policy::kMostStatesWithPaths), room});
    try {
      if (static_cast<double>(space_.seeds().size()) < states)
        walked_layer_ = WalkedLayer::within(states, space_, *map_, context_);
    } catch (const OutOfMemory&) {
      walked_layer_ = nullptr;  // whole walks give the same answers
    }
  });
  return walked_layer_.get();
}

const PathTable* SettledSearch::table_for(double cases) const {
  if (cases < cases_for_table_) return nullptr;
  std::call_once(table_is_written_, [&] { write_table(); });
  return table_.get();
}

void SettledSearch::read(std::span<const Word> cases, Answers& answers) const {
  context_.throw_if_stopped();
  const std::size_t count = cases.size() / space_.graph().width();
  const double in_all = std::max(expected_, static_cast<double>(cases_read_ += count));
  const PathTable* table = table_for(in_all);
  if (table == nullptr)
    return look_up(space_, *map_, question_, cases, answers, context_, walked_layer_for(in_all));
  if (contents_.moves || !question_.moves) {
    table->read_paths(cases, question_.no_path(), answers);
  } else {
    look_up(space_, *map_, without_counts_, cases, answers, context_);
  }
  answers.details.assign(question_.wants_details() ? count : 0, {});
  if (contents_.counts) table->read_counts(cases, answers.details);
}

}  // namespace strata::detail
