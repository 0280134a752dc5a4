// Saved distance tables, looked at without their puzzle.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "strata/options.hpp"

namespace strata::puzzles {

struct TableInfo {
  std::string puzzle;
  std::uint64_t fingerprint = 0;
  std::uint64_t version = 0;
  std::string layout;
  std::uint64_t bytes = 0;
  Census census;
};

TableInfo read_table_info(const std::string& path);

/// Reads the whole table, and says what is wrong with it, if anything.
std::optional<std::string> find_table_damage(const std::string& path);

}  // namespace strata::puzzles
