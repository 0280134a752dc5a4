// Weighs the work that a batch has cost so far against a whole distance table.
//
// Nobody knows how deep the cases are, so this is ski rental: go on paying for small searches
// until they have cost a fair share of the table, and then buy the table.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/methods/hashed/ball.hpp"
#include "engine/methods/plan.hpp"
#include "engine/solve/answers.hpp"

namespace strata::detail {

/// The work that lies ahead.
struct Outlook {
  /// The undecided cases of this batch, and those like them that are expected later.
  double open_cases = 0;
  /// All the cases of this batch and those expected later.
  double all_cases = 0;
  /// The states that the next step of the hashed searches would expand.
  double next_step = 0;
  /// The states that the shared ball has yet to gain before it decides every case, at a guess.
  double rest_of_ball = 0;
  /// Nanoseconds on one core.
  double spent_on_ida = 0;
  bool wants_paths = false;
  bool is_last_batch = false;
  /// What a table could have.
  double room = 0;
};

struct TableChoice {
  Plan plan;
  /// Empty to test the cases against each layer, and keep no table.
  std::optional<std::uint32_t> modulus;
  /// It is searched with no planes beside it.
  bool is_lean = false;

  double nanoseconds() const;
};

class CostModel {
 public:
  CostModel(const Space& space, const Question& question);

  void charge(std::uint64_t expanded) { spent_ += each_ * static_cast<double>(expanded); }
  /// Nanoseconds on one core: what the hashed searches have cost once they expand so many more.
  double spent_after(double expanded) const { return spent_ + each_ * expanded; }
  /// Within a depth limit, half of a ball or more is its last layer, which is never expanded.
  double ball_cost(double states) const { return each_ * states / (question_.max_depth ? 2 : 1); }
  /// What it would cost to take so many cases to this depth by meeting searches, if they fit.
  double meeting_cost(const Ball& ball, double cases, std::uint32_t depth, double room) const;

  /// The quickest way to search the whole space, if one fits.
  std::optional<TableChoice> choose_table(const Outlook& outlook) const;
  /// The same, but only if it is time for it.
  std::optional<TableChoice> table_if_it_repays(const Ball& ball, const Outlook& outlook);
  /// For a method that was asked for by name. Throws OutOfMemory, saying what it needs.
  TableChoice insist_on_table(const Outlook& outlook, const MemoryBudget& memory) const;
  void note_table_failed(const TableChoice& choice);
  void note_scan();

  /// So much has been spent that trying to prove these cases impossible adds little.
  bool proofs_repay(std::size_t cases) const;
  double final_size_of(const Ball& ball) const;

 private:
  std::optional<TableChoice> plan_table(std::optional<std::uint32_t> modulus, double room) const;

  const Space& space_;
  Question question_;
  /// Nanoseconds on one core: for each state expanded, and in all.
  double each_;
  double spent_ = 0;
  /// The cost of the last table that was considered.
  double table_cost_ = 0;
  /// A table with this many bits has run out of memory.
  std::optional<double> too_many_bits_;
  bool has_scanned_ = false;
};

}  // namespace strata::detail
