// Additive pattern tables (Korf and Felner, 2002). Each counts only the moves of its own pieces, so
// the tables of patterns that share no piece add up.
#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "engine/core/levels.hpp"
#include "engine/core/side_task.hpp"
#include "puzzles/bounds/bounds.hpp"
#include "puzzles/bounds/sliding/board_graph.hpp"
#include "puzzles/bounds/sliding/sliding_kernel.hpp"
#include "puzzles/bounds/symmetries.hpp"
#include "puzzles/encoding/key_codec.hpp"
#include "puzzles/encoding/lazy.hpp"
#include "puzzles/model/fingerprint.hpp"

namespace strata::puzzles {
namespace {

/// What every rung of one board's ladder starts from.
struct SlidingPuzzle {
  SlidingPuzzle(std::shared_ptr<const Model> its_model, BoardGraph its_board)
      : model(std::move(its_model)), board(std::make_shared<BoardGraph>(std::move(its_board))) {
    const std::vector<std::size_t> counts = count_labels(*model, model->goal);
    for (std::size_t cell = 0; cell < board->cells(); ++cell) {
      if (cell != board->hole && counts[model->goal[cell].label] == 1) distinct |= cell_bit(cell);
    }
    for (Symmetry& symmetry : find_symmetries(*model, SlidingTables::kMostViews)) {
      views.push_back(std::move(symmetry.slots));
    }
  }

  const Partition& partition(std::size_t size) const {
    return partitions[size].get(
        [&] { return partition_cells(*board, distinct, size, views.back()); });
  }

  /// Single pieces need no table.
  std::vector<CellSet> patterns(std::size_t size) const {
    if (size == 1) return {};
    std::vector<CellSet> sets = partition(size).patterns;
    std::erase_if(sets, [](CellSet cells) { return std::has_single_bit(cells); });
    return sets;
  }

  std::shared_ptr<const Model> model;
  std::shared_ptr<const BoardGraph> board;
  /// The homes of the pieces that are like no other.
  CellSet distinct = 0;
  /// Each view maps the cells to their images.
  std::vector<std::vector<Slot>> views;
  /// The partitions, by the size of their patterns.
  std::array<Lazy<Partition>, PieceOrders::kMostPieces + 1> partitions;
};

struct SlidingRung {
  std::size_t pattern_size = 1;
  std::size_t pruned_sequences = 0;
  /// To build its tables.
  double table_bytes = 0;
};

class SlidingBound final : public detail::Heuristic {
 public:
  SlidingBound(const SlidingPuzzle& puzzle, SlidingRung rung, const detail::TableCache& cache,
               const detail::Context& context)
      : codec_(*puzzle.model), tables_{puzzle.board} {
    const Model& model = *puzzle.model;
    for (const Move& move : model.moves) {
      tables_.slides.push_back({byte(move.takes[*move.hole]), byte(*move.hole)});
    }
    for (const Cell cell : model.goal) tables_.goal.push_back(byte(cell.label));
    tables_.table_of.assign(model.labels.size(), SlidingTables::kNoPattern);
    tabulate_manhattan_distances();

    build(puzzle, rung, cache, context);

    // Manhattan distances look the same from every side.
    for (const auto& cells :
         std::span(puzzle.views).first(tables_.tables.empty() ? 1 : puzzle.views.size())) {
      BoardView& view = tables_.views.emplace_back();
      for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        view.cells[cell] = byte(cells[cell]);
        view.labels[tables_.goal[cell]] = tables_.goal[cells[cell]];
      }
    }
  }

  std::size_t node_bytes() const override { return tables_.node_bytes(); }
  std::uint32_t limit_step() const override { return 2; }

  std::uint32_t start(const Word* state, std::byte* node) const override {
    std::vector<std::uint8_t> board;
    for (const Field& field : codec_.fields()) board.push_back(byte(field.cell_in(state).label));
    const std::size_t hole =
        std::ranges::find(board, tables_.goal[tables_.board->hole]) - board.begin();
    std::ranges::copy(std::as_bytes(std::span(board)), node + tables_.board_offset());
    SlidingTables::Head head{MovePruning::kNoMoves, byte(hole), {}};
    for (std::size_t view = 0; view < tables_.views.size(); ++view) {
      const std::uint32_t sum = measure(board, hole, view, node);
      if (sum == detail::kOutside) return sum;
      head.sums[view] = static_cast<std::uint16_t>(sum);
    }
    std::memcpy(node, &head, sizeof head);
    if (board == tables_.goal) return 0;
    // Each move takes the hole to the other colour of cell.
    const std::uint32_t bound = std::max<std::uint32_t>(std::ranges::max(head.sums), 1);
    return bound + (bound + tables_.board->distances[hole][tables_.board->hole]) % 2;
  }

