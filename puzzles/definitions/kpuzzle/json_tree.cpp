#include "puzzles/definitions/kpuzzle/json_tree.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>
#include <utility>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/text/utf8.hpp"

namespace strata::puzzles {
namespace {

class JsonTreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  using Kind = JsonValue::Kind;

  explicit JsonTreeBuilder(std::string_view json) : json_(json), stream_(std::string(json)) {}

  JsonValue build() && {
    nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json, true, true);
    return std::move(open_.front().children.front());
  }

  bool null() override { return add({.kind = Kind::null}); }
  bool boolean(bool /*value*/) override { return add({}); }
  bool binary(binary_t& /*value*/) override { return add({}); }
  bool number_integer(number_integer_t value) override {
    return add({.number = value, .kind = Kind::number});
  }
  bool number_float(number_float_t value, const string_t& text) override {
    const bool is_whole = std::abs(value) < 0x1p63 && value == std::floor(value);
    return is_whole ? number_integer(static_cast<number_integer_t>(value)) : add({.text = text});
  }
  bool number_unsigned(number_unsigned_t value) override {
    return value <= INT64_MAX ? number_integer(static_cast<number_integer_t>(value))
                              : add({.text = std::to_string(value)});
  }
  bool string(string_t& value) override { return add({.text = value, .kind = Kind::text}); }
  bool key(string_t& value) override {
    key_ = value;
    return true;
  }
  bool start_array(std::size_t /*size*/) override { return open(Kind::list); }
  bool start_object(std::size_t /*size*/) override { return open(Kind::object); }
  bool end_array() override { return close(); }
  bool end_object() override { return close(); }

  bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // The library's message has its own line first, and may end in the file's raw bytes.
    std::string_view cause = error.what();
    cause = cause.substr(0, cause.find("; last read"));
    const std::size_t dash = cause.find(" - ");
    throw LineFault(
        line(), "this is not JSON: {}",
        dash == std::string_view::npos ? "a number is too large" : cause.substr(dash + 3));
  }

 private:
  /// The parser reads one character past a number, so the last one read is not counted.
  std::uint32_t line() {
    const auto read =
        static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    for (; counted_ + 1 < read; ++counted_) line_ += json_[counted_] == '\n' ? 1 : 0;
    return line_;
  }

  JsonValue placed(JsonValue value) {
    value.key = std::exchange(key_, {});
    value.line = line();
    return value;
  }

  bool add(JsonValue value) {
    open_.back().children.push_back(placed(std::move(value)));
    return true;
  }

  bool open(Kind kind) {
    constexpr std::size_t kDeepest = 100;
    if (open_.size() > kDeepest)
      throw LineFault(line(), "brackets nest more than {} deep", kDeepest);
    open_.push_back(placed({.kind = kind}));
    return true;
  }

  bool close() {
    open_[open_.size() - 2].children.push_back(std::move(open_.back()));
    open_.pop_back();
    return true;
  }

  std::string_view json_;
  std::istringstream stream_;
  /// The first holds only the whole.
  std::vector<JsonValue> open_{1};
  std::string key_;
  std::size_t counted_ = 0;
  std::uint32_t line_ = 1;
};

void link_children(JsonValue& value) {
  std::set<std::string_view> keys;
  for (JsonValue& child : value.children) {
    child.parent = &value;
    if (value.kind == JsonValue::Kind::object && !keys.insert(child.key).second) {
      child.refuse("appears twice");
    }
    link_children(child);
  }
}

std::string json_path(const JsonValue& value) {
  const JsonValue& parent = *value.parent;
  const std::string above = parent.parent != nullptr ? json_path(parent) : "";
  if (parent.kind == JsonValue::Kind::list) {
    return fmt::format("{}[{}]", above, &value - parent.children.data());
  }
  const bool is_plain = !value.key.empty() && value.key.size() < 40 && is_printable_utf8(value.key);
  return above + (above.empty() ? "" : ".") + (is_plain ? value.key : quoted(value.key));
}

}  // namespace

std::unique_ptr<JsonValue> JsonValue::parse(std::string_view json) {
  auto whole = std::make_unique<JsonValue>(JsonTreeBuilder(json).build());
  link_children(*whole);
  return whole;
}

std::span<const JsonValue> JsonValue::as_list() const {
  if (kind != Kind::list) refuse("must be a list, in [ ]");
  return children;
}

std::span<const JsonValue> JsonValue::as_object() const {
  if (kind != Kind::object) refuse("must be an object, in { }");
  return children;
}

const std::string& JsonValue::as_text() const {
  if (kind != Kind::text) refuse("must be text in quotes");
  return text;
}

unsigned JsonValue::as_number(std::size_t least, std::size_t most) const {
  if (kind != Kind::number || std::cmp_less(number, least) || std::cmp_greater(number, most)) {
    refuse(fmt::format("must be a whole number from {} to {}", least, most));
  }
  return static_cast<unsigned>(number);
}

unsigned JsonValue::as_twist(unsigned twists) const {
  const std::int64_t most = twists - 1;
  if (kind != Kind::number || number < -most || number > most) {
    refuse(fmt::format("must be a whole number from {} to {}", -most, most));
  }
  return static_cast<unsigned>(number < 0 ? number + twists : number);
}

const JsonValue* JsonValue::find(std::string_view name) const {
  const std::span members = as_object();
  const auto found = std::ranges::find(members, name, &JsonValue::key);
  return found != members.end() ? &*found : nullptr;
}

const JsonValue& JsonValue::at(std::string_view name) const {
  const JsonValue* member = find(name);
  if (member == nullptr) refuse(fmt::format("has no \"{}\"", name));
  return *member;
}

void JsonValue::allow_only(std::initializer_list<std::string_view> names) const {
  for (const JsonValue& member : as_object()) {
    if (std::ranges::find(names, member.key) != names.end()) continue;
    member.refuse(fmt::format("is unknown: the keys here are {}",
                              fmt::join(names.begin(), names.end(), ", ")));
  }
}

void JsonValue::refuse(std::string_view cause) const {
  throw LineFault(line, "{} {}", parent != nullptr ? json_path(*this) : "the definition", cause);
}

}  // namespace strata::puzzles
