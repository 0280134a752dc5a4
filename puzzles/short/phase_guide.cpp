#include "puzzles/short/phase_guide.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <iterator>
#include <numeric>
#include <set>
#include <utility>

#include "engine/core/hash.hpp"
#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

/// Children are scored this many at a time, in loops that the compiler turns into vector code.
constexpr std::size_t kLanes = PieceTable::kSpareBytes;
/// Without squares, no few tables stand out, and it takes more to cover the pieces evenly.
constexpr std::size_t kMoreUnsquaredTables = 3;
/// The low bits of a sum of hash terms tell only the stickers' classes, and the rest their colours.
constexpr int kClassBits = 40;
constexpr int kMostDiversity = 64 - kClassBits;

template <class Weigh>
void add_rows(std::span<const std::uint8_t* const> rows, std::size_t lane,
              std::array<std::uint32_t, kLanes>& sums, Weigh weigh) {
  for (const std::uint8_t* row : rows) {
    for (std::size_t i = 0; i < kLanes; ++i) sums[i] += weigh(row[lane + i]);
  }
}

}  // namespace

PhaseGuide::PhaseGuide(const PointPuzzle& puzzle, Phase phase, GuideSize size,
                       const detail::Context& context)
    : puzzle_(puzzle),
      phase_(std::move(phase)),
      pieces_(puzzle.model.slots()),
      about_(puzzle, phase_),
      next_group_(puzzle.group_of(phase_.next_moves, context.stop)),
      lanes_(detail::divide_up(phase_.moves.size(), kLanes) * kLanes) {
  for (const std::uint32_t move : phase_.moves) moves_.push_back(puzzle.moves[move]);
  Permutation& identity = moves_.emplace_back(puzzle.points());
  std::iota(identity.begin(), identity.end(), Point{0});

  for (const Slot piece : about_.moving) {
    for (const Point place : ids_below(puzzle.points())) {
      std::uint64_t& term = hash_terms_.emplace_back();
      for (unsigned face = 0; face < puzzle.stickers.twists(piece); ++face) {
        const Sticker sticker = puzzle.home_of(piece) + face;
        const Sticker at = puzzle.stickers.twisted(place, face);
        term += Random(about_.classes[sticker], at).next() +
                (Random(puzzle.goal_colours[sticker], at).next() << kClassBits);
      }
    }
  }
  for (const Point point : ids_below(puzzle.points()))
    slot_terms_.push_back(Random(1, puzzle.stickers.slot_of(point)).next());
  find_useless_moves();
  auto patterns = about_.patterns(size.tables * (phase_.has_free_shifts ? kMoreUnsquaredTables : 1),
                                  size.bytes / static_cast<double>(moves_.size()));
  tables_.resize(patterns.size());
  for_each_index(context, {"build scores", patterns.size()}, [&](std::size_t i) {
    tables_[i].emplace(puzzle_, phase_, about_.orbits, std::move(patterns[i]), context);
  });
  if (phase_.next_moves.empty()) grow_ball(size.ball_states, context);
}

void PhaseGuide::find_useless_moves() {
  const std::set<Permutation> single(moves_.begin(), moves_.end());
  useless_.assign((moves_.size() + 1) * lanes_, ~0U);
  for (std::size_t last = 0; last < moves_.size(); ++last) {
    for (std::size_t next = 0; next < phase_.moves.size(); ++next) {
      if (last == phase_.moves.size() || !single.contains(product(moves_[last], moves_[next])))
        useless_[last * lanes_ + next] = 0;
    }
  }
  for (std::size_t next = 0; next < phase_.moves.size(); ++next) {
    if (!std::ranges::binary_search(phase_.next_moves, phase_.moves[next]))
      useless_[moves_.size() * lanes_ + next] = 0;
  }
}