  void expand(const std::byte* parents, std::size_t count, std::uint32_t left,
              detail::NodeList& children) const override {
    kernel_(tables_, parents, count, left, children);
  }

 private:
  static std::uint8_t byte(std::size_t value) { return static_cast<std::uint8_t>(value); }

  /// Makes the pruning and the tables, side by side as far as the memory allows.
  void build(const SlidingPuzzle& puzzle, SlidingRung rung, const detail::TableCache& cache,
             const detail::Context& context) {
    // Fewer threads are kept busy by one table's layers, which need less memory and cache.
    constexpr std::size_t kThreadsForManyTables = 8;
    const Model& model = *puzzle.model;
    const double pruning_bytes = MovePruning::bytes_for(model, rung.pruned_sequences);
    const auto fits_with_pruning = [&](double bytes) {
      return context.memory.has_ample_room(pruning_bytes + bytes);
    };
    // A table's search is as large as the table.
    const bool all_at_once = detail::threads_to_split_for() >= kThreadsForManyTables &&
                             fits_with_pruning(2 * rung.table_bytes);
    const auto prune = [&] {
      tables_.pruning = MovePruning::charged(model, rung.pruned_sequences, context.memory);
    };
    const auto tabulate = [&] {
      add_tables(model, puzzle.patterns(rung.pattern_size), all_at_once, cache, context);
    };
    if (rung.pruned_sequences > 0 && fits_with_pruning(rung.table_bytes)) {
      detail::run_with_side_task(tabulate, prune);
    } else {
      prune();
      tabulate();
    }
  }

  void add_tables(const Model& model, const std::vector<CellSet>& patterns, bool all_at_once,
                  const detail::TableCache& cache, const detail::Context& context) {
    std::map<std::size_t, std::shared_ptr<const Zones>> zones;
    for (std::size_t i = 0; i < patterns.size(); ++i) {
      const std::size_t pieces = std::popcount(patterns[i]);
      if (!zones[pieces]) zones[pieces] = std::make_shared<Zones>(*tables_.board, pieces, context);
      detail::for_each_bit(patterns[i], 0, [&](std::size_t cell) {
        tables_.table_of[tables_.goal[cell]] = byte(i);
      });
    }
    std::vector<std::optional<ZoneTable>> tables(patterns.size());
    detail::run_jobs(patterns.size(), all_at_once, [&](std::size_t i) {
      tables[i].emplace(model, zones.at(std::popcount(patterns[i])), patterns[i], cache, context);
    });
    tables_.tables.reserve(tables.size());
    for (std::optional<ZoneTable>& table : tables) tables_.tables.push_back(std::move(*table));
  }

  void tabulate_manhattan_distances() {
    tables_.from_home.resize(tables_.table_of.size());
    for (auto& distances : tables_.from_home) distances.fill(UINT8_MAX);
    for (std::size_t home = 0; home < tables_.goal.size(); ++home) {
      for (std::size_t cell = 0; cell < tables_.goal.size(); ++cell) {
        std::uint8_t& nearest = tables_.from_home[tables_.goal[home]][cell];
        nearest = home == tables_.board->hole
                      ? 0
                      : std::min(nearest, tables_.board->distances[cell][home]);
      }
    }
  }

  /// Returns one view's sum, and writes its patterns into the node.
  std::uint32_t measure(BoardLabels board, std::size_t hole, std::size_t number,
                        std::byte* node) const {
    const BoardView& view = tables_.views[number];
    std::vector<std::uint8_t> image(board.size());
    std::uint32_t sum = 0;
    for (std::size_t cell = 0; cell < board.size(); ++cell) {
      const std::uint8_t label = image[view.cells[cell]] = view.labels[board[cell]];
      if (tables_.table_of[label] == SlidingTables::kNoPattern)
        sum += tables_.from_home[label][view.cells[cell]];
    }
    for (std::size_t table = 0; table < tables_.tables.size(); ++table) {
      const PatternPlace place = tables_.tables[table].place_of(image);
      const std::uint32_t depth = tables_.tables[table].depth_of(place, view.cells[hole]);
      if (depth == detail::kOutside) return depth;
      const SlidingTables::Tracked tracked = SlidingTables::track(place, depth);
      std::memcpy(node + tables_.offset_of(table, number), &tracked, sizeof tracked);
      sum += depth;
    }
    return sum;
  }

