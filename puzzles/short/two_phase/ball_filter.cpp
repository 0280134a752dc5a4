#include "puzzles/short/two_phase/ball_filter.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "engine/core/shared_buffer.hpp"
#include "engine/methods/hashed/state_map.hpp"
#include "puzzles/group/random.hpp"

namespace strata::puzzles {
namespace {

/// The ball's last layer is made of at most so many children, and fewer in a small phase.
constexpr double kMostBallChildren = 4e6;
constexpr double kMostBallShare = 0.01;
/// A walk into the ball has at most so many steps, and as many moves as a step holds.
constexpr double kMostWalkSteps = 10'000;
constexpr std::uint32_t kMostWalkMoves = 8;
constexpr unsigned kBitsPerWalkMove = 8;
/// The children of so many states are hashed before any is stored, so that cache misses overlap.
constexpr std::size_t kBallParentsAtOnce = 64;

/// Calls `visit` with the children of a few of the layer's states at a time, and with their hashes,
/// for as long as it returns true.
template <class Visit>
void for_children(const Places& layer, std::size_t pieces, std::span<const Permutation> moves,
                  const SymmetricHash& hash_of, Visit visit) {
  Places children;
  std::vector<detail::Word> hashes;
  for (std::size_t first = 0; first < layer.size(); first += kBallParentsAtOnce * pieces) {
    const std::size_t size = std::min(kBallParentsAtOnce * pieces, layer.size() - first);
    children.resize(size * moves.size());
    Place* child = children.data();
    for (const Permutation& move : moves) {
      for (const Place place : std::span(layer).subspan(first, size)) *child++ = move[place];
    }
    hashes.clear();
    for (std::size_t at = 0; at < children.size(); at += pieces)
      hashes.push_back(hash_of(&children[at]));
    if (!visit(children.data(), hashes)) return;
  }
}

}  // namespace

SymmetricHash::SymmetricHash(const Split& split)
    : pieces_(split.first.puzzle.slots),
      stickers_(split.first.puzzle.stickers.size()),
      terms_(pieces_ * stickers_) {
  const StickerPuzzle& puzzle = split.second.puzzle;
  const Stickers& stickers = puzzle.stickers;
  const std::vector<Symmetry> symmetries =
      group_preserving(split.first.puzzle, {&split.first.whole.colouring, 1}, kLanes);
  symmetries_ = symmetries.size();
  // Spare lanes hash the same images again, with other random numbers.
  for (std::size_t lane = 0; lane < kLanes / symmetries_ * symmetries_; ++lane) {
    const std::vector<Sticker>& images = symmetries[lane % symmetries_].stickers;
    for (std::size_t i = 0; i < terms_.size(); ++i) {
      const std::size_t piece = i / stickers_;
      for (unsigned twist = 0; twist < stickers.twists(piece); ++twist) {
        const Sticker colour = puzzle.full[images[stickers.first(piece) + twist]];
        const Sticker place = images[stickers.twisted(static_cast<Sticker>(i % stickers_), twist)];
        terms_[i].vectors[lane / kLanesPerVector][lane % kLanesPerVector] +=
            static_cast<std::uint32_t>(
                Random(lane / symmetries_ * stickers_ + colour, place).next());
      }
    }
  }
}

std::uint64_t SymmetricHash::operator()(const Place* places) const {
  Lanes sums{};
  const Lanes* terms = terms_.data();
  for (std::size_t piece = 0; piece < pieces_; ++piece, terms += stickers_) {
    const Lanes& term = terms[places[piece]];
    for (std::size_t i = 0; i < sums.vectors.size(); ++i) sums.vectors[i] += term.vectors[i];
  }
  std::uint64_t squares = 0;
  for (const Vector& vector : sums.vectors) {
    for (std::size_t lane = 0; lane < kLanesPerVector; ++lane)
      squares += std::uint64_t{vector[lane]} * vector[lane];
  }
  return (squares ^ squares >> 32) * 0x9E3779B97F4A7C15;
}

BallFilter::BallFilter(const Split& split, const detail::Context& context)
    : plan_(split.second), hash_(split) {
  fill(context);
  const double branching = branching_of(plan_.pruning);
  reach_ = radius_;
  for (auto steps = static_cast<double>(plan_.puzzle.moves.size());
       steps <= kMostWalkSteps && reach_ < radius_ + kMostWalkMoves; steps *= branching) {
    ++reach_;
  }
}

/// Searches backwards from the goal. The last layer is never stored, only entered in the filter.
void BallFilter::fill(const detail::Context& context) {
  const std::size_t pieces = plan_.puzzle.slots;
  std::vector<Permutation> moves;
  moves.reserve(plan_.puzzle.moves.size());
  for (const std::vector<Sticker>& move : plan_.puzzle.moves)
    moves.push_back(inverse_of(Permutation(move.begin(), move.end())));
  const double share =
      plan_.whole.states * kMostBallShare / static_cast<double>(hash_.symmetries());
  const std::size_t most =
      static_cast<std::size_t>(std::min(kMostBallChildren, share)) / moves.size() + 1;
  const std::size_t capacity = most + kBallParentsAtOnce * moves.size();
  const detail::Lease lease(context.memory,
                            detail::StateMap::bytes_for(1, capacity) +
                                capacity * (2 * pieces * sizeof(Place) + sizeof(detail::Word)));

  Places layer = plan_.puzzle.solved_places();
  std::vector<detail::Word> stored{hash_(layer.data())};
  detail::StateMap seen(1, capacity);
  seen.insert(stored.data(), 0);
  for (radius_ = 1;; ++radius_) {
    Places next;
    for_children(layer, pieces, moves, hash_,
                 [&](const Place* children, std::span<const detail::Word> hashes) {
                   context.throw_if_stopped();
                   seen.insert_all(hashes, 0, [&](const detail::Word* hash) {
                     stored.push_back(*hash);
                     const Place* child = children + (hash - hashes.data()) * pieces;
                     next.insert(next.end(), child, child + pieces);
                   });
                   return stored.size() <= most;
                 });
    if (stored.size() > most || next.empty()) break;
    layer = std::move(next);
  }

  const std::size_t entered = stored.size() + layer.size() / pieces * moves.size();
  filter_ = detail::BloomFilter(detail::shared_buffer<std::uint64_t>(
      context, entered / detail::BloomFilter::kHashesPerWord + 1));
  const auto enter = [&](const Place* /*children*/, std::span<const detail::Word> hashes) {
    context.throw_if_stopped();
    for (const detail::Word hash : hashes) filter_.prefetch(hash);
    for (const detail::Word hash : hashes) filter_.add_atomically(hash);
    return true;
  };
  enter(nullptr, stored);
  for_children(layer, pieces, moves, hash_, enter);
}

void BallFilter::list_steps(const Place* places, std::uint64_t moves, MovePruning::History history,
                            std::uint32_t left, std::vector<Step>& steps) const {
  const std::uint64_t hash = hash_(places);
  filter_.prefetch(hash);
  steps.push_back({hash, moves});
  if (left == 0) return;
  std::array<Place, kMostTwoPhaseStickers> child;
  for (const auto [move, next] : plan_.pruning.options(history)) {
    plan_.puzzle.move_pieces(places, move, child.data());
    list_steps(child.data(), moves << kBitsPerWalkMove | (move + 1), next, left - 1, steps);
  }
}

void BallFilter::walk_into(const Place* places, std::uint32_t most, std::vector<Step>& steps,
                           const Confirm& confirm) const {
  steps.clear();
  list_steps(places, 0, MovePruning::kNoMoves, std::max(most, radius_) - radius_, steps);
  for (Step step : steps) {
    if (!filter_.may_contain(step.hash)) continue;
    detail::Path moves;
    for (; step.moves != 0; step.moves >>= kBitsPerWalkMove)
      moves.insert(moves.begin(),
                   static_cast<detail::MoveId>(step.moves % (1U << kBitsPerWalkMove) - 1));
    Places hit(places, places + plan_.puzzle.slots);
    for (const detail::MoveId move : moves) plan_.puzzle.move_pieces(hit.data(), move, hit.data());
    if (confirm(hit.data(), moves)) return;
  }
}

}  // namespace strata::puzzles
