#include "puzzles/bounds/twisty/ball/tile_graph.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "engine/core/invariant.hpp"
#include "engine/methods/hashed/state_map.hpp"
#include "puzzles/bounds/twisty/ball/image_hashes.hpp"

namespace strata::puzzles {
namespace {

constexpr std::uint32_t kUnlistedTile = (1 << 28) - 1;

/// A tile's pieces, its two hashes, its slots in the map, and its links.
double listing_bytes(const StickerPuzzle& puzzle) {
  return detail::StateMap::kSlotsPerState * 2 * sizeof(detail::Word) +
         static_cast<double>(puzzle.slots * sizeof(Place) + 2 * sizeof(std::uint64_t) +
                             (puzzle.moves.size() + 1) * sizeof(TileGraph::Link));
}

}  // namespace

/// A breadth-first search of the tiles, which keeps the pieces of one state in each.
class TileGraph::Listing {
 public:
  Listing(TileGraph& graph, const StickerPuzzle& puzzle, const BallPattern& pattern)
      : graph_(graph),
        puzzle_(puzzle),
        pattern_(pattern),
        terms_(image_hash_terms(puzzle, pattern, pattern.symmetries->front(), false)) {
    for (const Symmetry& each : *pattern.symmetries) {
      hashes_.emplace_back(puzzle, pattern.coordinates[0], each);
    }
    reserve(pattern.tiles);
  }

  void run(const detail::Context& context) {
    // Threads find the links to known tiles. Smaller rounds leave fewer to be found in turn.
    constexpr std::size_t kMostTilesInRound = 4096;
    std::vector<Place> state = puzzle_.solved_places();
    add(state.data());
    for (std::size_t first = 0, last = 1; first < last;
         last = std::min(graph_.size(), first + kMostTilesInRound)) {
      graph_.links_.resize(last * graph_.degree_);
      for_each_chunk(context, {"list tiles", last - first, 16},
                     [&](std::size_t from, std::size_t to) { link(first + from, first + to); });
      for (; first < last; ++first) link_to_new_tiles(first, state.data());
    }
  }

 private:
  void reserve(std::size_t tiles) {
    detail::invariant(
        tiles * graph_.degree_ < kUnlistedTile * std::size_t{16} && tiles < kUnlistedTile,
        "tiles and links can be numbered");
    capacity_ = tiles;
    graph_.lease_.resize(
        static_cast<std::uint64_t>(static_cast<double>(tiles) * listing_bytes(puzzle_)));
    graph_.keys_.reserve(tiles);
    graph_.links_.reserve(tiles * graph_.degree_);
    places_.reserve(tiles * puzzle_.slots);
    names_.reserve(tiles);
    known_ = {1, tiles};
    for (std::uint32_t tile = 0; tile < names_.size(); ++tile) known_.insert(&names_[tile], tile);
  }

  void move_pieces(std::size_t tile, std::size_t move, Place* state) const {
    puzzle_.move_pieces(&places_[tile * puzzle_.slots], move, state);
  }

  /// A full hash of one image of the state, which tells tiles apart.
  std::uint64_t name_of(const Place* state, std::size_t symmetry) const {
    const PatternHash& hash = hashes_[symmetry];
    return hash([&](std::size_t i) { return state[hash.pieces()[i]]; });
  }

  static Link link_of(std::uint32_t tile, std::uint32_t symmetry) {
    return {tile & kUnlistedTile, symmetry % std::uint32_t{kBallSymmetries}};
  }

  void link(std::size_t first, std::size_t last) {
    const std::size_t moves = puzzle_.moves.size();
    std::vector<Place> state(puzzle_.slots);
    std::vector<std::uint64_t> names(moves);
    std::vector<std::uint32_t> tiles(moves);
    for (std::size_t tile = first; tile < last; ++tile) {
      Link* links = &graph_.links_[tile * graph_.degree_];
      for (std::size_t move = 0; move < moves; ++move) {
        move_pieces(tile, move, state.data());
        links[move] = link_of(0, lane_of(std::ranges::min(hash_images(terms_, state.data()))));
        names[move] = name_of(state.data(), links[move].symmetry);
      }
      known_.find_all(names, tiles.data());
      for (std::size_t i = 0; i < moves; ++i) links[i] = link_of(tiles[i], links[i].symmetry);
      links[moves] = link_of(static_cast<std::uint32_t>(tile), 0);
    }
  }

