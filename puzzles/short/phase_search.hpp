// Beam searches through a chain of subgroups, and the race that picks the chain.
#pragma once

#include <memory>
#include <vector>

#include "puzzles/encoding/lazy.hpp"
#include "puzzles/short/phase_guide.hpp"

namespace strata::puzzles {

/// How far some beams have got with a case.
struct PhaseProgress {
  detail::Path path;
  std::size_t phases_done = 0;
  bool is_solved = false;
  double nodes = 0;
  double nanoseconds = 0;
};

/// Guides that are quick to build: for the race, and for requests of little work.
inline constexpr GuideSize kSmallGuide{.tables = 24, .bytes = 2e5, .ball_states = 20'000};

/// A guide for each step of a chain. Keeps a reference to the puzzle. Threads may share one.
class PhaseSearch {
 public:
  PhaseSearch(const PointPuzzle& puzzle, std::vector<Phase> phases, GuideSize size);

  /// The best of a few chains and scores, by narrow beams on seeded states. Its guides are small.
  static std::unique_ptr<PhaseSearch> race(const PointPuzzle& puzzle,
                                           const detail::Context& context);

  const std::vector<Phase>& phases() const { return phases_; }

  struct Limits {
    std::size_t width = 1;
    std::uint32_t to_beat = detail::kOutside;
    /// It gives up after this much work, as time on one core.
    double nanoseconds = detail::kEndless;
    /// It waits longer for a better score, and tries a phase that stalls once more.
    bool is_patient = true;
  };

  /// Every state that finishes one phase starts the next, each at its own depth. Throws
  /// OutOfMemory.
  PhaseProgress run(const Places& places, const Limits& limits,
                    const detail::Context& context) const;

 private:
  const PointPuzzle& puzzle_;
  std::vector<Phase> phases_;
  GuideSize size_;
  std::uint32_t patience_;
  /// Each is built when a case first gets that far.
  std::vector<Lazy<std::unique_ptr<PhaseGuide>>> guides_;
};

}  // namespace strata::puzzles
