#include "puzzles/solve/path_count.hpp"

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <gmpxx.h>

namespace strata::puzzles {
namespace {

class ExactTally final : public detail::PathTally {
 public:
  void step(std::uint32_t from, std::uint32_t to) override {
    if (to >= onward_.size()) onward_.resize(to + 1);
    onward_[to] += ways_[from];
  }
  void end_at(std::uint32_t node) override { total_ += ways_[node]; }
  void next_layer() override { ways_ = std::exchange(onward_, {}); }
  std::string total() const override { return total_.get_str(); }

 private:
  /// The number of paths to each node of the present layer, and of the next.
  std::vector<mpz_class> ways_{1};
  std::vector<mpz_class> onward_;
  mpz_class total_;
};

}  // namespace

std::unique_ptr<detail::PathTally> exact_tally() { return std::make_unique<ExactTally>(); }

}  // namespace strata::puzzles
