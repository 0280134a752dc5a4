// The built-in puzzles. Each is only a value of the model.
#pragma once

#include <span>
#include <string_view>

#include "puzzles/model/model.hpp"
#include "puzzles/model/moves.hpp"

namespace strata::puzzles {

struct Family {
  /// As `strata list` shows it: `knights`, `pancake:N`, `sliding:RxC`.
  std::string_view usage;
  std::string_view description;
  /// Takes what follows the colon.
  Model (*make)(std::string_view size, const MoveChoice& choice);
};

std::span<const Family> families();

/// Builds `knights`, `pancake:11` and so on. Throws InputError for any other name.
Model built_in(std::string_view name, const MoveChoice& choice = {});

}  // namespace strata::puzzles
