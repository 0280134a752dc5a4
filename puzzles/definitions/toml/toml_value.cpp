#include "puzzles/definitions/toml/toml_value.hpp"

#include <algorithm>

#include <toml++/toml.h>

#include "puzzles/definitions/line_fault.hpp"
#include "puzzles/definitions/toml/toml_screen.hpp"
#include "puzzles/model/state_text.hpp"

namespace strata::puzzles {
namespace {

/// Recurses no deeper than `screen_toml` lets brackets nest.
TomlValue from_toml_node(const toml::node& node) {
  TomlValue value{.line = node.source().begin.line, .last_line = node.source().end.line};
  if (const auto* flag = node.as_boolean()) value.content = flag->get();
  if (const auto* number = node.as_integer()) value.content = number->get();
  if (const auto* text = node.as_string()) value.content = text->get();
  if (const auto* array = node.as_array()) {
    auto& list = value.content.emplace<TomlValue::List>();
    list.reserve(array->size());
    for (const toml::node& item : *array) list.push_back(from_toml_node(item));
  }
  if (const auto* table = node.as_table()) {
    auto& entries = value.content.emplace<TomlValue::Table>();
    for (const auto& [key, item] : *table) {
      entries.push_back({std::string(key.str()), from_toml_node(item)});
    }
    std::ranges::sort(entries, {}, [](const TomlValue::Entry& entry) { return entry.value.line; });
  }
  return value;
}

}  // namespace

const TomlValue* TomlValue::find(std::string_view key) const {
  for (const Entry& entry : std::get<Table>(content)) {
    if (entry.key == key) return &entry.value;
  }
  return nullptr;
}

void TomlValue::allow_only(std::initializer_list<std::string_view> keys,
                           std::string_view advice) const {
  for (const Entry& entry : std::get<Table>(content)) {
    if (std::ranges::find(keys, entry.key) == keys.end()) {
      throw LineFault(entry.value.line, "unknown key {}: {}", puzzles::quoted(entry.key), advice);
    }
  }
}

std::size_t TomlValue::as_slot(std::size_t slots) const {
  const auto number = as<std::int64_t>("a slot must be a number");
  if (number < 1 || number > static_cast<std::int64_t>(slots)) {
    throw LineFault(line, "there is no slot {}: the goal has slots 1 to {}", number, slots);
  }
  return static_cast<std::size_t>(number - 1);
}

void TomlValue::refuse(std::string_view cause) const { throw LineFault(line, "{}", cause); }

TomlValue parse_toml(std::string_view text) {
  try {
    return from_toml_node(toml::parse(screen_toml(text)));
  } catch (const toml::parse_error& error) {
    throw LineFault(std::max<std::size_t>(error.source().begin.line, 1), "{}", error.description());
  }
}

}  // namespace strata::puzzles
