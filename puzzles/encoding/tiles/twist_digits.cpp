#include "puzzles/encoding/tiles/twist_digits.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "puzzles/group/lattice.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles {
namespace {

using Steps = std::vector<std::vector<int>>;

/// The lattice of the steps, if its pivots' slots decide the others' by fixed factors. They always
/// do where all the twists count modulo one prime.
std::optional<Lattice> linear_lattice(const std::vector<int>& moduli, Steps steps) {
  constexpr std::int64_t kMostSteps = 50'000'000;
  if (std::ranges::adjacent_find(moduli, std::not_equal_to()) != moduli.end()) return std::nullopt;
  Lattice lattice(moduli);
  ProofBudget budget(kMostSteps);
  for (std::vector<int>& step : steps) {
    lattice.add(step, budget);
    if (budget.is_spent()) return std::nullopt;
  }
  for (std::size_t column = 0; column < moduli.size(); ++column) {
    if (lattice.pivot(column) != 1 && lattice.pivot(column) != moduli[column]) return std::nullopt;
  }
  return lattice;
}

}  // namespace

std::optional<TwistDigits> TwistDigits::of(const ModelSpace& space) {
  const Model& model = space.model();
  const State& root = space.root_state();
  Steps steps;
  for (const MoveId id : distinct_moves(model)) {
    steps.emplace_back(model.moves[id].twists.begin(), model.moves[id].twists.end());
  }
  for (std::size_t at = 0; at < space.seeds().size(); at += space.codec().width()) {
    const State seed = space.codec().unpack(&space.seeds()[at]);
    if (!std::ranges::equal(seed, root, {}, &Cell::label, &Cell::label)) return std::nullopt;
    std::vector<int>& step = steps.emplace_back();
    for (std::size_t slot = 0; slot < root.size(); ++slot) {
      step.push_back(seed[slot].twist - root[slot].twist +
                     static_cast<int>(model.set_of(slot).twists));
    }
  }
  return TwistDigits(space, std::move(steps));
}

/// The steps are what the moves add to each slot, and what parts each seed from the root.
TwistDigits::TwistDigits(const ModelSpace& space, Steps steps) : space_(space) {
  std::vector<std::size_t> changes(space.model().slots());
  for (std::vector<int>& step : steps) {
    for (std::size_t slot = 0; slot < step.size(); ++slot) {
      step[slot] %= modulus_of(slot);
      changes[slot] += step[slot] != 0 ? 1 : 0;
    }
  }
  std::vector<Slot> changing(changes.size());
  std::iota(changing.begin(), changing.end(), Slot{0});
  std::ranges::sort(changing, {}, [&](Slot slot) { return std::pair(changes[slot], slot); });
  for (const Slot slot : changing) {
    if (changes[slot] == 0) dependents_.push_back({slot, {}});
  }
  changing.erase(changing.begin(), changing.begin() + std::ssize(dependents_));

  std::vector<int> moduli(changing.size());
  std::ranges::transform(changing, moduli.begin(), [&](Slot slot) { return modulus_of(slot); });
  for (std::vector<int>& step : steps) {
    std::vector<int> columns(changing.size());
    std::ranges::transform(changing, columns.begin(), [&](Slot slot) { return step[slot]; });
    step = std::move(columns);
  }
  const std::optional<Lattice> lattice = linear_lattice(moduli, std::move(steps));

  // What is left of a digit's unit vector is what the dependents must take away to make a member.
  Steps remainders;
  for (std::size_t column = 0; column < changing.size(); ++column) {
    if (lattice && lattice->pivot(column) != 1) {
      Dependent& dependent = dependents_.emplace_back(Dependent{changing[column], {}});
      for (const std::vector<int>& remainder : remainders) {
        dependent.factors.push_back(moduli[column] - remainder[column]);
      }
      continue;
    }
    slots_.push_back(changing[column]);
    radices_.push_back(moduli[column]);
    if (!lattice) continue;
    remainders.emplace_back(changing.size())[column] = 1;
    lattice->reduce(remainders.back());
  }
}

int TwistDigits::modulus_of(std::size_t slot) const {
  return static_cast<int>(space_.model().labels[space_.root_state()[slot].label].twists);
}

Cell TwistDigits::turned(std::size_t slot, int twist) const {
  const Cell cell = space_.root_state()[slot];
  return {cell.label, static_cast<std::uint16_t>((cell.twist + twist) % modulus_of(slot))};
}

Cell TwistDigits::cell_of(const Dependent& dependent, std::span<const int> digits) const {
  return turned(dependent.slot, std::inner_product(dependent.factors.begin(),
                                                   dependent.factors.end(), digits.begin(), 0));
}

std::vector<int> TwistDigits::step_of(const Move& move) const {
  std::vector<int> step(slots_.size());
  for (std::size_t i = 0; i < step.size(); ++i) {
    const int twist = move.twists[slots_[i]] % radices_[i];
    step[i] = space_.outward() == Direction::backward || twist == 0 ? twist : radices_[i] - twist;
  }
  return step;
}

bool TwistDigits::read(const Word* state, std::span<int> digits) const {
  const std::span<const Field> fields = space_.codec().fields();
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Cell cell = fields[slots_[i]].cell_in(state);
    const Cell root = space_.root_state()[slots_[i]];
    if (cell.label != root.label || cell.twist >= radices_[i]) return false;
    digits[i] = cell.twist - root.twist + (cell.twist < root.twist ? radices_[i] : 0);
  }
  return std::ranges::all_of(dependents_, [&](const Dependent& dependent) {
    return fields[dependent.slot].cell_in(state) == cell_of(dependent, digits);
  });
}

void TwistDigits::write(std::span<const int> digits, Word* state) const {
  std::fill_n(state, space_.codec().width(), 0);
  const auto place = [&](Slot slot, Cell cell) {
    const Field& field = space_.codec().fields()[slot];
    state[field.word] |= field.placed(cell);
  };
  for (std::size_t i = 0; i < slots_.size(); ++i) place(slots_[i], turned(slots_[i], digits[i]));
  for (const Dependent& dependent : dependents_) place(dependent.slot, cell_of(dependent, digits));
}

}  // namespace strata::puzzles
