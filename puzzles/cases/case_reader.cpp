#include "puzzles/cases/case_reader.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "puzzles/model/goals.hpp"

namespace strata::puzzles {
namespace {

void append_key(const KeyCodec& codec, const State& state, std::vector<Word>& keys) {
  for (std::size_t word = 0; word < codec.width(); ++word) keys.push_back(0);
  codec.pack(state, &keys[keys.size() - codec.width()]);
}

void reject_if_illegal(const Puzzle& puzzle, Record& record) {
  if (!record.is_valid()) return;
  const State* end = record.kind == Record::Kind::pair ? &record.end : nullptr;
  if (auto fault = puzzle.rules->check_case(puzzle.model, record.start, end, record.label_texts)) {
    record.reject(record.line, std::move(*fault));
  }
}

std::string describe_pieces(const CaseLanguage& language, const State& state) {
  const std::vector<std::size_t> counts = count_labels(language.model, state);
  // One too many is easier to find in the text than one too few.
  LabelId label = 0;
  while (counts[label] <= language.goal_counts[label]) ++label;
  return fmt::format("this case has {} of {} where the goal has {}", counts[label],
                     quoted(language.model.labels[label].name), language.goal_counts[label]);
}

/// Where reading by layouts can be taken back to.
struct ReadingMark {
  LineCursor cursor;
  std::size_t cases;
  std::uint64_t warnings;
};

}  // namespace

void CaseReader::read(const FileHeader& header, FileHabits& habits, LineCursor& cursor,
                      CaseList& list, std::size_t stop, std::span<const Doubt> doubts) {
  records_.begin(header, false, doubts);
  for (;;) {
    if (std::exchange(habits_, habits) != habits) {
      layouts_.clear();
      lessons_ = 0;
    }
    if (!layouts_.empty() && doubts.empty() && !read_by_layouts(cursor, list, stop)) return;
    if (cursor.position() >= stop) return;
    const std::string_view text = cursor.rest();
    const std::span<Record> records = records_.read(cursor, habits);
    if (records.empty()) return;
    for (Record& record : records) append(record, list);
    list.has_doubts |= records_.has_met_doubt();
    if (language_.uses_layouts && records.size() == 1 && records[0].is_valid() &&
        habits == habits_ && cursor.rest().size() > RecordLayout::kMostBytes) {
      learn(records[0], text.substr(0, text.size() - cursor.rest().size()));
    }
  }
}

std::size_t CaseReader::read_fitting(LayoutLimits limits, LineCursor& cursor,
                                     CaseList& list) const {
  const std::size_t before = list.valid_count;
  for (auto layout = layouts_.begin();
       layout != layouts_.end() && limits.records > 0 && cursor.position() < limits.stop;) {
    const std::size_t count = read_by_layout(language_, *layout, limits, cursor, list);
    limits.records -= count;
    layout = count > 0 ? layouts_.begin() : layout + 1;
  }
  return list.valid_count - before;
}

/// Returns false if what is left is best kept until more text has come.
bool CaseReader::read_by_layouts(LineCursor& cursor, CaseList& list, std::size_t stop) {
  const bool looks_ahead = std::ranges::any_of(layouts_, &RecordLayout::looks_ahead);
  // The first few warnings are spelled out, and wrong pieces may mean that a row is lost.
  const bool takes_any_pieces =
      list.warnings >= kMostDiagnostics && (!looks_ahead || habits_.has_wrong_pieces);
  const std::size_t before = list.valid_count;
  if (!looks_ahead) {
    cases_by_layouts_ += read_fitting({stop, SIZE_MAX, takes_any_pieces}, cursor, list);
    return true;
  }

  // A record stands only if enough good ones follow it, so the last few are taken back: by going
  // to a mark and reading fewer.
  constexpr std::size_t kBetweenMarks = 256;
  ReadingMark older{cursor, before, list.warnings};
  ReadingMark newer = older;
  while (read_fitting({stop, kBetweenMarks, takes_any_pieces}, cursor, list) == kBetweenMarks) {
    older = std::exchange(newer, {cursor, list.valid_count, list.warnings});
  }
  if (list.valid_count == before) return true;
  LineCursor ahead = cursor;
  cases_ahead_.clear();
  const std::size_t lacking =
      kBoardsAhead - read_fitting({SIZE_MAX, kBoardsAhead, takes_any_pieces}, ahead, cases_ahead_);
  if (lacking > 0) {
    const std::size_t since_mark = list.valid_count - older.cases;
    cursor = older.cursor;
    list.drop_last_valid(since_mark);
    list.warnings = older.warnings;
    read_fitting({stop, since_mark - std::min(since_mark, lacking), takes_any_pieces}, cursor,
                 list);
  }
  cases_by_layouts_ += list.valid_count - before;
  return cursor.ending() != Ending::more || ahead.rest().size() > 4 * RecordLayout::kMostBytes;
}

/// In a file that keeps changing its form, learning is rationed so that it never costs more than
/// it could save.
void CaseReader::learn(const Record& record, std::string_view text) {
  constexpr std::size_t kMostLayouts = 4;
  constexpr std::size_t kRation = 256;
  ++lessons_;
  if (lessons_ > 2 * kMostLayouts && lessons_ % kRation != 0) return;
  std::optional<RecordLayout> layout =
      learn_layout(language_, record, text, habits_.blanks_end_pairs);
  if (!layout) return;
  std::erase_if(layouts_, [&](const RecordLayout& other) {
    return other.text == layout->text && other.parts == layout->parts &&
           other.sides[0].labels[0].characters == layout->sides[0].labels[0].characters;
  });
  if (layouts_.size() == kMostLayouts) layouts_.pop_back();
  layouts_.insert(layouts_.begin(), std::move(*layout));
}

void CaseReader::append(Record& record, CaseList& list) const {
  reject_if_illegal(language_.puzzle, record);
  if (language_.syntax.has_ids == true &&
      (record.is_valid() || record.kind == Record::Kind::invalid))
    list.add_id(record.id);
  const auto index = static_cast<std::uint32_t>(list.valid_count);
  if (record.kind == Record::Kind::ignored) {
    if (++list.warnings <= kMostDiagnostics)
      list.diagnostics.push_back({record.line, false, record.fault});
    return;
  }
  if (!record.is_valid()) {
    if (record.kind == Record::Kind::invalid) list.invalid.push_back(index);
    if (++list.errors <= kMostDiagnostics) {
      list.diagnostics.push_back({record.line, true, record.fault});
    }
    return;
  }

  ++list.valid_count;
  append_key(language_.codec, record.start, list.valid.keys);
  list.valid.note_scramble(record.scramble_moves);
  const State* wrong = language_.has_goal_pieces(record.start) ? nullptr : &record.start;
  if (record.kind == Record::Kind::pair) {
    list.valid.pairs.push_back(index);
    if (record.has_open_end) {
      list.valid.open_next_end(language_.codec.wildcards_of(record.end));
      record.end = filled(language_.model, record.end, record.start);
    }
    append_key(language_.codec, record.end, list.valid.ends);
    if (wrong == nullptr && !language_.has_goal_pieces(record.end)) wrong = &record.end;
  }
  if (wrong != nullptr && ++list.warnings <= kMostDiagnostics) {
    list.diagnostics.push_back({record.line, false, describe_pieces(language_, *wrong)});
  }
}

std::optional<std::size_t> CaseReader::find_boundary(const FileHeader& header, FileHabits habits,
                                                     std::string_view text, std::size_t likely) {
  constexpr int kConvincing = 5;
  std::optional<std::size_t> best;
  int best_run = -1;
  const auto try_from = [&](LineCursor cursor) {
    records_.begin(header, true);
    std::optional<std::size_t> first_end;
    int run = 0;
    for (; run < kConvincing; ++run) {
      const std::span<Record> records = records_.read(cursor, habits);
      if (records.empty()) break;
      if (!first_end) first_end = cursor.position();
      const Record& record = records[0];
      if (!record.is_valid() ||
          !(language_.has_goal_pieces(record.start) || habits.has_wrong_pieces)) {
        break;
      }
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
  // The most lines that it should take to come upon the start of a record.
  std::size_t lines = header.expects_boards ? language_.model.grid->rows : 1;
  if (language_.syntax.shape == CaseShape::pair) lines = 2;
  if (language_.syntax.has_pairs) lines *= 2;
  if (language_.syntax.scrambles) lines = 64;
  for (cursor.next_or_blank(); lines > 0 && best_run < kConvincing; --lines) {
    try_from(cursor);
    cursor.next();
  }
  return best;
}

}  // namespace strata::puzzles
