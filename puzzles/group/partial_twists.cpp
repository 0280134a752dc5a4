#include "puzzles/group/partial_twists.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace strata::puzzles {
namespace {

bool shows_in_part(const Label& label, const PieceSet& set) {
  return label.twists != 1 && label.twists != set.twists;
}

State with_twists_reduced(State state, std::span<const Label> labels) {
  for (Cell& cell : state) {
    cell.twist = static_cast<std::uint16_t>(cell.twist % labels[cell.label].twists);
  }
  return state;
}

class PartialTwistProof final : public Reachability {
 public:
  PartialTwistProof(const Model& model, const State& goal, const Prover& prove)
      : labels_(model.labels) {
    Model hidden = model;
    Model shown = model;
    for (const PieceSet& set : model.sets) {
      for (std::size_t id = set.first_label; id < set.first_label + set.labels; ++id) {
        if (!shows_in_part(labels_[id], set)) continue;
        hidden.labels[id].twists = 1;
        shown.labels[id].twists = set.twists;
      }
    }
    hidden_labels_ = hidden.labels;
    hidden_ = prove(hidden, with_twists_reduced(goal, hidden_labels_));
    shown_ = prove(shown, goal);
  }

  std::optional<mpz_class> count() const override { return std::nullopt; }
  bool is_exact() const override { return false; }

  bool excludes(const State& state) const override {
    return hidden_ && hidden_->excludes(with_twists_reduced(state, hidden_labels_));
  }

  /// Equally many states of the finer puzzle look like each state of this one.
  std::optional<State> sample(Random& random) const override {
    std::optional<State> state = shown_ ? shown_->sample(random) : std::nullopt;
    if (!state) return std::nullopt;
    return with_twists_reduced(std::move(*state), labels_);
  }

 private:
  std::vector<Label> labels_;
  std::vector<Label> hidden_labels_;
  std::unique_ptr<Reachability> hidden_;
  std::unique_ptr<Reachability> shown_;
};

}  // namespace

bool has_partial_twists(const Model& model) {
  return std::ranges::any_of(model.sets, [&](const PieceSet& set) {
    return std::ranges::any_of(std::span(model.labels).subspan(set.first_label, set.labels),
                               [&](const Label& label) { return shows_in_part(label, set); });
  });
}

std::unique_ptr<Reachability> prove_with_partial_twists(const Model& model, const State& goal,
                                                        const Prover& prove) {
  return std::make_unique<PartialTwistProof>(model, goal, prove);
}

}  // namespace strata::puzzles