void PhaseGuide::grow_ball(std::size_t states, const detail::Context& context) {
  ball_lease_ = {context.memory, detail::StateMap::bytes_for(1, states + 1)};
  const detail::Lease for_queue(context.memory, (states + 1) * pieces_ * sizeof(Point));
  ball_ = detail::StateMap(1, states + 1);
  std::vector<Permutation> inverses;
  std::ranges::transform(moves_, std::back_inserter(inverses), inverse_of);
  std::vector<Point> queue;
  queue.reserve((states + 1) * pieces_);
  const auto add = [&](const Point* places, const Permutation& move) {
    const std::uint64_t hash = hash_of(places, move.data(), kMostDiversity);
    if (!ball_.insert(&hash, ball_radius_)) return;
    for (std::size_t piece = 0; piece < pieces_; ++piece) queue.push_back(move[places[piece]]);
  };
  Places homes(pieces_);
  for (std::size_t piece = 0; piece < pieces_; ++piece) homes[piece] = puzzle_.home_of(piece);
  add(homes.data(), moves_.back());
  // Where many moves commute, most neighbours are old ones, so it counts those too.
  constexpr std::size_t kMostTriesPerState = 4;
  const std::size_t most_expanded = kMostTriesPerState * states / phase_.moves.size() * pieces_;
  for (std::size_t at = 0;
       at < std::min(queue.size(), most_expanded) && queue.size() < states * pieces_;) {
    context.throw_if_stopped();
    ++ball_radius_;
    for (const std::size_t end = std::min(queue.size(), most_expanded); at < end; at += pieces_) {
      for (const Permutation& move : inverses) {
        if (queue.size() < states * pieces_) add(&queue[at], move);
      }
    }
  }
  constexpr std::size_t kSampleStep = 64;
  for (std::size_t at = 0; at < queue.size();
       at += (at < kSampleStep * kSampleStep * pieces_ ? 1 : kSampleStep) * pieces_) {
    worst_in_ball_ = std::max(worst_in_ball_, table_score(&queue[at]));
  }
}

double PhaseGuide::nanoseconds_for(const detail::BeamResult& search) const {
  constexpr double kNode = 80;
  constexpr double kMovedPiece = 2;
  constexpr double kRow = 7;
  constexpr double kLanesOfRow = 2;
  constexpr double kTestedPoint = 2;
  const double node = kNode + kMovedPiece * static_cast<double>(about_.moving.size()) +
                      static_cast<double>(tables_.size()) *
                          (kRow + kLanesOfRow * static_cast<double>(lanes_) / kLanes);
  return search.nodes * node +
         search.tests * kTestedPoint * static_cast<double>(pieces_ * puzzle_.points());
}

/// States that are the same problem for this phase mostly hash alike, or they would flood the beam.
/// Those that may be goals are told apart, for the next phase to choose from.
std::uint64_t PhaseGuide::hash_of(const Point* places, const Point* move, int diversity) const {
  std::uint64_t sum = 0;
  const std::uint64_t* terms = hash_terms_.data();
  for (const Slot piece : about_.moving)
    sum += std::exchange(terms, terms + puzzle_.points())[move[places[piece]]];
  if (diversity >= kMostDiversity) return sum;
  const auto slot_term = [&](Slot piece) { return slot_terms_[move[places[piece]]]; };
  for (const auto& [a, b] : about_.pairs) sum += slot_term(a) * slot_term(b);
  sum <<= 64 - kClassBits - diversity;
  return detail::hash_state(&sum, 1);
}

std::uint32_t PhaseGuide::table_score(const Point* places) const {
  std::uint32_t score = 0;
  for (const auto& table : tables_) {
    const std::uint32_t distance = table->row_of(places)[phase_.moves.size()];
    score += phase_.has_free_shifts ? distance : distance * distance;
  }
  return score;
}

/// A state in the ball scores its depth, and so comes before all others.
std::uint32_t PhaseGuide::score_of(std::uint32_t table_score, std::uint64_t hash) const {
  if (!phase_.next_moves.empty()) return table_score;
  const std::uint32_t depth =
      table_score <= worst_in_ball_ ? ball_.find(&hash) : detail::StateMap::kAbsent;
  return std::min(depth, ball_radius_ + 1 + table_score);
}

