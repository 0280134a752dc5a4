// The marks that word processors and web pages put in place of ASCII ones.
#pragma once

#include <string>
#include <string_view>

namespace strata::puzzles {

class TypesetMarks {
 public:
  /// The marks in this name of a label or a move stand for themselves.
  void keep_those_in(std::string_view name);

  /// The text with plain minus signs, primes, quotes and spaces. It may lie in `storage`.
  std::string_view plain(std::string_view text, std::string& storage) const;

 private:
  /// A bit for each mark.
  unsigned kept_ = 0;
};

}  // namespace strata::puzzles
