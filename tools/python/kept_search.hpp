// The Solver that a puzzle object keeps between calls. Threads take turns with it. It starts
// afresh when the keywords change, and after a call that was stopped.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <stop_token>
#include <vector>

#include "strata/puzzles.hpp"
#include "tools/python/call.hpp"
#include "tools/python/keywords.hpp"

namespace strata::python {

class KeptSearch : private Observer {
 public:
  ~KeptSearch() override;

  /// Every turn is for the same puzzle.
  void take_turn(const LoadedPuzzle& puzzle, const Keywords& keywords, Call& call,
                 const std::function<void(Solver& solver)>& work);

  /// The pattern tables that the search has finished, if its keywords ask it to measure.
  std::vector<TableReport> tables();

 private:
  void on_table(const TableReport& table) override;

  std::mutex tables_mutex_;
  std::vector<TableReport> tables_;
  std::timed_mutex turn_;
  /// The call whose turn it is.
  Call* call_ = nullptr;
  Keywords keywords_;
  unsigned threads_ = 0;
  std::stop_source stop_;
  std::unique_ptr<Solver> solver_;
};

}  // namespace strata::python
