#include "puzzles/group/lattice.hpp"

#include <algorithm>
#include <utility>

namespace strata::puzzles {

Lattice::Lattice(std::vector<int> moduli) : moduli_(std::move(moduli)), rows_(moduli_.size()) {}

Lattice::Lattice(const Lattice& other, ProofBudget& budget) : Lattice(other.moduli_) {
  budget.charge(lease_, other.lease_.bytes());
  if (!budget.is_spent()) rows_ = other.rows_;
}

void Lattice::add(std::span<int> vector, ProofBudget& budget) {
  for (std::size_t column = 0; column < dimensions(); ++column) {
    if (vector[column] == 0) continue;
    std::vector<int>& row = rows_[column];
    if (row.empty()) {
      budget.charge(lease_, dimensions() * sizeof(int));
      row.resize(dimensions());
      row[column] = moduli_[column];
    }
    // Euclid's algorithm on whole rows leaves the greatest common divisor as the pivot.
    while (true) {
      budget.spend(2 * dimensions());
      add_multiple(vector, row, -(vector[column] / row[column]), column);
      vector[column] %= row[column];
      if (vector[column] == 0) break;
      std::ranges::swap_ranges(row, vector);
    }
  }
}

bool Lattice::contains(std::span<int> vector) const {
  reduce(vector);
  return std::ranges::all_of(vector, [](int entry) { return entry == 0; });
}

void Lattice::reduce(std::span<int> vector) const {
  for (std::size_t column = 0; column < dimensions(); ++column) {
    if (vector[column] < pivot(column)) continue;
    add_multiple(vector, rows_[column], -(vector[column] / pivot(column)), column);
    vector[column] %= pivot(column);
  }
}

mpz_class Lattice::index() const {
  mpz_class product = 1;
  for (std::size_t column = 0; column < dimensions(); ++column) product *= pivot(column);
  return product;
}

void Lattice::draw(Random& random, std::span<int> vector) const {
  std::ranges::fill(vector, 0);
  for (std::size_t column = 0; column < dimensions(); ++column) {
    if (rows_[column].empty()) continue;
    const auto times = static_cast<int>(random.below(moduli_[column] / pivot(column)));
    vector[column] = (vector[column] + times * pivot(column)) % moduli_[column];
    add_multiple(vector, rows_[column], times, column);
  }
}

int Lattice::pivot(std::size_t column) const {
  return rows_[column].empty() ? moduli_[column] : rows_[column][column];
}

void Lattice::add_multiple(std::span<int> to, std::span<const int> from, int times,
                           std::size_t column) const {
  for (std::size_t later = column + 1; later < dimensions(); ++later) {
    if (from[later] == 0) continue;
    const int sum = (to[later] + times * from[later]) % moduli_[later];
    to[later] = sum < 0 ? sum + moduli_[later] : sum;
  }
}

}  // namespace strata::puzzles
