#include "puzzles/notation/state_grammar.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "puzzles/notation/characters.hpp"
#include "puzzles/text/number.hpp"

namespace strata::puzzles {
namespace {

constexpr const char* kCyclesFault =
    "brackets side by side are cycles, which are not read: write the labels slot by slot";

/// Each step returns its fault, or null.
class StateMarkReader {
 public:
  StateMarkReader(std::string_view text, const ByteRoles& roles, std::vector<RowBreak>& breaks)
      : text_(text), roles_(roles), breaks_(breaks) {}

  const char* read() {
    // Only the first label after a mark can tell anything new.
    bool follows_mark = true;
    for (at_ = 0; at_ < text_.size(); ++at_) {
      const ByteRole role = role_at(at_);
      if (role == ByteRole::gap || (role == ByteRole::label && !follows_mark)) continue;
      follows_mark = role == ByteRole::mark;
      if (const char* fault = follows_mark ? read_mark(text_[at_]) : start_labels()) return fault;
    }
    if (in_quotes_[0] || in_quotes_[1]) return "a quote is not closed";
    const bool opens_list = !is_empty_ && (depth_ < label_depth_ || are_labels_quoted_);
    return depth_ == 0 || opens_list ? nullptr : "a bracket is not closed";
  }

 private:
  static constexpr std::size_t kDeepest = 16;

  /// Before the start and past the end there are gaps.
  ByteRole role_at(std::size_t at) const {
    return at < text_.size() ? roles_[static_cast<unsigned char>(text_[at])] : ByteRole::gap;
  }

  void add_break(RowBreak::Kind kind) { pending_ = std::max(pending_, kind); }

  const char* start_labels() {
    if (has_closed_list_) return "a closing bracket has no opening one";
    if (has_empty_row_) return "'//' leaves a row empty";
    if (has_labels_ && depth_ != label_depth_) return "inner brackets must hold whole rows or sets";
    if (has_labels_ && pending_ != RowBreak::Kind::none) breaks_.push_back({pending_, at_});
    pending_ = RowBreak::Kind::none;
    has_labels_ = true;
    is_empty_ = false;
    label_depth_ = depth_;
    are_labels_quoted_ = in_quotes_[0] || in_quotes_[1];
    return nullptr;
  }

  const char* read_mark(char mark) {
    if (is_one_of(mark, kOpeningBrackets)) return open(mark);
    if (is_one_of(mark, kClosingBrackets)) return close(mark);
    if (mark == '"' || mark == '\'') return quote(mark);
    has_empty_row_ |= text_.substr(at_).starts_with("//");
    if (mark != ';' || depth_ > 0) {
      add_break(mark == '|' || mark == ';' ? RowBreak::Kind::bar : RowBreak::Kind::slash);
    }
    return nullptr;
  }

  const char* quote(char mark) {
    bool& is_inside = in_quotes_[mark == '"' ? 0 : 1];
    is_inside = !is_inside;
    if (role_at(is_inside ? at_ - 1 : at_ + 1) != ByteRole::label) return nullptr;
    return "quotes come in pairs, round whole labels";
  }

  const char* open(char mark) {
    if (depth_ == kDeepest) return "brackets nest more than 16 deep";
    if (mark == '(' && at_ > 0) {
      const std::size_t before = depth_ > 0 ? at_ - 1 : text_.find_last_not_of(' ', at_ - 1);
      if (role_at(before) == ByteRole::mark && text_[before] == ')') return kCyclesFault;
    }
    add_break(depth_ > 0 ? RowBreak::Kind::inner_bracket : RowBreak::Kind::outer_bracket);
    closers_[depth_++] = closing_bracket(mark);
    is_empty_ = true;
    return nullptr;
  }

  const char* close(char mark) {
    if (is_empty_) return "a pair of brackets holds no label";
    if (depth_ > 0) return closers_[--depth_] == mark ? nullptr : "two brackets do not match";
    has_closed_list_ = true;
    return label_depth_ > 0 || are_labels_quoted_ ? nullptr
                                                  : "a closing bracket has no opening one";
  }

