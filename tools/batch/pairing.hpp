// Which line answers which case, when a line may be stray or an answer left out.
//
// Lines are paired with cases in order. Where one does not fit, the answers after it decide: the
// pairing shifts only if they fit after the shift, and not without it. So an answer that is merely
// wrong moves nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace strata::batch {

/// What a line has to do with a case, by rising weight. A path seldom fits by chance, as a distance
/// often does.
enum class Fit : std::uint8_t { wrong_distance, wrong_path, unknown, distance, path };

class PairingEvidence {
 public:
  virtual ~PairingEvidence() = default;

  virtual std::size_t cases() const = 0;
  virtual std::size_t lines() const = 0;
  /// No case and no line follows these.
  virtual bool is_whole() const = 0;

  virtual Fit fit(std::size_t its_case, std::size_t line) const = 0;
  /// The same for the likeliest pair, whose status is worth a search if it is not known to fit.
  virtual Fit tested_fit(std::size_t its_case, std::size_t line) const = 0;
  /// It is not even a wrong answer to look at, though it may be meant as one.
  virtual bool is_remark(std::size_t line) const = 0;
  /// `line` may be the one after the last.
  virtual std::uint64_t blanks_above(std::size_t line) const = 0;
  virtual bool needs_no_moves(std::size_t its_case) const = 0;
};

inline constexpr std::size_t kNoLine = SIZE_MAX;
/// The answer is a blank line: a path of no moves.
inline constexpr std::size_t kBlankLine = SIZE_MAX - 1;

/// For each case, its line or one of those two. A line that no case has is stray.
std::vector<std::size_t> pair_lines(const PairingEvidence& evidence);

}  // namespace strata::batch
