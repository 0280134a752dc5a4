// A puzzle with its type erased, so that the engine is compiled once. Not a public interface.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace strata::detail {

/// A state is `Graph::width()` of these, and a list of states is one after another.
using Word = std::uint64_t;
using MoveId = std::uint32_t;

enum class Direction : std::uint8_t { forward, backward };

constexpr Direction opposite(Direction direction) {
  return direction == Direction::forward ? Direction::backward : Direction::forward;
}

/// Scratch space that neighbours are appended to.
class Neighbours {
 public:
  static constexpr std::size_t kBatchStates = 1024;
  static constexpr std::size_t kBatchWords = 8192;

  explicit Neighbours(std::size_t width) : width_(width) {}

  /// Where to write the state that this move leads to.
  Word* add(MoveId move) {
    if (size_ == moves_.size()) {
      moves_.resize(2 * size_ + (width_ < 64 ? 32 : 1));
      words_.resize(moves_.size() * width_);
    }
    moves_[size_] = move;
    return &words_[size_++ * width_];
  }

  std::size_t width() const { return width_; }
  void drop_last() { --size_; }
  void clear() { size_ = 0; }
  std::size_t size() const { return size_; }
  /// There are enough to overlap their cache misses, or as many wide states as the cache holds.
  bool fills_a_batch() const { return size_ >= kBatchStates || size_ * width_ >= kBatchWords; }
  const Word* state(std::size_t i) const { return &words_[i * width_]; }
  MoveId move(std::size_t i) const { return moves_[i]; }
  std::span<const Word> states() const { return {words_.data(), size_ * width_}; }

 private:
  std::size_t width_;
  std::size_t size_ = 0;
  std::vector<Word> words_;
  std::vector<MoveId> moves_;
};

class Graph {
 public:
  virtual ~Graph() = default;
  virtual std::size_t width() const = 0;
  /// Appends the successors in move order, or the predecessors with the moves that leave them.
  virtual void neighbours(const Word* state, Direction direction, Neighbours& out) const = 0;
  /// The successors of a state that the move `last` has led to. It may leave out a move if the two
  /// have the effect of a shorter path, or of an earlier one in move order.
  virtual void successors_after(MoveId /*last*/, const Word* state, Neighbours& out) const {
    neighbours(state, Direction::forward, out);
  }
  /// If not, it must never be asked for `Direction::backward`.
  virtual bool has_predecessors() const { return true; }
  /// The most moves that it takes to undo one, if that is known.
  virtual std::optional<std::uint64_t> longest_undo() const = 0;
  /// The usual number of neighbours, for estimates.
  virtual double degree() const = 0;
};

/// Numbers every state that the seeds can reach, and maybe more.
class Indexing {
 public:
  static constexpr std::uint64_t kNoIndex = ~std::uint64_t{0};

  virtual ~Indexing() = default;
  virtual std::uint64_t size() const = 0;
  /// `kNoIndex` proves that the state is not connected to a seed.
  virtual std::uint64_t index_of(const Word* state) const = 0;
  virtual void state_at(std::uint64_t index, Word* state) const = 0;

  /// It can move an index without going through the state.
  virtual bool can_step() const { return false; }
  /// Appends the indices that lie one move inward, in move order. It may leave out a move that does
  /// what an earlier one does, and may list an index that is no state's.
  virtual void step_inward(std::uint64_t /*index*/, Neighbours& /*out*/) const {}
};

/// An indexing that is dense enough to search one state at a time.
class Ranking : public Indexing {
 public:
  /// Replaces `out` with the neighbours of all the ranks; those of `ranks[i]` end at `ends[i]`.
  /// Override it if there is a shorter way than through the states.
  virtual void expand(const Graph& graph, std::span<const std::uint64_t> ranks, Direction direction,
                      std::vector<std::uint64_t>& out, std::span<std::uint32_t> ends) const;
};

class PathFinder;
class Tiling;
class TableCache;
struct Context;
struct HeuristicOffer;

/// Never more than the state's depth.
using LowerBound = std::function<std::uint32_t(const Word* state)>;

/// Lower for states of less depth, but of any size.
using Estimate = std::function<double(const Word* state)>;

/// What an indexing would cost, known before it is built.
template <class Built>
struct Offer {
  /// Empty if the puzzle has no such indexing, and then `refusal` says why.
  std::function<std::unique_ptr<Built>(const Context&)> build;
  std::string refusal;
  /// Names the numbering in stored files. A change of numbering takes a new name.
  std::string layout;
  double size = 0;
  /// For its own look-up tables.
  double table_bytes = 0;
  /// No tile grows in two layers running, so one plane serves.
  bool alternates = false;
  /// How many tiles a tiling has.
  double tiles = 0;
  /// The usual number of moves into a tile, and the most. Moves of one effect count once.
  double degree = 0;
  double links = 0;
  /// How many times longer a move takes than in the quickest indexing of its kind.
  double slowness = 1;
};

/// The states round some seeds. A state's depth is its number of `outward` steps from the nearest.
class Space {
 public:
  virtual ~Space() = default;
  virtual const Graph& graph() const = 0;
  /// One of the seeds, if they are listed.
  virtual const Word* root() const = 0;
  /// The states of depth 0, each once. None if they are too many, and only `is_seed` knows them.
  virtual std::span<const Word> seeds() const { return {root(), graph().width()}; }
  virtual bool is_seed(const Word* state) const {
    return std::equal(state, state + graph().width(), root());
  }
  virtual Direction outward() const = 0;

  virtual Offer<Ranking> ranking() const = 0;
  virtual Offer<Tiling> tiling() const = 0;
  /// Sizing the tiles can take a search of its own. This spends about so much on it, and says
  /// whether `tiling` will now answer at once.
  virtual bool sizes_tiles_within(double /*nanoseconds*/) const { return true; }
  /// The number of states, if it is known without a search.
  virtual std::optional<double> reachable() const { return std::nullopt; }
  /// True only with a proof that the state has no depth.
  virtual bool excludes(const Word* /*state*/) const { return false; }

  /// For IDA*, weakest first, if they need at most `room` bytes. They keep a copy of the
  /// cache. By default there is one if there is a `lower_bound`.
  virtual std::vector<HeuristicOffer> heuristics(const TableCache& cache, double room) const;
  virtual LowerBound lower_bound() const { return {}; }
  /// Whether `heuristics` has any, which can take milliseconds to list.
  virtual bool has_heuristics() const { return lower_bound() != nullptr; }
  /// A guess at how long `heuristics` takes, where that is more than a moment.
  virtual double listing_nanoseconds() const { return 0; }
  /// For short paths. By default it is a beam search on the `estimate` or else the `lower_bound`,
  /// and null if there is neither. It keeps a reference to the space.
  virtual std::shared_ptr<const PathFinder> path_finder(const Context& context) const;
  virtual Estimate estimate() const { return {}; }
  /// Not 0 if one tiling serves the searches from any two states with the root's pieces. Spaces of
  /// one graph that give the same number have the same tiling, which may outlive them.
  virtual std::uint64_t tiling_class() const { return 0; }
};

}  // namespace strata::detail
