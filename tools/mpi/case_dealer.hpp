// Shares a batch among the ranks. Rank 0 reads and writes as `strata solve` does, and deals the
// cases that need a search to each rank as it comes free, itself included. Each rank keeps its own
// searches and tables, and a case's answer does not depend on which rank finds it.
#pragma once

#include <cstddef>
#include <exception>
#include <utility>
#include <vector>

#include "tools/cli/run.hpp"
#include "tools/mpi/mpi_cluster.hpp"

namespace strata::cli {

/// What another rank threw.
struct RemoteFailure : std::exception {
  explicit RemoteFailure(Failure its_failure) : failure(std::move(its_failure)) {}
  Failure failure;
};

/// For rank 0, while all the others are in `serve_dealer`. Its destructor lets them go.
class CaseDealer {
 public:
  /// A state is `width` words.
  CaseDealer(MpiCluster& cluster, std::size_t width)
      : cluster_(cluster), width_(width), chunk_sizes_(cluster.size(), 1) {}
  CaseDealer(const CaseDealer&) = delete;
  CaseDealer& operator=(const CaseDealer&) = delete;
  ~CaseDealer();

  /// Does what `own.solve` would.
  void operator()(puzzles::CaseSolver& own, const puzzles::Cases& cases, double to_come,
                  puzzles::Answers& answers, const puzzles::EarlyAnswers& early);

 private:
  class Round;

  MpiCluster& cluster_;
  std::size_t width_;
  /// How many cases each rank gets at a time.
  std::vector<std::size_t> chunk_sizes_;
};

/// Solves what rank 0 sends, until it is let go. A failure goes back in place of the answers.
void serve_dealer(MpiCluster& cluster, puzzles::CaseSolver& solver);

}  // namespace strata::cli
