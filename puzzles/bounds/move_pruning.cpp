#include "puzzles/bounds/move_pruning.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <utility>

#include "engine/core/context.hpp"
#include "engine/methods/hashed/state_map.hpp"

namespace strata::puzzles {
namespace {

using detail::Word;

/// An effect holds, for each slot, where its piece came from and above that how far it has turned.
/// Then comes the slot where the hole began.
using EffectCell = std::uint16_t;
constexpr unsigned kOriginBits = 9;

/// Where moves commute a tree may even shrink, which would give absurd guesses at its depth.
constexpr double kLeastTreeBranching = 1.2;

std::size_t effect_words(const Model& model) {
  return detail::divide_up((model.slots() + 1) * sizeof(EffectCell), sizeof(Word));
}

/// The tree of the sequences that are not redundant, shortest and earliest first.
class SequenceTree {
 public:
  struct Sequence {
    /// The sequence without its first move.
    std::uint32_t suffix = 0;
    /// Its range of `edges`, if it was extended.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    /// This sequence begins a redundant one, of which no shorter part is redundant.
    bool matters = false;
  };

  SequenceTree(const Model& model, std::size_t most)
      : model_(model),
        slides_(has_slides(model)),
        width_(effect_words(model)),
        effects_((most + 2 * model.moves.size() + 1) * width_) {
    sequences.emplace_back();
    for (std::size_t hole = 0; hole < (slides_ ? model.slots() : 1); ++hole) {
      seen_.insert(identity(hole).data(), 0);
    }
    for (std::uint32_t next = 0; next < sequences.size() && (next == 0 || edges.size() < most);) {
      extend(next++);
    }
    for (std::size_t i = sequences.size(); i-- > 0;) {
      for (const MovePruning::Option edge : edges_of(i)) {
        sequences[i].matters |= sequences[edge.next].matters;
      }
    }
  }

  std::span<const MovePruning::Option> edges_of(std::size_t sequence) const {
    return std::span(edges).subspan(sequences[sequence].begin,
                                    sequences[sequence].end - sequences[sequence].begin);
  }

  std::vector<Sequence> sequences;
  std::vector<MovePruning::Option> edges;

 private:
  Word* effect_of(std::size_t sequence) const { return &effects_[sequence * width_]; }

  std::vector<Word> identity(std::size_t hole) const {
    std::vector<EffectCell> cells(width_ * sizeof(Word) / sizeof(EffectCell));
    std::iota(cells.begin(), cells.begin() + static_cast<long>(model_.slots()), EffectCell{0});
    cells[model_.slots()] = static_cast<EffectCell>(hole);
    std::vector<Word> words(width_);
    std::memcpy(words.data(), cells.data(), width_ * sizeof(Word));
    return words;
  }

  void apply(const Word* effect, const Move& move, Word* result) {
    std::memcpy(before_.data(), effect, width_ * sizeof(Word));
    after_ = before_;
    for (const PieceSet& set : model_.sets) {
      for (std::size_t slot = set.first_slot; slot < set.first_slot + set.slots; ++slot) {
        unsigned cell = before_[move.takes[slot]] + (move.twists[slot] << kOriginBits);
        if (cell >> kOriginBits >= set.twists) cell -= set.twists << kOriginBits;
        after_[slot] = static_cast<EffectCell>(cell);
      }
    }
    std::memcpy(result, after_.data(), width_ * sizeof(Word));
  }

  /// Only a move that may follow the sequence's suffix may follow the sequence.
  void extend(std::uint32_t number) {
    const Sequence suffix = sequences[sequences[number].suffix];
    sequences[number].begin = static_cast<std::uint32_t>(edges.size());
    for (std::uint32_t id = 0; number == 0 && id < model_.moves.size(); ++id) {
      try_move(0, identity(model_.moves[id].hole.value_or(0)).data(), {id, 0});
    }
    for (std::uint32_t edge = suffix.begin; edge < suffix.end; ++edge) {
      if (can_follow(number, edges[edge].move)) try_move(number, effect_of(number), edges[edge]);
    }
    sequences[number].end = static_cast<std::uint32_t>(edges.size());
  }

  bool can_follow(std::uint32_t number, std::uint32_t id) {
    if (!slides_ || model_.moves[id].hole == holes_[number]) return true;
    sequences[number].matters = true;
    return false;
  }

