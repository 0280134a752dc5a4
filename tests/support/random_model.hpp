// Small seeded puzzles of every shape that the model allows, for property tests.
#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include "puzzles/group/reachability.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::testing {

using puzzles::random_arrangement;

class ModelMaker {
 public:
  explicit ModelMaker(std::uint64_t seed) : random_(seed, 0) {
    model_.name = "random model " + std::to_string(seed);
    model_.cases_are_targets = random_.below(3) == 0;
  }

  /// One character for each label.
  ModelMaker& set(std::string labels, unsigned twists = 1) {
    random_.shuffle(std::span(labels));
    std::vector<std::string> names;
    for (const char label : labels) names.emplace_back(1, label);
    model_.add_set("set" + std::to_string(model_.sets.size()), names, twists);
    return *this;
  }

  ModelMaker& ignoring_a_twist() {
    model_.labels[random_.below(model_.labels.size())].twists = 1;
    return *this;
  }

  /// Each cycles a few slots of each set. Half the time they have inverses.
  ModelMaker& turns(std::size_t count) {
    const bool inverses = random_.below(2) == 0;
    for (std::size_t i = 0; i < count; ++i) {
      puzzles::Move move = puzzles::identity_move(model_.slots());
      for (const puzzles::PieceSet& each : model_.sets) add_cycle(each, move);
      add(move, inverses);
    }
    return *this;
  }

  /// Each turns a few pieces where they stand. Half the time they have inverses.
  ModelMaker& twists(std::size_t count) {
    const bool inverses = random_.below(2) == 0;
    for (std::size_t i = 0; i < count; ++i) {
      puzzles::Move move = puzzles::identity_move(model_.slots());
      for (std::size_t slot = 0; slot < model_.slots(); ++slot) {
        if (random_.below(3) == 0) continue;
        move.twists[slot] = static_cast<std::uint8_t>(random_.below(model_.set_of(slot).twists));
      }
      add(move, inverses);
    }
    return *this;
  }

  /// Adds the first move again, and one that does nothing.
  ModelMaker& idle_moves() {
    add(model_.moves[0], false);
    add(puzzles::identity_move(model_.slots()), false);
    return *this;
  }

  /// Along most edges of a ring, and along some chords.
  ModelMaker& slides(std::size_t chords, bool both_ways = true) {
    const std::size_t slots = model_.slots();
    for (std::size_t edge = random_.below(4) == 0 ? 1 : 0; edge < slots + chords; ++edge) {
      const std::size_t from = edge % slots;
      const std::size_t to = (from + 1 + (edge < slots ? 0 : random_.below(slots - 1))) % slots;
      add(puzzles::slide(slots, static_cast<puzzles::Slot>(from), static_cast<puzzles::Slot>(to),
                         {}),
          both_ways || random_.below(2) == 0);
    }
    return *this;
  }

  /// Keeps one label out of a slot where the goal does not have it.
  ModelMaker& ban() {
    const puzzles::PieceSet& set = model_.sets[random_.below(model_.sets.size())];
    const auto slot = static_cast<puzzles::Slot>(set.first_slot + random_.below(set.slots));
    const auto label = static_cast<puzzles::LabelId>(set.first_label + random_.below(set.labels));
    if (model_.goal[slot].label != label) model_.bans.push_back({slot, label});
    return *this;
  }

  puzzles::Model model() const { return model_; }

 private:
  void add_cycle(const puzzles::PieceSet& set, puzzles::Move& move) {
    std::vector<puzzles::Slot> slots(set.slots);
    std::iota(slots.begin(), slots.end(), static_cast<puzzles::Slot>(set.first_slot));
    random_.shuffle(std::span(slots));
    slots.resize(2 + random_.below(set.slots - 1));
    for (std::size_t i = 0; i < slots.size(); ++i) {
      move.takes[slots[i]] = slots[(i + 1) % slots.size()];
      move.twists[slots[i]] = static_cast<std::uint8_t>(random_.below(set.twists));
    }
  }

  void add(puzzles::Move move, bool with_inverse) {
    move.name = "M" + std::to_string(model_.moves.size());
    model_.moves.push_back(move);
    if (!with_inverse) return;
    model_.moves.push_back(puzzles::inverse(model_, move));
    model_.moves.back().name += "'";
  }

  puzzles::Random random_;
  puzzles::Model model_;
};

inline constexpr std::uint64_t kModelShapes = 16;

/// Has at most about 20,000 states. Seeds in a row run through all the shapes.
inline puzzles::Model random_model(std::uint64_t seed) {
  ModelMaker make(seed);
  switch (seed % kModelShapes) {
    case 0:
      return make.set("123456").turns(2).model();
    case 1:
      return make.set("1234567").turns(3).model();
    case 2:
      return make.set("1234566").turns(3).model();
    case 3:
      return make.set("aabbbcc").turns(2).model();
    case 4:
      return make.set("12345", 2).turns(2).model();
    case 5:
      return make.set("1123", 3).turns(3).model();
    case 6:
      return make.set("aab", 2).set("12345").turns(2).model();
    case 7:
      return make.set("1234", 3).ignoring_a_twist().turns(2).model();
    case 8:
      return make.set("123456.").slides(2).model();
    case 9:
      return make.set("12345..").slides(2).model();
    case 10:
      return make.set("aaaaabbbbbb.").slides(3).model();
    case 11:
      return make.set("aaaabbb.").slides(3, false).model();
    case 12:
      return make.set("aabbc..").slides(1).model();
    case 13:
      return make.set("1234567").turns(3).ban().model();
    case 14:
      return make.set("12345").set("aab").turns(3).ban().model();
    default:
      return make.set("12345.").slides(1, false).turns(1).model();
  }
}

}  // namespace strata::testing
