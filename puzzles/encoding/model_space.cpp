#include "puzzles/encoding/model_space.hpp"

#include <cmath>

#include "puzzles/encoding/indexings.hpp"
#include "puzzles/encoding/pieces/piece_space.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles {
namespace {

constexpr const char* kTooManyMatches = "its goals have too many matches to start from";

}  // namespace

ModelSpace::ModelSpace(const Model& model, State root, Direction outward,
                       detail::MemoryBudget* memory, detail::Stop stop, SpaceNeeds needs)
    : model_(model),
      codec_(model),
      graph_(model, codec_, root),
      root_state_(std::move(root)),
      root_(codec_.pack(root_state_)),
      outward_(outward),
      memory_(memory),
      stop_(std::move(stop)),
      needs_(std::move(needs)) {
  // The process's own share of the budget covers any ordinary puzzle.
  constexpr std::uint64_t kOrdinaryBytes = 2 << 20;
  constexpr std::uint64_t kBytesForEachMove = 512;  // its two compiled forms
  const std::uint64_t bytes = model.moves.size() * kBytesForEachMove;
  if (memory != nullptr && bytes > kOrdinaryBytes) moves_ = {*memory, bytes};
  if (!model.goals.empty()) goals_.emplace(model, codec_, memory);
  if (goals_ && needs_.lists_seeds) goals_->list();
}

const PieceSpace* ModelSpace::pieces() const {
  if (!needs_.seeks_pieces || goals_ ||
      (needs_.layout && !PieceSpace::has_layout(*needs_.layout))) {
    return nullptr;
  }
  return pieces_.get([&] { return PieceSpace::of(*this); }).get();
}

detail::Offer<detail::Ranking> ModelSpace::ranking() const {
  if (seeds().empty()) return {.refusal = kTooManyMatches};
  return ranking_.get([&] {
    const auto board = ColourBoard::of(model_, root_state_);
    auto own =
        board && board->holes() == 1 ? offer_colour_ranking(*board) : offer_model_ranking(*this);
    if (pieces() == nullptr) return own;
    // Stickers of a few colours can have fewer arrangements than their pieces.
    auto offer = pieces()->ranking();
    return offer.build && (!own.build || offer.size < own.size) ? offer : own;
  });
}

std::optional<detail::Offer<detail::Tiling>> ModelSpace::offer_tiles(double nanoseconds) const {
  if (seeds().empty()) return detail::Offer<detail::Tiling>{.refusal = kTooManyMatches};
  if (pieces() != nullptr) {
    if (!pieces()->space().sizes_tiles_within(nanoseconds)) return std::nullopt;
    if (pieces()->space().tiling().build) return pieces()->tiling();
  }
  if (only_twists(model_)) return offer_twist_tiling(*this);
  if (const auto board = ColourBoard::of(model_, root_state_))
    return offer_mask_tiling(*this, *board);
  return offer_lane_tiling(*this, nanoseconds);
}

detail::Offer<detail::Tiling> ModelSpace::tiling() const {
  return tiling_.get([&] { return offer_tiles(HUGE_VAL).value(); });
}

bool ModelSpace::sizes_tiles_within(double nanoseconds) const {
  if (tiling_.is_made()) return true;
  const auto offer = offer_tiles(nanoseconds);
  if (offer) tiling_.get([&] { return *offer; });
  return offer.has_value();
}

const Reachability* ModelSpace::reachability(Effort effort) const {
  const auto prove = [&](Effort with, detail::MemoryBudget* memory) {
    return goals_ ? goals_->reachability(with, memory, stop_)
                  : Reachability::of(model_, root_state_, with, memory, stop_);
  };
  // A quick proof is too short to take much memory.
  const Reachability* quick = quick_.get([&] { return prove(Effort::quick, nullptr); }).get();
  if (effort == Effort::quick || (quick != nullptr && quick->is_exact())) return quick;
  return thorough_.get([&] { return prove(effort, memory_); }).get();
}

std::optional<mpz_class> ModelSpace::count(Effort effort) const {
  if (auto states = pieces() != nullptr ? pieces()->space().count(effort) : std::nullopt)
    return states;
  const Reachability* proof = reachability(effort);
  return proof != nullptr ? proof->count() : std::nullopt;
}

std::optional<double> ModelSpace::reachable() const {
  return reachable_.get([&]() -> std::optional<double> {
    const std::optional<mpz_class> states = count(Effort::quick);
    if (!states) return std::nullopt;
    constexpr std::size_t kMostBits = 900;  // leaves a double room for the sums made with it
    return mpz_sizeinbase(states->get_mpz_t(), 2) > kMostBits ? 0x1p900 : states->get_d();
  });
}

bool ModelSpace::excludes(const Word* state) const {
  if (pieces() != nullptr) {
    const Word* key = pieces()->pieces_of(state);
    if (key == nullptr || pieces()->space().excludes(key)) return true;
    const Reachability* proof = pieces()->space().reachability(Effort::thorough);
    if (proof != nullptr && proof->is_exact()) return false;
  }
  const State cells = codec_.unpack(state);
  if (count_labels(model_, cells) != count_labels(model_, root_state_)) return true;
  const Reachability* proof = reachability(Effort::thorough);
  return proof != nullptr && proof->excludes(cells);
}

}  // namespace strata::puzzles
