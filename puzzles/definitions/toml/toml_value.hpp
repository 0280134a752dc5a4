// Parsed TOML, with the line of every value. It keeps toml++ out of every file but one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace strata::puzzles {

struct TomlValue {
  struct Entry;
  using List = std::vector<TomlValue>;
  /// In the order of the file.
  using Table = std::vector<Entry>;

  std::variant<std::monostate, bool, std::int64_t, std::string, List, Table> content;
  std::size_t line = 0;
  std::size_t last_line = 0;

  template <class Kind>
  bool is() const {
    return std::holds_alternative<Kind>(content);
  }

  /// Throws LineFault, with `demand` as the cause, if the value is of another kind.
  template <class Kind>
  const Kind& as(std::string_view demand) const {
    if (!is<Kind>()) refuse(demand);
    return std::get<Kind>(content);
  }

  /// A table's value for this key, or null.
  const TomlValue* find(std::string_view key) const;

  /// Throws LineFault for the first of a table's keys that is not among these.
  void allow_only(std::initializer_list<std::string_view> keys, std::string_view advice) const;

  /// A slot as the user counts them, from 1, and as the model does, from 0.
  std::size_t as_slot(std::size_t slots) const;

  [[noreturn]] void refuse(std::string_view cause) const;
};

struct TomlValue::Entry {
  std::string key;
  TomlValue value;
};

/// The root table. Throws LineFault.
TomlValue parse_toml(std::string_view text);

}  // namespace strata::puzzles
