// The search that a puzzle object keeps between calls. Threads take turns with it. It starts
// afresh when the keywords change, and after a call that was stopped.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "puzzles/api/state_arrays.hpp"
#include "strata/puzzles.hpp"
#include "tools/python/call.hpp"
#include "tools/python/keywords.hpp"

namespace strata::python {

class KeptSearch {
 public:
  /// Keeps references to both.
  KeptSearch(const LoadedPuzzle& puzzle, const puzzles::StateCodes& codes);
  ~KeptSearch();

  // A faulty case throws std::invalid_argument, and one that does not fit throws OutOfMemory.
  Answer solve(const std::string& text, const Keywords& keywords, const Call& call);
  void find_distances(const puzzles::CodeRows& states, std::span<std::int32_t> distances,
                      const Keywords& keywords, Call& call);

 private:
  struct Search;
  using Work = std::function<void(Search& search)>;

  void take_turn(const Keywords& keywords, const Call& call, const Work& work);

  const LoadedPuzzle& puzzle_;
  const puzzles::StateCodes& codes_;
  std::timed_mutex turn_;
  std::unique_ptr<Search> search_;
};

}  // namespace strata::python
