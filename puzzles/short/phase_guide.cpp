#include "puzzles/short/phase_guide.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <iterator>
#include <numeric>
#include <set>
#include <utility>

#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

/// Children are scored this many at a time, in loops that the compiler turns into vector code.
constexpr std::size_t kLanes = PieceTable::kSpareBytes;
constexpr std::size_t kMostPiecesInTable = 8;

/// The pieces that the phase is about: those that it has to bring to a smaller orbit, or else all.
std::vector<Slot> pieces_to_place(const PointPuzzle& puzzle, std::span<const Slot> moving,
                                  std::span<const Point> orbits,
                                  std::span<const Point> next_orbits) {
  std::vector<Slot> pieces;
  for (const Slot piece : moving) {
    const Point home = puzzle.home_of(piece);
    std::set<Point> good_orbits;
    for (Point point = 0; point < puzzle.points(); ++point) {
      if (orbits[point] == orbits[home] && puzzle.goal_colours[point] == puzzle.goal_colours[home])
        good_orbits.insert(next_orbits[point]);
    }
    const auto good = std::ranges::count_if(
        next_orbits, [&](Point orbit) { return good_orbits.contains(orbit); });
    if (3 * good <= 2 * std::ranges::count(orbits, orbits[home])) pieces.push_back(piece);
  }
  return pieces.empty() ? std::vector(moving.begin(), moving.end()) : pieces;
}

/// Random sets of pieces, which between them hold each piece about equally often. Every second one
/// keeps to a single orbit.
std::vector<std::vector<Slot>> choose_patterns(const PointPuzzle& puzzle, std::vector<Slot> pool,
                                               std::span<const Point> orbits, std::size_t count,
                                               double most_entries) {
  Random random(2, 0);
  std::vector<std::size_t> uses(puzzle.model.slots());
  std::vector<std::pair<std::size_t, std::uint64_t>> ranks(uses.size());
  const auto uses_of = [&](Slot piece) { return uses[piece]; };
  const auto orbit_of = [&](Slot piece) {
    return std::ranges::min(orbits.subspan(puzzle.home_of(piece), puzzle.stickers.twists(piece)));
  };
  std::set<std::vector<Slot>> patterns;
  for (std::size_t tried = 0; (patterns.size() < count && tried < 2 * count) ||
                              uses[std::ranges::min(pool, {}, uses_of)] == 0;
       ++tried) {
    for (const Slot piece : pool) ranks[piece] = {(uses[piece] + 1) / 2, random.next()};
    std::ranges::sort(pool, {}, [&](Slot piece) { return ranks[piece]; });
    std::vector<Slot> pieces;
    double entries = 1;
    for (const Slot piece : pool) {
      const auto places =
          static_cast<double>(std::ranges::count(orbits, orbits[puzzle.home_of(piece)]));
      if (!pieces.empty() && (entries * places > most_entries ||
                              (tried % 2 != 0 && orbit_of(piece) != orbit_of(pool[0]))))
        continue;
      entries *= places;
      pieces.push_back(piece);
      if (pieces.size() == kMostPiecesInTable) break;
    }
    std::ranges::sort(pieces);
    if (!patterns.insert(pieces).second) continue;
    for (const Slot piece : pieces) ++uses[piece];
  }
  return {patterns.begin(), patterns.end()};
}

}  // namespace

PhaseGuide::PhaseGuide(const PointPuzzle& puzzle, Phase phase, GuideSize size,
                       const detail::Context& context)
    : puzzle_(puzzle),
      phase_(std::move(phase)),
      pieces_(puzzle.model.slots()),
      next_group_(puzzle.group_of(phase_.next_moves, context.stop)),
      lanes_(detail::divide_up(phase_.moves.size(), kLanes) * kLanes) {
  for (const std::uint32_t move : phase_.moves) moves_.push_back(puzzle.moves[move]);
  Permutation& identity = moves_.emplace_back(puzzle.points());
  std::iota(identity.begin(), identity.end(), Point{0});

  for (Slot piece = 0; piece < pieces_; ++piece) {
    const Point home = puzzle.home_of(piece);
    if (std::ranges::all_of(moves_, [&](const Permutation& move) { return move[home] == home; }))
      continue;
    moving_.push_back(piece);
    for (Point place = 0; place < puzzle.points(); ++place) {
      std::uint64_t& term = hash_terms_.emplace_back();
      for (unsigned face = 0; face < puzzle.stickers.twists(piece); ++face) {
        term +=
            Random(puzzle.goal_colours[home + face], puzzle.stickers.twisted(place, face)).next();
      }
    }
  }
  find_useless_moves();
  build_tables(size, context);
  if (phase_.next_moves.empty()) grow_ball(size.ball_states, context);
}

