// A search of the whole space, by the tiled or the ranked method, in the place of the ball.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "engine/methods/plan.hpp"
#include "engine/plan/ball_strategy.hpp"

namespace strata::detail {

struct TableChoice {
  double nanoseconds() const;

  Plan plan;
  /// Empty to test the cases against each layer, and keep no table.
  std::optional<std::uint32_t> modulus;
  /// It is searched with no planes beside it.
  bool is_lean = false;
};

class TableStrategy final : public Strategy {
 public:
  explicit TableStrategy(BallStrategy& ball) : ball_(ball) {}

  /// Its `spent` is the rent that had been paid by its last search, if that kept no table.
  /// Throws OutOfMemory if it was asked for by name and does not fit.
  Quote quote(const Batch& batch, double rent) override;
  /// `budget` is the rent so far.
  void run(Batch& batch, double budget) override;

  /// The search that it last quoted.
  const std::optional<TableChoice>& choice() const { return choice_; }
  /// Null until it has built one.
  std::unique_ptr<DepthMap> take_table() { return std::move(table_); }

 private:
  std::optional<TableChoice> plan(const Batch& batch, std::optional<std::uint32_t> modulus,
                                  double room) const;
  std::optional<TableChoice> choose(const Batch& batch) const;
  /// Spends up to the rent on finding out how large the tiles are.
  bool is_sized(const Batch& batch, double rent);
  [[noreturn]] void refuse(const Batch& batch) const;

  BallStrategy& ball_;
  std::optional<TableChoice> choice_;
  std::unique_ptr<DepthMap> table_;
  /// A table with this many bits for each index has run out of memory.
  double too_many_bits_ = kEndless;
  bool has_scanned_ = false;
  double rent_at_scan_ = 0;
  double rent_for_sizing_ = 0;
};

}  // namespace strata::detail
