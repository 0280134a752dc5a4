#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <gmpxx.h>

#include "puzzles/group/budget.hpp"
#include "puzzles/group/random.hpp"

namespace strata::puzzles {

/// The sums of some vectors whose entries each count modulo their own small number. It is kept as
/// a triangular basis, so that membership is one pass of elimination.
class Lattice {
 public:
  explicit Lattice(std::vector<int> moduli);
  /// The copy is unfinished if the budget runs out.
  Lattice(const Lattice& other, ProofBudget& budget);

  std::size_t dimensions() const { return moduli_.size(); }

  /// The vector's entries must be below their moduli, and are overwritten.
  void add(std::span<int> vector, ProofBudget& budget);

  /// The vector's entries must be below their moduli, and are overwritten.
  bool contains(std::span<int> vector) const;

  /// Subtracts the multiple of each row that leaves its column below the pivot.
  void reduce(std::span<int> vector) const;
  /// The least value above zero in this column, among members that are zero before it.
  int pivot(std::size_t column) const;

  /// The number of all vectors over the number in the lattice.
  mpz_class index() const;

  /// Fills `vector` with a uniform member.
  void draw(Random& random, std::span<int> vector) const;

 private:
  /// Works on the entries after `column` only.
  void add_multiple(std::span<int> to, std::span<const int> from, int times,
                    std::size_t column) const;

  std::vector<int> moduli_;
  /// Row i starts at column i. An empty row stands for the modulus there, followed by zeros.
  std::vector<std::vector<int>> rows_;
  detail::Lease lease_;
};

}  // namespace strata::puzzles
