// The rank of a colour board with one hole: the hole's square, and then the mask's place among
// those with as many dark pieces, looked up in two halves.
#include <bit>

#include "engine/core/context.hpp"
#include "puzzles/encoding/indexings.hpp"

namespace strata::puzzles {
namespace {

/// Unranking starts from the high half of the last sampled rank, and scans on from there.
constexpr unsigned kRanksPerSample = 64;

class ColourRanking final : public detail::Ranking {
 public:
  ColourRanking(const ColourBoard& board, detail::Lease lease)
      : board_(board), lease_(std::move(lease)), low_bits_((board.mask_bits() + 1) / 2) {
    std::vector<std::vector<std::uint16_t>> lows_by_count(low_bits_ + 1);
    for (std::uint32_t low = 0; low < 1U << low_bits_; ++low) {
      auto& alike = lows_by_count[std::popcount(low)];
      low_ranks_.push_back(static_cast<std::uint16_t>(alike.size()));
      alike.push_back(static_cast<std::uint16_t>(low));
    }
    std::vector<std::uint32_t> firsts;
    for (const auto& alike : lows_by_count) {
      firsts.push_back(static_cast<std::uint32_t>(lows_.size()));
      lows_.insert(lows_.end(), alike.begin(), alike.end());
    }
    for (std::uint32_t high = 0; high < 1U << (board.mask_bits() - low_bits_); ++high) {
      const unsigned low_count = board.dark_pieces() - std::popcount(high);
      const bool possible = low_count <= low_bits_;
      highs_.push_back({masks_, possible ? firsts[low_count] : 0});
      if (possible) masks_ += static_cast<std::uint32_t>(lows_by_count[low_count].size());
      sampled_highs_.resize(detail::divide_up(masks_, kRanksPerSample),
                            static_cast<std::uint16_t>(high));
    }
    highs_.push_back({masks_, 0});
  }

  std::uint64_t size() const override { return std::uint64_t{masks_} * board_.placements(); }

  std::uint64_t index_of(const Word* state) const override {
    const auto position = board_.read(*state);
    return position ? ranker()(*position) : kNoIndex;
  }

  void state_at(std::uint64_t index, Word* state) const override {
    const Run run = run_of(index);
    *state = board_.write({run.hole, run.mask_at(index)});
  }

  void expand(const detail::Graph& /*graph*/, std::span<const std::uint64_t> ranks,
              Direction direction, std::vector<std::uint64_t>& out,
              std::span<std::uint32_t> ends) const override {
    out.resize(ranks.size() * board_.most_slides(direction));
    std::uint64_t* next = out.data();
    const Ranker ranker = this->ranker();
    Run run;
    for (std::size_t i = 0; i < ranks.size(); ++i) {
      // A dense layer comes in ascending order, so most ranks share the run of the one before.
      if (ranks[i] - run.first_index >= run.size) run = run_of(ranks[i]);
      const std::uint32_t mask = run.mask_at(ranks[i]);
      for (const ColourBoard::Slide& slide : board_.slides(direction, run.hole)) {
        const std::uint32_t swaps = slide.swaps;
        const std::uint32_t dark = mask & swaps;
        const std::uint32_t alike = static_cast<std::uint32_t>(dark == 0) | (dark == swaps ? 1 : 0);
        *next++ = ranker({slide.to, mask ^ (swaps & (alike - 1))});
      }
      ends[i] = static_cast<std::uint32_t>(next - out.data());
    }
    out.resize(next - out.data());
  }

 private:
  struct High {
    std::uint32_t first_rank;
    /// Where in `lows_` those that complete it begin.
    std::uint32_t first_low;
  };

  /// A copy of what ranking needs, which a loop can keep in registers.
  struct Ranker {
    const High* highs;
    const std::uint16_t* low_ranks;
    std::uint64_t masks;
    unsigned low_bits;

    std::uint64_t operator()(ColourBoard::Position position) const {
      return position.hole * masks + highs[position.mask >> low_bits].first_rank +
             low_ranks[position.mask & ((1U << low_bits) - 1)];
    }
  };

  /// The indices that share a hole and a high half.
  struct Run {
    std::uint64_t first_index = 0;
    std::uint32_t size = 0;
    std::uint32_t hole = 0;
    std::uint32_t high_bits = 0;
    const std::uint16_t* lows = nullptr;

    std::uint32_t mask_at(std::uint64_t index) const {
      return high_bits | lows[index - first_index];
    }
  };

  Ranker ranker() const { return {highs_.data(), low_ranks_.data(), masks_, low_bits_}; }

  Run run_of(std::uint64_t index) const {
    const auto rank = static_cast<std::uint32_t>(index % masks_);
    std::uint32_t high = sampled_highs_[rank / kRanksPerSample];
    while (highs_[high + 1].first_rank <= rank) ++high;
    const auto [first_rank, first_low] = highs_[high];
    return {index - rank + first_rank, highs_[high + 1].first_rank - first_rank,
            static_cast<std::uint32_t>(index / masks_), high << low_bits_, &lows_[first_low]};
  }

  ColourBoard board_;
  detail::Lease lease_;
  unsigned low_bits_;
  std::uint32_t masks_ = 0;
  std::vector<High> highs_;
  std::vector<std::uint16_t> low_ranks_;
  /// The low halves, by their number of dark pieces.
  std::vector<std::uint16_t> lows_;
  /// The high half of every so many ranks.
  std::vector<std::uint16_t> sampled_highs_;
};

}  // namespace

detail::Offer<detail::Ranking> offer_colour_ranking(const ColourBoard& board) {
  const std::uint64_t masks =
      binomial(static_cast<int>(board.mask_bits()), static_cast<int>(board.dark_pieces()));
  const std::uint64_t bytes =
      (std::uint64_t{16} << (board.mask_bits() + 1) / 2) + masks / kRanksPerSample * 2;
  const auto build = [board, bytes](const detail::Context& context) {
    return std::make_unique<ColourRanking>(board, detail::Lease(context.memory, bytes));
  };
  return {.build = build,
          .layout = "colour-ranks-1",
          .size = static_cast<double>(masks * board.placements()),
          .table_bytes = static_cast<double>(bytes)};
}

}  // namespace strata::puzzles