detail::BeamStart PhaseGuide::start_at(const Places& places, std::uint32_t depth,
                                       int diversity) const {
  Places node = places;
  node.push_back(static_cast<Point>(phase_.moves.size()));
  node.push_back(static_cast<Point>(diversity));
  const auto bytes = std::as_bytes(std::span(node));
  const std::uint64_t hash = hash_of(places.data(), moves_.back().data(), kMostDiversity);
  return {{bytes.begin(), bytes.end()}, hash, score_of(table_score(places.data()), hash), depth};
}

std::optional<Places> PhaseGuide::places_for_next_phase(const std::byte* node) const {
  return puzzle_.places_within(next_group_,
                               puzzle_.colours_of(std::span(places_at(node, 0), pieces_)));
}

void PhaseGuide::score_children(const std::byte* nodes, std::uint32_t begin, std::uint32_t end,
                                std::uint32_t cutoff, std::vector<detail::Candidate>& out) const {
  constexpr std::size_t kCacheLine = 64;
  // The rows of each node are fetched while those of the node before it are added up.
  std::vector<const std::uint8_t*> rows(tables_.size());
  std::vector<const std::uint8_t*> next_rows(tables_.size());
  const auto fetch_rows = [&](std::uint32_t node) {
    for (std::size_t i = 0; i < tables_.size(); ++i) {
      next_rows[i] = tables_[i]->row_of(places_at(nodes, node));
      __builtin_prefetch(next_rows[i]);
      __builtin_prefetch(next_rows[i] + std::min(lanes_, kCacheLine) - 1);
    }
  };
  const std::size_t first = out.size();
  const bool is_last = phase_.next_moves.empty();
  const std::uint32_t most = std::min(std::max(cutoff, worst_in_ball_), ~0U - 1);
  fetch_rows(begin);
  for (std::uint32_t node = begin; node < end; ++node) {
    rows.swap(next_rows);
    if (node + 1 < end) fetch_rows(node + 1);
    const Point* places = places_at(nodes, node);
    for (std::size_t lane = 0; lane < lanes_; lane += kLanes) {
      std::array<std::uint32_t, kLanes> sums{};
      if (phase_.has_free_shifts) {
        add_rows(rows, lane, sums, [](std::uint8_t distance) { return distance; });
      } else {
        add_rows(rows, lane, sums, [](std::uint8_t distance) {
          return static_cast<std::uint16_t>(distance * distance);
        });
      }
      const std::uint32_t* useless = &useless_[places[pieces_] * lanes_ + lane];
      for (std::uint32_t i = 0; i < std::min(kLanes, phase_.moves.size() - lane); ++i) {
        const auto move = static_cast<detail::MoveId>(lane + i);
        if ((sums[i] | useless[i]) <= most)
          out.push_back({hash_of(places, moves_[move].data(),
                                 is_last || sums[i] == 0 ? kMostDiversity : places[pieces_ + 1]),
                         sums[i], node, move});
      }
    }
  }
  if (!is_last) return;
  for (detail::Candidate& each : std::span(out).subspan(first))
    each.score = score_of(each.score, each.hash);
}

void PhaseGuide::make_children(const std::byte* parents, std::span<const detail::Candidate> chosen,
                               std::byte* children) const {
  auto* child = reinterpret_cast<Point*>(children);
  for (const detail::Candidate& each : chosen) {
    const Point* places = places_at(parents, each.parent);
    const Point* move = moves_[each.move].data();
    for (std::size_t piece = 0; piece < pieces_; ++piece) *child++ = move[places[piece]];
    *child++ = static_cast<Point>(each.score == 0 ? moves_.size() : each.move);
    *child++ = places[pieces_ + 1];
  }
}

}  // namespace strata::puzzles
