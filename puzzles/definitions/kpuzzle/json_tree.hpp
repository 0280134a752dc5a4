// JSON that keeps the order and the lines of its file, which nlohmann-json's own tree does not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace strata::puzzles {

/// All of it throws LineFault, and names a value by its path, such as `moves.U.EDGES`.
struct JsonValue {
  /// `other` is a truth value, or a number that `number` cannot hold, which `text` then spells.
  enum class Kind : std::uint8_t { other, null, number, text, list, object };

  /// Skips comments, and refuses a key that an object has twice.
  static std::unique_ptr<JsonValue> parse(std::string_view json);

  std::span<const JsonValue> as_list() const;
  std::span<const JsonValue> as_object() const;
  const std::string& as_text() const;
  unsigned as_number(std::size_t least, std::size_t most) const;
  /// A negative one counts back from `twists`.
  unsigned as_twist(unsigned twists) const;

  /// Null if the object has no such member.
  const JsonValue* find(std::string_view name) const;
  const JsonValue& at(std::string_view name) const;
  void allow_only(std::initializer_list<std::string_view> names) const;

  [[noreturn]] void refuse(std::string_view cause) const;

  /// Empty in a list.
  std::string key;
  std::string text;
  std::vector<JsonValue> children;
  /// Null at the top.
  const JsonValue* parent = nullptr;
  std::int64_t number = 0;
  std::uint32_t line = 1;
  Kind kind = Kind::other;
};

}  // namespace strata::puzzles