void PhaseGuide::find_useless_moves() {
  const std::set<Permutation> single(moves_.begin(), moves_.end());
  useless_.assign(moves_.size() * lanes_, ~0U);
  for (std::size_t last = 0; last < moves_.size(); ++last) {
    for (std::size_t next = 0; next < phase_.moves.size(); ++next) {
      if (last == phase_.moves.size() || !single.contains(product(moves_[last], moves_[next])))
        useless_[last * lanes_ + next] = 0;
    }
  }
}

void PhaseGuide::build_tables(GuideSize size, const detail::Context& context) {
  const std::vector<Point> orbits = puzzle_.orbits_of(phase_.moves);
  const std::vector<Slot> pool =
      pieces_to_place(puzzle_, moving_, orbits, puzzle_.orbits_of(phase_.next_moves));
  auto patterns = choose_patterns(puzzle_, pool, orbits, size.tables,
                                  size.bytes / static_cast<double>(moves_.size()));
  tables_.resize(patterns.size());
  for_each_index(context, {"build scores", patterns.size()}, [&](std::size_t i) {
    tables_[i].emplace(puzzle_, phase_, orbits, std::move(patterns[i]), context);
  });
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
    const std::uint64_t hash = hash_of(places, move.data());
    if (!ball_.insert(&hash, ball_radius_)) return;
    for (std::size_t piece = 0; piece < pieces_; ++piece) queue.push_back(move[places[piece]]);
  };
  Places homes(pieces_);
  for (std::size_t piece = 0; piece < pieces_; ++piece) homes[piece] = puzzle_.home_of(piece);
  add(homes.data(), moves_.back());
  for (std::size_t at = 0; at < queue.size() && queue.size() < states * pieces_;) {
    context.throw_if_stopped();
    ++ball_radius_;
    for (const std::size_t end = queue.size(); at < end; at += pieces_) {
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

double PhaseGuide::node_nanoseconds() const {
  constexpr double kNode = 120;
  constexpr double kMovedPiece = 3;
  constexpr double kRow = 7;
  constexpr double kLanesOfRow = 3;
  return kNode + kMovedPiece * static_cast<double>(moving_.size()) +
         static_cast<double>(tables_.size()) *
             (kRow + kLanesOfRow * static_cast<double>(lanes_) / kLanes);
}

/// Identical pieces hash alike.
std::uint64_t PhaseGuide::hash_of(const Point* places, const Point* move) const {
  std::uint64_t hash = 0;
  const std::uint64_t* terms = hash_terms_.data();
  for (const Slot piece : moving_)
    hash += std::exchange(terms, terms + puzzle_.points())[move[places[piece]]];
  return hash;
}

std::uint32_t PhaseGuide::table_score(const Point* places) const {
  std::uint32_t score = 0;
  for (const auto& table : tables_) {
    const std::uint32_t distance = table->row_of(places)[phase_.moves.size()];
    score += distance * distance;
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

detail::BeamStart PhaseGuide::start_at(const Places& places, std::uint32_t depth) const {
  Places node = places;
  node.push_back(static_cast<Point>(phase_.moves.size()));
  const auto bytes = std::as_bytes(std::span(node));
  const std::uint64_t hash = hash_of(places.data(), moves_.back().data());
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
  const std::uint32_t most = std::min(std::max(cutoff, worst_in_ball_), ~0U - 1);
  fetch_rows(begin);
  for (std::uint32_t node = begin; node < end; ++node) {
    rows.swap(next_rows);
    if (node + 1 < end) fetch_rows(node + 1);
    const Point* places = places_at(nodes, node);
    for (std::size_t lane = 0; lane < lanes_; lane += kLanes) {
      std::array<std::uint32_t, kLanes> sums{};
      for (const std::uint8_t* row : rows) {
        for (std::size_t i = 0; i < kLanes; ++i)
          sums[i] += static_cast<std::uint16_t>(row[lane + i] * row[lane + i]);
      }
      const std::uint32_t* useless = &useless_[places[pieces_] * lanes_ + lane];
      for (std::uint32_t i = 0; i < std::min(kLanes, phase_.moves.size() - lane); ++i) {
        const auto move = static_cast<detail::MoveId>(lane + i);
        if ((sums[i] | useless[i]) <= most)
          out.push_back({hash_of(places, moves_[move].data()), sums[i], node, move});
      }
    }
  }
  if (!phase_.next_moves.empty()) return;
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
    *child++ = static_cast<Point>(each.move);
  }
}

}  // namespace strata::puzzles
