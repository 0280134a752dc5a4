#include <algorithm>
#include <array>

#include "engine/core/dispatch.hpp"
#include "puzzles/bounds/twisty/ball/ball_view.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "puzzles/bounds/twisty/ball/ball_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace strata::puzzles::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using HashTag = hn::CappedTag<std::uint32_t, kBallSymmetries>;
constexpr std::size_t kHashLanes = hn::MaxLanes(HashTag());
constexpr std::size_t kHashVectors = kBallSymmetries / kHashLanes;

struct StateHashes {
  std::uint32_t least;
  std::uint32_t greatest;
  AxisHashes axes;
};

/// Calls `add(term)` for each piece. Four at a time, since the loop costs as much as its body.
template <class Term, class Add>
HWY_INLINE void for_each_term(const PieceTerms<Term>& terms, const Place* places, Add add) {
  const Term* of_piece = terms.terms.data();
  const std::size_t step = terms.places;
  const Place* place = places + terms.first;
  std::size_t left = terms.pieces;
  for (; left >= 4; left -= 4, place += 4, of_piece += 4 * step) {
    STRATA_UNROLLED (i, 4) add(of_piece[i * step + place[i]]);
  }
  for (; left > 0; --left, of_piece += step) add(of_piece[*place++]);
}

HWY_INLINE StateHashes hash_state(const BallView& view, const Place* places) {
  const HashTag d;
  hn::Vec<HashTag> sums[kHashVectors];
  STRATA_UNROLLED (v, kHashVectors)
    sums[v] = hn::Iota(d, static_cast<std::uint32_t>(v * kHashLanes));
  for_each_term(view.tile_terms, places, [&](const ImageHashes& term) HWY_ATTR {
    STRATA_UNROLLED (v, kHashVectors) {
      sums[v] = hn::Add(sums[v], hn::Load(d, term.data() + v * kHashLanes));
    }
  });
  auto least = sums[0];
  auto greatest = sums[0];
  STRATA_UNROLLED (v, kHashVectors) {
    least = hn::Min(least, sums[v]);
    greatest = hn::Max(greatest, sums[v]);
  }
  AxisHashes axes{};
  for_each_term(view.axis_terms, places, [&](const AxisHashes& term) HWY_ATTR {
    axes = {axes[0] + term[0], axes[1] + term[1]};
  });
  return {hn::GetLane(hn::MinOfLanes(d, least)), hn::GetLane(hn::MaxOfLanes(d, greatest)), axes};
}

void probe_ball(const BallView& view, BallLayout layout, const ChosenStates& states,
                std::uint8_t* outside) {
  constexpr std::size_t kStatesAtOnce = 128;
  std::array<StateHashes, kStatesAtOnce> hashes;
  std::array<std::size_t, kStatesAtOnce> bits;
  std::span<const std::uint32_t> fetched;
  const auto read_fetched = [&] {
    for (std::size_t i = 0; i < fetched.size(); ++i) {
      outside[fetched[i]] = ~layout.tiles[bits[i] / 8] >> bits[i] % 8 & 1;
    }
  };
  const auto add_axis = [&](const BallAxis& axis, std::size_t which, std::size_t step) {
    const Coordinate::Value* images = axis.images.data();
    const std::size_t size = axis.coordinate.size();
    for (std::size_t i = 0; size > 1 && i < fetched.size(); ++i) {
      bits[i] +=
          step *
          images[lane_of(hashes[i].least) * size + axis.coordinate.find(hashes[i].axes[which])];
    }
  };
  for (std::span rest = states.numbers; !rest.empty(); rest = rest.subspan(fetched.size())) {
    const std::span numbers = rest.first(std::min(rest.size(), kStatesAtOnce));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      hashes[i] = hash_state(view, states.places + numbers[i] * states.slots);
      // The ball's lines and page tables keep pushing the pilots out of the cache.
      __builtin_prefetch(&pilot_of(tile_key(hashes[i].least, hashes[i].greatest), layout.pilots));
    }
    read_fetched();
    fetched = numbers;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const std::uint8_t* tile = layout.tile(tile_key(hashes[i].least, hashes[i].greatest));
      bits[i] = static_cast<std::size_t>(tile - layout.tiles) * 8;
    }
    add_axis(view.ball->rows(), 0, layout.columns);
    add_axis(view.ball->columns(), 1, 1);
    // A prefetch waits for its page to be found. In a loop of their own, many wait together.
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      __builtin_prefetch(layout.tiles + bits[i] / 8, 0, 0);
    }
  }
  read_fetched();
}

}  // namespace
}  // namespace strata::puzzles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strata::puzzles {
BallKernel ball_kernel() { return STRATA_DISPATCH(probe_ball); }
}  // namespace strata::puzzles
#endif
