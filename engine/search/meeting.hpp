// A breadth-first search from one deep case, to meet the ball that all the cases share.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/methods/tiled/tiled_search.hpp"
#include "engine/search/open_case.hpp"

namespace strata::detail {

struct MeetingLimits {
  /// The search stops before a layer that would take it past this many states.
  double most_states = kEndless;
  std::uint64_t most_bytes = UINT64_MAX;
  /// The case's ball will be held for another round.
  bool is_kept = false;
  /// A layer that is so many times the last is looked up before it is stored, in case it meets.
  double growth_to_probe = kEndless;
};

/// Goes on from where the case's last search stopped, and adds the states that it expands to
/// `expanded`. Empty if it stops at the limits. The case must be outside the shared ball.
/// Throws OutOfMemory.
std::optional<CaseAnswer> meet(const Space& space, const BallMap& shared, const Question& question,
                               OpenCase& open, const MeetingLimits& limits, std::uint64_t& expanded,
                               const Context& context);

// Tiled searches from both ends of one case.
//
// They stop half way, before most tiles have been touched. They keep no depths, and give only the
// states in the middle of the shortest paths. Each half is then short enough for hashing.

/// It keeps its planes from case to case. For one thread at a time.
class TiledMeeting {
 public:
  /// The space has a `tiling_class`, and the case has the root's pieces. Throws OutOfMemory.
  CaseAnswer run(const Space& space, const Question& question, OpenCase& open,
                 const Context& context);
  void release();

 private:
  void start(const Space& space, std::array<const Word*, 2> ends, const Context& context);
  std::vector<Word> states_of_both(std::size_t width, const Context& context);

  std::uint64_t tiling_class_ = 0;
  Update update_ = Update::keeping_the_old;
  std::unique_ptr<Tiling> tiling_;
  /// From the start of the path, and from its end.
  std::array<std::optional<MemorySearch>, 2> searches_;
};

}  // namespace strata::detail
