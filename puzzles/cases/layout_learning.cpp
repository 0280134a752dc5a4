#include <algorithm>

#include "puzzles/cases/record_layout.hpp"

namespace strata::puzzles {
namespace {

using FreeText = RecordLayout::FreeText;

/// A whole row of five in which any square could be left blank: `01101`, or `0,1,1,0,1`.
bool could_hold_blank(const CaseLanguage& language, std::string_view row) {
  const std::size_t columns = language.model.grid->columns;
  if (language.tally(row).labels != columns) return false;
  const std::size_t step = language.parser.find_cell(row.substr(1, 1), 0) ? 1 : 2;
  const std::size_t length = (columns - 1) * step + 1;
  for (std::size_t at = 1; step == 2 && at < length; at += 2) {
    if (row[at] != row[1] || row.find_first_of(",;\t ", at) != at) return false;
  }
  return language.tally(row.substr(0, length)).labels == columns &&
         language.parser.find_cell(row.substr(0, 1), 0) && is_blank(row.substr(length));
}

/// The texts of the record's labels. If a hole may be blank, a row that has one is replaced by a
/// whole row.
struct LabelTexts {
  LabelTexts(const CaseLanguage& language, const Record& record) : texts(record.label_texts) {
    const Model& model = language.model;
    if (language.syntax.shape != CaseShape::board || record.kind != Record::Kind::state ||
        texts.size() == 1 || language.goal_counts[*model.hole] != 1) {
      return;
    }
    const auto is_short = [&](auto row) {
      return language.tally(row).labels < model.grid->columns;
    };
    std::ranges::replace_if(texts, is_short, is_short(texts[0]) ? texts[1] : texts[0]);
    allow_blanks =
        std::ranges::all_of(texts, [&](auto row) { return could_hold_blank(language, row); });
    if (!allow_blanks) texts = record.label_texts;
  }

  std::vector<std::string_view> texts;
  bool allow_blanks = false;
};

/// Goes through a record's text from left to right.
class LayoutBuilder {
 public:
  LayoutBuilder(const CaseLanguage& language, const char* begin)
      : language_(language), at_(begin) {}

  void add_fixed_up_to(const char* end) { layout.text.append(std::exchange(at_, end), end); }

  void add_free(std::string_view text, FreeText kind) {
    add_fixed_up_to(text.begin());
    layout.parts.push_back({layout.text.size() - bytes_in_parts_, kind});
    bytes_in_parts_ = layout.text.size();
    at_ = text.end();
  }

  void add_labels(std::string_view text, std::string_view stand_in, bool starts_side) {
    add_fixed_up_to(text.begin());
    if (starts_side) layout.sides.push_back({layout.sides.empty() ? 0 : layout.text.size()});
    for (const char byte : stand_in) {
      const std::optional<Cell> cell = language_.parser.find_cell({&byte, 1}, 0);
      if (cell && cell->label == language_.model.hole && byte != '.') hole_aliases = byte;
      layout.text += cell ? '\0' : byte;
    }
    at_ = text.end();
  }

  RecordLayout layout;
  std::string hole_aliases;

 private:
  const CaseLanguage& language_;
  const char* at_;
  std::size_t bytes_in_parts_ = 0;
};

/// Whether other records can be laid out as this one is.
bool is_regular(const Record& record, std::string_view text) {
  const bool is_pair = record.kind == Record::Kind::pair;
  const auto has_twist = [](Cell cell) { return cell.twist != 0; };
  if (record.label_texts.size() < (is_pair ? 2U : 1U)) return false;
  if (text.find('\0') != std::string_view::npos) return false;
  if (text.front() == '\n' && text.back() == '\r') return false;
  return std::ranges::none_of(record.start, has_twist) &&
         (!is_pair || std::ranges::none_of(record.end, has_twist));
}

/// False if a side's labels cannot be read straight from their places.
bool place_labels(const Model& model, const std::string& hole_aliases, CountedPieces loosely,
                  RecordLayout& layout) {
  for (RecordLayout::Side& side : layout.sides) {
    const std::size_t end =
        &side == &layout.sides.back() ? layout.text.size() : layout.sides[1].offset;
    const std::string_view bytes = std::string_view(layout.text).substr(0, end).substr(side.offset);
    if (!side.labels[0].set(model, bytes, hole_aliases, CountedPieces::all) ||
        !side.labels[1].set(model, bytes, hole_aliases, loosely)) {
      return false;
    }
  }
  return true;
}

void allow_missing_holes(RecordLayout& layout) {
  auto& bytes = layout.bytes_after_holes.emplace();
  for (std::size_t at = 0; at + 1 < layout.text.size(); ++at) {
    // A space in a label's place is a hole already.
    if (layout.text[at] == '\0' && layout.text[at + 1] != ' ') bytes[at] = layout.text[at + 1];
  }
}

}  // namespace

std::optional<RecordLayout> learn_layout(const CaseLanguage& language, const Record& record,
                                         std::string_view text, bool blanks_end_pairs) {
  const auto is_slot_by_slot = [&](auto labels) { return language.parser.is_slot_by_slot(labels); };
  if (!is_regular(record, text) || !std::ranges::all_of(record.label_texts, is_slot_by_slot)) {
    return std::nullopt;
  }
  const bool is_pair = record.kind == Record::Kind::pair;
  const bool is_board = !is_pair && record.label_texts.size() > 1;

  const LabelTexts labels(language, record);
  LayoutBuilder builder(language, text.begin());
  RecordLayout& layout = builder.layout;
  std::size_t index = 0;
  std::size_t lines_with_labels = 0;
  LineCursor cursor(text, Ending::file);
  while (const std::optional<Line> line = cursor.next_or_blank()) {
    const std::size_t first = index;
    if (!record.id.empty() && line->end == text.size())
      builder.add_free(record.id_text, FreeText::id);
    for (; index < labels.texts.size() && record.label_texts[index].begin() < line->text.end();
         ++index) {
      builder.add_labels(record.label_texts[index], labels.texts[index], is_pair || index == 0);
    }
    lines_with_labels += index > first ? 1 : 0;
    if (!is_blank(line->content) && language.is_heading(*line)) {
      const std::string_view number = heading_number(heading_text(*line));
      if (!number.empty()) builder.add_free(number, FreeText::number);
    } else if (line->content.size() < line->text.size()) {
      builder.add_free(line->text.substr(line->content.size() + 1), FreeText::comment);
    }
  }
  builder.add_free(text.substr(text.size()), FreeText::none);
  layout.lines = cursor.lines_passed();

  // Double-spaced lines are a pair only if a gap follows them too.
  const bool is_double_spaced = is_pair && lines_with_labels > 1 && !blanks_end_pairs;
  if (is_double_spaced && text.front() != '\n' && text.front() != '\r') return std::nullopt;
  layout.looks_ahead = is_board || is_double_spaced;

  if (labels.allow_blanks) builder.hole_aliases += ' ';
  // With more holes, `123 456 780` could be the row `1.0 2.0 3.0`.
  const CountedPieces loosely =
      is_board || language.has_grids ? CountedPieces::holes : CountedPieces::none;
  if (!place_labels(language.model, builder.hole_aliases, loosely, layout)) return std::nullopt;
  if (labels.allow_blanks) allow_missing_holes(layout);
  return std::move(layout);
}

}  // namespace strata::puzzles