  KeyCodec codec_;
  SlidingTables tables_;
  SlidingKernel kernel_ = sliding_kernel();
};

detail::HeuristicOffer offer_rung(const std::shared_ptr<const SlidingPuzzle>& puzzle,
                                  std::size_t size, const detail::TableCache& cache, double room) {
  // Nanoseconds on one core. A zone is pulled in about as many layers as the board has cells.
  constexpr double kTableSetUp = 2e6;
  constexpr double kLinkSetUp = 50;
  constexpr double kLinkInLayer = 7;
  constexpr double kLaneInLayer = 1.5;
  constexpr double kSequence = 300;
  constexpr double kManhattanNode = 30;
  constexpr double kPatternNode = 130;
  // Move pruning gets these shares of the tables' time and of the room, up to so many sequences.
  constexpr double kPruningTimeShare = 1.0 / 32;
  constexpr double kPruningRoomShare = 0.25;
  constexpr double kMostPrunedSequences = 1e6;
  constexpr double kLinkBytes = 5;
  constexpr double kZoneBytes = 64;
  const Model& model = *puzzle->model;
  const BoardGraph& board = *puzzle->board;
  detail::HeuristicOffer offer{.node_nanoseconds = size == 1 ? kManhattanNode : kPatternNode};
  double to_build = 0;
  double largest = 0;
  for (std::size_t left = std::popcount(puzzle->distinct); size > 1 && left > 1;) {
    const std::size_t pieces = std::min(left, size);
    const double zones = Zones::count_for(board, pieces);
    const double links = zones * Zones::links_for(board, pieces);
    const auto lanes = static_cast<double>(PieceOrders::lanes_for(pieces));
    const double bytes = zones * lanes * detail::kLaneBytes;
    if (bytes > largest || pieces < size) {
      offer.build_nanoseconds += links * kLinkSetUp;
      offer.bytes += zones * kZoneBytes + links * kLinkBytes;
    }
    to_build += links * static_cast<double>(board.cells()) * (kLinkInLayer + lanes * kLaneInLayer);
    offer.bytes += bytes;
    largest = std::max(largest, bytes);
    left -= pieces;
  }
  const double affordable =
      std::min(to_build * kPruningTimeShare / kSequence,
               room * kPruningRoomShare / MovePruning::bytes_for(model, 1 << 20) * (1 << 20));
  const SlidingRung rung{
      size, static_cast<std::size_t>(std::clamp(affordable, 0.0, kMostPrunedSequences)),
      offer.bytes + largest};
  if (cache.is_used() && size > 1 && offer.bytes < room) {
    const std::uint64_t key =
        ZoneTable::key_for(fingerprint(model, model.goal), puzzle->patterns(size).front());
    to_build = cache.nanoseconds_for(key, offer.bytes, to_build);
  }
  offer.build_nanoseconds += (size > 1 ? kTableSetUp : 0) + to_build +
                             kSequence * static_cast<double>(rung.pruned_sequences);
  offer.bytes = std::max(rung.table_bytes, MovePruning::bytes_for(model, rung.pruned_sequences));
  offer.build = [puzzle, rung, cache](const detail::Context& context) {
    return std::make_unique<SlidingBound>(*puzzle, rung, cache, context);
  };
  if (size > 1) offer.strength = [puzzle, size] { return puzzle->partition(size).score; };
  return offer;
}

}  // namespace

HeuristicOffers offer_sliding_patterns(const std::shared_ptr<const Model>& model,
                                       const detail::TableCache& cache, double room) {
  // Five pieces fill a lane, so a smaller pattern wastes most of its bits.
  constexpr std::size_t kLeastPattern = 5;
  std::optional<BoardGraph> board = BoardGraph::of(*model);
  if (!board) return {};
  const auto puzzle = std::make_shared<const SlidingPuzzle>(model, std::move(*board));
  HeuristicOffers offers{offer_rung(puzzle, 1, cache, room)};
  const std::size_t most =
      std::min<std::size_t>(std::popcount(puzzle->distinct), PieceOrders::kMostPieces);
  for (std::size_t size = std::clamp<std::size_t>(most, 2, kLeastPattern); size <= most; ++size) {
    // Zones and their links are numbered in 32 bits.
    if (Zones::count_for(*puzzle->board, size) * Zones::links_for(*puzzle->board, size) > 0x1p31)
      break;
    offers.push_back(offer_rung(puzzle, size, cache, room));
  }
  return offers;
}

}  // namespace strata::puzzles