  void try_move(std::uint32_t number, const Word* effect, MovePruning::Option after_suffix) {
    const Move& move = model_.moves[after_suffix.move];
    const auto longer = static_cast<std::uint32_t>(sequences.size());
    apply(effect, move, effect_of(longer));
    if (!seen_.insert(effect_of(longer), 0)) {
      sequences[number].matters = true;
      return;
    }
    sequences.push_back({.suffix = after_suffix.next});
    edges.push_back({after_suffix.move, longer});
    holes_.push_back(move.takes[move.hole.value_or(0)]);
  }

  const Model& model_;
  bool slides_;
  std::size_t width_;
  detail::Buffer<Word> effects_;
  detail::StateMap seen_{width_, effects_.size() / width_ + model_.slots()};
  /// Where each sequence leaves the hole.
  std::vector<Slot> holes_{0};
  std::vector<EffectCell> before_ = std::vector<EffectCell>(width_ * 4);
  std::vector<EffectCell> after_;
};

/// More than there are sequences of one slide or two.
std::size_t pairs_of_slides(const Model& model) {
  std::vector<std::size_t> leaving(model.slots());
  for (const Move& move : model.moves) ++leaving[*move.hole];
  return model.moves.size() * (std::ranges::max(leaving) + 1) + 1;
}

/// Sequences of the same effect are legal in the same states.
bool effect_decides_legality(const Model& model) {
  if (moves_are_always_legal(model)) return true;
  return model.bans.empty() && has_only_slides(model) &&
         count_labels(model, model.goal)[*model.hole] == 1;
}

}  // namespace

MovePruning::MovePruning(const Model& model, std::size_t sequences) {
  if (model.slots() > std::size_t{1} << kOriginBits || !effect_decides_legality(model)) {
    for (std::uint32_t id = 0; id < model.moves.size(); ++id) options_.push_back({id, kNoMoves});
    starts_ = {0, static_cast<std::uint32_t>(options_.size())};
    options_.emplace_back();
    return;
  }
  // Every slide is extended, since where it leaves the hole always matters.
  const SequenceTree tree(model,
                          std::max(sequences, has_slides(model) ? pairs_of_slides(model) : 0));
  // A sequence that does not matter has the same future as its suffix.
  std::vector<History> histories(tree.sequences.size());
  History count = 0;
  for (std::size_t i = 0; i < histories.size(); ++i) {
    histories[i] =
        i == 0 || tree.sequences[i].matters ? count++ : histories[tree.sequences[i].suffix];
  }
  for (std::size_t i = 0; i < histories.size(); ++i) {
    if (histories[i] + 1 != starts_.size()) continue;
    for (const Option edge : tree.edges_of(i))
      options_.push_back({edge.move, histories[edge.next]});
    starts_.push_back(static_cast<std::uint32_t>(options_.size()));
  }
  options_.emplace_back();
}

MovePruning MovePruning::charged(const Model& model, std::size_t sequences,
                                 detail::MemoryBudget& memory) {
  const double uncharged = bytes_for(model, std::min(sequences, kFewSequences));
  const detail::Lease lease(memory,
                            static_cast<std::uint64_t>(bytes_for(model, sequences) - uncharged));
  return {model, sequences};
}

double MovePruning::bytes_for(const Model& model, std::size_t sequences) {
  // An effect is held in a list and in a hash table.
  constexpr double kCopiesOfEffect = 1 + detail::StateMap::kSlotsPerState;
  constexpr double kTreeBytes = 64;
  return static_cast<double>(sequences + 2 * model.moves.size()) *
         (kCopiesOfEffect * static_cast<double>(effect_words(model) * sizeof(Word)) + kTreeBytes);
}

std::vector<double> count_sequences(const MovePruning& pruning, std::size_t longest) {
  std::vector<double> by_history(pruning.histories());
  by_history[MovePruning::kNoMoves] = 1;
  std::vector<double> by_length(longest + 1);
  for (double& total : by_length) {
    const std::vector<double> shorter =
        std::exchange(by_history, std::vector<double>(by_history.size()));
    for (MovePruning::History history = 0; history < shorter.size(); ++history) {
      total += shorter[history];
      for (const auto option : pruning.options(history))
        by_history[option.next] += shorter[history];
    }
  }
  return by_length;
}

double branching_of(const MovePruning& pruning) {
  // The growth is measured over some lengths, once the first few have let it settle.
  constexpr std::size_t kSettled = 8;
  constexpr std::size_t kMeasured = 4;
  const std::vector<double> totals = count_sequences(pruning, kSettled + kMeasured);
  return std::max(kLeastTreeBranching,
                  std::pow(totals.back() / std::max(totals[kSettled], 1.0), 1.0 / kMeasured));
}

}  // namespace strata::puzzles
