#include "puzzles/cases/case_reader.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include <fmt/format.h>

namespace strata::puzzles {
namespace {

void append_key(const KeyCodec& codec, const State& state, std::vector<Word>& keys) {
  keys.resize(keys.size() + codec.width());
  codec.pack(state, &keys[keys.size() - codec.width()]);
}

/// A look at the first fixed bytes, which is far cheaper than starting the kernel.
bool may_fit(const Layout& layout, std::string_view text) {
  const auto word_at = [](const void* bytes) {
    Word word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  };
  Word wrong = 0;
  for (std::size_t at = 0; at < Layout::kMostBytes / 2; at += sizeof(Word)) {
    wrong |= (word_at(&text[at]) ^ word_at(&layout.text[at])) & word_at(&layout.is_fixed[at]);
  }
  return wrong == 0;
}

/// The most lines that it should take to come upon the start of a record.
int lines_to_try(const CaseSyntax& syntax, const FileHeader& header) {
  if (syntax.scrambles) return 64;
  if (header.expects_boards) return kBoardSide;
  return syntax.shape == CaseShape::wrapped ? 3 : 1;
}

}  // namespace

CaseLanguage::CaseLanguage(const Model& its_model, CaseSyntax its_syntax)
    : model(its_model),
      syntax(std::move(its_syntax)),
      parser(model, syntax.hole_aliases),
      codec(model),
      goal_counts(count_labels(model, model.goal)),
      kernel(has_layouts(model) ? layout_kernel() : nullptr) {}

void CaseReader::read(const FileHeader& header, LineCursor& cursor, CaseList& list,
                      std::size_t stop) {
  // A layout runs on to the end of the text, so it cannot honour a stop.
  const bool uses_layouts = language_.kernel != nullptr && stop == SIZE_MAX;
  while (cursor.position() < stop) {
    if (uses_layouts && read_by_any_layout(cursor, list)) continue;
    if (!records_.read(header, cursor, record_)) return;
    if (append(list) && uses_layouts && cursor.rest().size() > 2 * Layout::kMostBytes) learn();
  }
}

bool CaseReader::read_by_any_layout(LineCursor& cursor, CaseList& list) const {
  const std::string_view text = cursor.rest();
  if (text.size() < Layout::kMostBytes) return false;
  return std::ranges::any_of(layouts_, [&](const Layout& layout) {
    return may_fit(layout, text) && read_by(layout, cursor, list);
  });
}

bool CaseReader::read_by(const Layout& layout, LineCursor& cursor, CaseList& list) const {
  std::array<Word, 512> keys;
  const std::string_view text = cursor.rest();
  const std::size_t room = (text.size() - Layout::kMostBytes) / layout.bytes + 1;
  std::size_t states =
      language_.kernel(layout, &text.front(), std::min(room, keys.size()), keys.data());
  Cases& cases = list.valid;
  if (language_.syntax.shape == CaseShape::pair) {
    states -= states % 2;
    for (std::size_t state = 0; state < states; state += 2) {
      cases.pairs.push_back(static_cast<std::uint32_t>(list.valid_count++));
      cases.keys.push_back(keys[state]);
      cases.ends.push_back(keys[state + 1]);
    }
  } else {
    cases.keys.insert(cases.keys.end(), keys.data(), keys.data() + states);
    list.valid_count += states;
  }
  cursor.skip(states * layout.bytes, states * layout.lines);
  return states > 0;
}

/// There is room for a board's layout and the five with a stripped hole. In a file that keeps
/// changing its form, learning is rationed so that it never costs more than it could save.
void CaseReader::learn() {
  constexpr std::size_t kMostLayouts = 8;
  constexpr std::size_t kRation = 256;
  ++lessons_;
  if (lessons_ > 2 * kMostLayouts && lessons_ % kRation != 0) return;
  const std::optional<Layout> layout = learn_layout(language_.model, language_.syntax, record_);
  if (!layout) return;
  if (layouts_.size() == kMostLayouts) layouts_.erase(layouts_.begin());
  layouts_.push_back(*layout);
}

void CaseReader::reject_banned(const State& state) {
  const Model& model = language_.model;
  for (const Ban ban : model.bans) {
    if (state[ban.slot].label != ban.label) continue;
    const PieceSet& set = model.set_of(ban.slot);
    record_.kind = Record::Kind::invalid;
    record_.fault =
        fmt::format("{} is illegal in slot {} of {}", quoted(model.labels[ban.label].name),
                    ban.slot - set.first_slot + 1, quoted(set.name));
    return;
  }
}

std::optional<LabelId> CaseReader::miscounted_label(const State& state) {
  counts_.assign(language_.goal_counts.size(), 0);
  for (const Cell cell : state) ++counts_[cell.label];
  if (counts_ == language_.goal_counts) return std::nullopt;
  // One too many is easier to find in the text than one too few.
  LabelId label = 0;
  while (counts_[label] <= language_.goal_counts[label]) ++label;
  return label;
}

bool CaseReader::append(CaseList& list) {
  using Kind = Record::Kind;
  if (record_.kind == Kind::state || record_.kind == Kind::pair) reject_banned(record_.start);
  if (record_.kind == Kind::pair) reject_banned(record_.end);
  const auto index = static_cast<std::uint32_t>(list.valid_count);
  if (record_.kind == Kind::invalid || record_.kind == Kind::stray) {
    if (record_.kind == Kind::invalid) list.invalid.push_back(index);
    if (++list.errors <= kMostDiagnostics)
      list.diagnostics.push_back({record_.line, true, record_.fault});
    return false;
  }

  ++list.valid_count;
  append_key(language_.codec, record_.start, list.valid.keys);
  std::optional<LabelId> label = miscounted_label(record_.start);
  if (record_.kind == Kind::pair) {
    list.valid.pairs.push_back(index);
    append_key(language_.codec, record_.end, list.valid.ends);
    if (!label) label = miscounted_label(record_.end);
  }
  if (label && ++list.warnings <= kMostDiagnostics) {
    list.diagnostics.push_back(
        {record_.line, false,
         fmt::format("this case has {} of {} where the goal has {}", counts_[*label],
                     quoted(language_.model.labels[*label].name), language_.goal_counts[*label])});
  }
  return !label;
}

bool CaseReader::is_clean() {
  return (record_.kind == Record::Kind::state || record_.kind == Record::Kind::pair) &&
         !miscounted_label(record_.start);
}

std::optional<std::size_t> CaseReader::find_boundary(const FileHeader& header,
                                                     std::string_view text, std::size_t likely) {
  constexpr int kConvincing = 5;
  std::optional<std::size_t> best;
  int best_run = -1;
  const auto try_from = [&](LineCursor cursor) {
    std::optional<std::size_t> first_end;
    int run = 0;
    for (; run < kConvincing && records_.read(header, cursor, record_); ++run) {
      if (!first_end) first_end = cursor.position();
      if (!is_clean()) break;
    }
    if (!first_end || run <= best_run) return;
    best = first_end;
    best_run = run;
  };

  LineCursor cursor(text, Ending::more);
  if (likely > 0 && likely < text.size() &&
      (text[likely - 1] == '\n' || text[likely - 1] == '\r')) {
    LineCursor at_likely = cursor;
    at_likely.skip(likely, 0);
    try_from(at_likely);
  }
  cursor.next_or_blank();
  for (int left = lines_to_try(language_.syntax, header); left > 0 && best_run < kConvincing;
       --left) {
    try_from(cursor);
    cursor.next();
  }
  return best;
}

}  // namespace strata::puzzles