  std::string_view text_;
  const ByteRoles& roles_;
  std::vector<RowBreak>& breaks_;
  std::size_t at_ = 0;
  std::array<char, kDeepest> closers_{};
  std::size_t depth_ = 0;
  std::size_t label_depth_ = 0;
  /// Double and single ones.
  std::array<bool, 2> in_quotes_{};
  RowBreak::Kind pending_ = RowBreak::Kind::none;
  bool has_labels_ = false;
  bool are_labels_quoted_ = false;
  /// No label has come since the last opening bracket.
  bool is_empty_ = false;
  bool has_empty_row_ = false;
  bool has_closed_list_ = false;
};

bool are_rows_even(std::span<const RowBreak> breaks, std::size_t labels) {
  const std::size_t columns = breaks.front().labels_before;
  for (std::size_t row = 0; row < breaks.size(); ++row) {
    if (breaks[row].labels_before != (row + 1) * columns) return false;
  }
  return labels == (breaks.size() + 1) * columns;
}

/// Such as `3+2+3`.
std::string row_lengths(std::span<const RowBreak> breaks, std::size_t labels) {
  constexpr std::size_t kMostShown = 16;
  std::string lengths;
  std::size_t before = 0;
  for (const RowBreak& each : breaks.first(std::min(breaks.size(), kMostShown))) {
    lengths += fmt::format("{}+", each.labels_before - std::exchange(before, each.labels_before));
  }
  return lengths + (breaks.size() > kMostShown ? "..." : std::to_string(labels - before));
}

std::optional<std::string> check_board_rows(const Grid& grid, std::size_t labels,
                                            std::span<const RowBreak> breaks) {
  const bool is_even = are_rows_even(breaks, labels);
  const std::size_t columns = breaks.front().labels_before;
  if (is_even && breaks.size() + 1 == grid.rows && columns == grid.columns) return std::nullopt;
  return fmt::format("expected a {}x{} board, found {}", grid.rows, grid.columns,
                     is_even ? fmt::format("{}x{}", breaks.size() + 1, columns)
                             : fmt::format("rows of {} labels", row_lengths(breaks, labels)));
}

std::optional<std::string> check_set_ends(const Model& model, std::size_t labels,
                                          std::span<const RowBreak> breaks) {
  const auto ends_set = [&](const RowBreak& each) {
    return std::ranges::binary_search(model.sets, each.labels_before, {}, &PieceSet::first_slot);
  };
  if (std::ranges::all_of(breaks, ends_set)) return std::nullopt;
  std::vector<RowBreak> own;
  for (const PieceSet& set : std::span(model.sets).subspan(1)) {
    own.push_back({.labels_before = set.first_slot});
  }
  return fmt::format("expected sets of {} labels, found {}", row_lengths(own, model.slots()),
                     row_lengths(breaks, labels));
}

}  // namespace

std::optional<std::string> read_state_marks(std::string_view text, const ByteRoles& roles,
                                            std::vector<RowBreak>& breaks) {
  breaks.clear();
  const char* fault = StateMarkReader(text, roles, breaks).read();
  return fault != nullptr ? std::optional<std::string>(fault) : std::nullopt;
}

std::optional<std::string> check_row_breaks(const Model& model, const std::optional<Grid>& sheet,
                                            std::size_t labels, std::vector<RowBreak>& breaks) {
  if (breaks.size() + 1 == labels) {
    std::erase_if(breaks, [](const RowBreak& each) { return each.kind == RowBreak::Kind::bar; });
  }
  if (breaks.empty()) return std::nullopt;
  if (const std::optional<Grid>& grid = model.grid ? model.grid : sheet) {
    return check_board_rows(*grid, labels, breaks);
  }
  if (model.sets.size() > 1) return check_set_ends(model, labels, breaks);
  // With no shape to go by, brackets are rows only if they make a matrix. Others may be cycles.
  const RowBreak::Kind kind = std::ranges::max(breaks, {}, &RowBreak::kind).kind;
  if (kind == RowBreak::Kind::outer_bracket) return kCyclesFault;
  if (kind != RowBreak::Kind::inner_bracket || are_rows_even(breaks, labels)) return std::nullopt;
  return fmt::format("inner brackets must be rows of one length, not {}",
                     row_lengths(breaks, labels));
}

std::optional<std::string> whole_decimal(std::string_view word) {
  const std::string_view sign = word.substr(0, word.find_first_of("+-") == 0 ? 1 : 0);
  word.remove_prefix(sign.size());
  const std::string_view whole = take_while(word, is_ascii_digit);
  const bool has_exponent = word.starts_with("e+") || word.starts_with("E+");
  if (whole.empty() || !(has_exponent || take_one_of(word, "."))) return std::nullopt;
  std::string digits = std::string(whole).append(take_while(word, is_ascii_digit));
  std::size_t point = whole.size();
  if (take_one_of(word, "eE")) {
    take_one_of(word, "+");
    const std::optional exponent = parse_integer<std::uint8_t>(std::exchange(word, {}));
    if (!exponent) return std::nullopt;
    point += *exponent;
  }
  if (!word.empty() || digits.find_first_not_of('0', point) != std::string::npos) {
    return std::nullopt;
  }
  digits.resize(point, '0');
  return std::string(sign) + digits.substr(std::min(digits.find_first_not_of('0'), point - 1));
}

}  // namespace strata::puzzles
