// Random small models, and a plain search to judge what is proved about them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "puzzles/group/random.hpp"
#include "puzzles/model/model.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles::group_examples {

inline std::set<State> search_from(const Model& model, const State& start) {
  std::set<State> seen{start};
  std::vector<State> open{start};
  while (!open.empty()) {
    const State state = std::move(open.back());
    open.pop_back();
    for (const Move& move : model.moves) {
      if (!is_legal(model, move, state)) continue;
      State next = apply(model, move, state);
      if (seen.insert(next).second) open.push_back(std::move(next));
    }
  }
  return seen;
}

template <class Item>
void shuffle_run(Random& random, std::vector<Item>& items, std::size_t first, std::size_t size) {
  for (std::size_t count = 1; count < size; ++count) {
    std::swap(items[first + count], items[first + random.below(count + 1)]);
  }
}

/// Uniform over all states that hold the goal's pieces.
inline State any_state(const Model& model, Random& random) {
  State state = model.goal;
  for (const PieceSet& set : model.sets) shuffle_run(random, state, set.first_slot, set.slots);
  for (Cell& cell : state) {
    cell.twist = static_cast<std::uint16_t>(random.below(model.labels[cell.label].twists));
  }
  return state;
}

/// `1` to `colours`, over and over.
inline std::vector<std::string> cycling_labels(std::size_t pieces, std::size_t colours) {
  std::vector<std::string> labels(pieces);
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    labels[piece] = std::to_string(piece % colours + 1);
  }
  return labels;
}

/// Each slot of the cycle takes the piece of the next.
inline void add_cycle(Move& move, const std::vector<std::size_t>& cycle) {
  for (std::size_t index = 0; index < cycle.size(); ++index) {
    move.takes[cycle[index]] = static_cast<Slot>(cycle[(index + 1) % cycle.size()]);
  }
}

/// Few swaps and few twists, so that small and intransitive groups are common.
inline Move random_move(const Model& model, Random& random) {
  Move move = identity_move(model.slots());
  for (const PieceSet& set : model.sets) {
    const auto any_slot = [&] { return set.first_slot + random.below(set.slots); };
    for (std::size_t swaps = random.below(set.slots + 1); swaps > 0; --swaps) {
      const std::size_t slot = any_slot();
      std::swap(move.takes[slot], move.takes[any_slot()]);
    }
    for (std::size_t turns = random.below(3); turns > 0; --turns) {
      const std::size_t slot = any_slot();
      move.twists[slot] = static_cast<std::uint8_t>(random.below(set.twists));
    }
  }
  return move;
}

/// At most 2,000 states. Pieces all differ and show their twists unless `look_alike` is set.
inline Model random_permutation_puzzle(Random& random, bool look_alike) {
  Model model;
  for (std::size_t room = 2000, sets = 1 + random.below(3); sets > 0; --sets) {
    const auto twists = static_cast<unsigned>(random.below(2) == 0 ? 1 : 2 + random.below(5));
    const std::size_t wanted = 1 + random.below(6);
    std::size_t slots = 0;
    while (slots < wanted && room >= (slots + 1) * twists) room /= ++slots * twists;
    if (slots == 0) break;
    model.add_set("set", cycling_labels(slots, look_alike ? 1 + random.below(slots) : slots),
                  twists);
  }
  for (Label& label : model.labels) {
    if (look_alike && random.below(4) == 0) label.twists = 1;
  }
  for (std::size_t moves = random.below(4); moves > 0; --moves) {
    model.moves.push_back(random_move(model, random));
  }
  model.goal = any_state(model, random);
  return model;
}

inline void add_edge(Model& model, std::size_t a, std::size_t b) {
  model.moves.push_back(slide(model.slots(), static_cast<Slot>(a), static_cast<Slot>(b), {}));
  model.moves.push_back(inverse(model, model.moves.back()));
}

/// A graph with no edges yet, and its holes last.
inline Model board_of(std::size_t pieces, std::size_t colours, std::size_t holes) {
  std::vector<std::string> labels = cycling_labels(pieces, colours);
  labels.insert(labels.end(), holes, ".");
  Model model;
  model.add_set("board", labels);
  return model;
}

inline Model random_sliding_puzzle(Random& random, std::size_t holes, bool look_alike) {
  const std::size_t slots = 4 + random.below(3);
  const std::size_t pieces = slots - holes;
  Model model = board_of(pieces, look_alike ? 1 + random.below(pieces) : pieces, holes);
  for (std::size_t edges = 1 + random.below(2 * slots); edges > 0; --edges) {
    const std::size_t slot = random.below(slots);
    add_edge(model, slot, (slot + 1 + random.below(slots - 1)) % slots);
  }
  model.goal = any_state(model, random);
  return model;
}

}  // namespace strata::puzzles::group_examples
