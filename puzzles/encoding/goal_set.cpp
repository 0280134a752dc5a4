#include "puzzles/encoding/goal_set.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "puzzles/model/goals.hpp"

namespace strata::puzzles {
namespace {

using Proofs = std::vector<std::unique_ptr<Reachability>>;

/// Goals may lie in several classes that no moves connect, as when their parities differ.
class UnionReachability final : public Reachability {
 public:
  explicit UnionReachability(Proofs classes) : classes_(std::move(classes)) {}

  std::optional<mpz_class> count() const override {
    if (!is_exact()) return std::nullopt;
    mpz_class total = 0;
    for (const auto& each : classes_) total += *each->count();
    return total;
  }

  bool excludes(const State& state) const override {
    return std::ranges::all_of(classes_, [&](const auto& each) { return each->excludes(state); });
  }

  bool is_exact() const override { return std::ranges::all_of(classes_, &Reachability::is_exact); }

  /// Classes of unequal sizes are left to a search.
  std::optional<State> sample(Random& random) const override {
    const auto is_alike = [&](const auto& each) { return each->count() == classes_[0]->count(); };
    if (!is_exact() || !std::ranges::all_of(classes_, is_alike)) return std::nullopt;
    return classes_[random.below(classes_.size())]->sample(random);
  }

 private:
  Proofs classes_;
};

/// A `?:1` is met by other twists too on a piece that has fewer than its set, which no mask can
/// say.
bool has_twists_beyond_bits(const Model& model) {
  return std::ranges::any_of(model.sets, [&](const PieceSet& set) {
    const auto has_fewer = [&](const Label& label) { return label.twists < set.twists; };
    const auto asks_a_twist = [&](const State& goal) {
      return std::ranges::any_of(std::span(goal).subspan(set.first_slot, set.slots),
                                 asks_only_twist);
    };
    return std::ranges::any_of(std::span(model.labels).subspan(set.first_label, set.labels),
                               has_fewer) &&
           std::ranges::any_of(model.goals, asks_a_twist);
  });
}

}  // namespace

GoalSet::GoalSet(const Model& model, const KeyCodec& codec, detail::MemoryBudget* memory)
    : model_(model), codec_(codec), memory_(memory) {
  if (memory_ == nullptr) memory_ = (own_memory_ = std::make_unique<detail::MemoryBudget>()).get();
  // The matches are listed unasked if that is quick, and leaves most of the memory for the search.
  constexpr double kQuicklyListedWords = 0x1p21;
  constexpr double kAmpleBytesPerWord = 256;
  const double words = most_matches(model) * static_cast<double>(codec.width());
  const double most =
      std::min(kQuicklyListedWords, static_cast<double>(memory_->left()) / kAmpleBytesPerWord);
  if (words <= most || std::ranges::none_of(model.goals, has_wildcards)) {
    list();
    return;
  }
  if (has_twists_beyond_bits(model)) return;
  for (const State& pattern : model.goals) {
    std::ranges::copy(codec.pack(filled(model, pattern, model.goal)),
                      std::back_inserter(patterns_));
    std::ranges::copy(codec.wildcards_of(pattern), std::back_inserter(patterns_));
  }
}

void GoalSet::list() {
  if (listed_) return;
  const double matches = most_matches(model_);
  constexpr double kLeastBytesEach = 32;
  if (matches * kLeastBytesEach > static_cast<double>(memory_->left())) {
    throw OutOfMemory(fmt::format(
        "not enough memory to start from every match of the goals: there are {:.3g}, even with "
        "the pieces that no goal names taken as alike",
        matches));
  }
  listed_.emplace(codec_.width(), *memory_, static_cast<std::size_t>(matches));
  std::vector<Word> key(codec_.width());
  for (const State& pattern : model_.goals) {
    for_each_match(model_, pattern, [&](const State& match) {
      codec_.pack(match, key.data());
      listed_->add(key.data());
      return true;
    });
  }
}

bool GoalSet::contains(const Word* state) const {
  if (listed_) return listed_->number_of(state) != detail::StateList::kAbsent;
  if (patterns_.empty()) return meets_a_goal(model_, codec_.unpack(state));
  const std::size_t width = codec_.width();
  for (std::size_t at = 0; at < patterns_.size(); at += 2 * width) {
    if (codec_.agree(state, &patterns_[at], &patterns_[at + width])) return true;
  }
  return false;
}

std::unique_ptr<Reachability> GoalSet::reachability(Effort effort, detail::MemoryBudget* memory,
                                                    const detail::Stop& stop) const {
  // Each class of connected matches needs a proof, which every case is then tested against.
  constexpr std::size_t kMostClasses = 16;
  if (!listed_) return nullptr;
  Proofs classes;
  State seed;
  for (std::uint32_t number = 0; number < listed_->size(); ++number) {
    stop.throw_if_due();
    codec_.unpack((*listed_)[number], seed);
    const auto excludes_seed = [&](const auto& each) { return each->excludes(seed); };
    if (!std::ranges::all_of(classes, excludes_seed)) continue;
    if (classes.size() == kMostClasses) return nullptr;
    if (!classes.emplace_back(Reachability::of(model_, seed, effort, memory, stop))) return nullptr;
  }
  return std::make_unique<UnionReachability>(std::move(classes));
}

}  // namespace strata::puzzles