  void link_to_new_tiles(std::size_t tile, Place* state) {
    for (std::size_t move = 0; move < puzzle_.moves.size(); ++move) {
      const std::size_t number = tile * graph_.degree_ + move;
      const Link link = graph_.links_[number];
      if (link.tile != kUnlistedTile) continue;
      move_pieces(tile, move, state);
      const std::uint64_t name = name_of(state, link.symmetry);
      if (known_.find(&name) == detail::StateMap::kAbsent) add(state);
      graph_.links_[number] = link_of(known_.find(&name), link.symmetry);
    }
  }

  /// If images tie for the least hash, a look-up may end in any of them, so each gets a tile.
  void add(const Place* state) {
    const ImageHashes hashes = hash_images(terms_, state);
    const auto [least, greatest] = std::ranges::minmax(hashes);
    for (std::size_t symmetry = 0; symmetry < hashes_.size(); ++symmetry) {
      if (hashes[symmetry] - least >= kBallSymmetries) continue;
      const std::uint64_t name = name_of(state, symmetry);
      if (names_.size() == capacity_) reserve(capacity_ + capacity_ / 4 + 1);
      if (!known_.insert(&name, static_cast<std::uint32_t>(names_.size()))) continue;
      names_.push_back(name);
      graph_.keys_.push_back(tile_key(least, greatest));
      add_image(state, (*pattern_.symmetries)[symmetry]);
    }
  }

  void add_image(const Place* state, const Symmetry& symmetry) {
    const Stickers& stickers = puzzle_.stickers;
    places_.resize(places_.size() + puzzle_.slots);
    Place* image = &places_[places_.size() - puzzle_.slots];
    for (std::size_t piece = 0; piece < puzzle_.slots; ++piece) {
      for (unsigned twist = 0; twist < stickers.twists(piece); ++twist) {
        const Slot to = symmetry.slots[piece];
        if (symmetry.stickers[stickers.first(piece) + twist] != stickers.first(to)) continue;
        image[to] = static_cast<Place>(symmetry.stickers[stickers.twisted(state[piece], twist)]);
      }
    }
  }

  TileGraph& graph_;
  const StickerPuzzle& puzzle_;
  const BallPattern& pattern_;
  PieceTerms<ImageHashes> terms_;
  /// One for each symmetry.
  std::vector<PatternHash> hashes_;
  std::size_t capacity_ = 0;
  /// By tile.
  std::vector<Place> places_;
  std::vector<std::uint64_t> names_;
  detail::StateMap known_;
};

TileGraph::TileGraph(const StickerPuzzle& puzzle, const BallPattern& pattern,
                     const detail::Context& context)
    : degree_(static_cast<std::uint32_t>(puzzle.moves.size() + 1)), lease_(context.memory, 0) {
  Listing(*this, puzzle, pattern).run(context);
  reverse_links(context);
}

double TileGraph::bytes_for(const StickerPuzzle& puzzle, double tiles) {
  const auto reversed = static_cast<double>((puzzle.moves.size() + 2) * sizeof(std::uint32_t));
  return tiles * (listing_bytes(puzzle) + reversed);
}

void TileGraph::reverse_links(const detail::Context& context) {
  starts_ = {context.memory, size() + 1};
  inward_ = {context.memory, links_.size()};
  const detail::Loop loop{"list tiles", links_.size(), 16384};
  const auto start_of = [&](std::size_t number) {
    return std::atomic_ref(starts_[links_[number].tile]);
  };
  for_each_index(context, loop, [&](std::size_t number) { ++start_of(number); });
  std::partial_sum(starts_.data(), starts_.data() + starts_.size(), starts_.data());
  for_each_index(context, loop, [&](std::size_t number) {
    inward_[--start_of(number)] = static_cast<std::uint32_t>(number);
  });
}

}  // namespace strata::puzzles
