#include "engine/plan/settled_search.hpp"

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
      context_(context.without_deadline()) {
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
  if (expected >= cases_for_table_) cases_for_table_ = 0;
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

const PathTable* SettledSearch::table_for(std::size_t cases) const {
  if (cases_for_table_ == kEndless) return nullptr;
  const auto read = static_cast<double>(cases_read_ += cases);
  if (read < cases_for_table_) return nullptr;
  std::call_once(table_is_written_, [&] { write_table(); });
  return table_.get();
}

void SettledSearch::read(std::span<const Word> cases, Answers& answers) const {
  context_.throw_if_stopped();
  const std::size_t count = cases.size() / space_.graph().width();
  const PathTable* table = table_for(count);
  if (table == nullptr) return look_up(space_, *map_, question_, cases, answers, context_);
  if (contents_.moves || !question_.moves) {
    table->read_paths(cases, question_.no_path(), answers);
  } else {
    look_up(space_, *map_, without_counts_, cases, answers, context_);
  }
  answers.details.assign(question_.wants_details() ? count : 0, {});
  if (contents_.counts) table->read_counts(cases, answers.details);
}

}  // namespace strata::detail
