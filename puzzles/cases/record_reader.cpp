#include "puzzles/cases/record_reader.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "puzzles/cases/language.hpp"
#include "puzzles/cases/lines.hpp"
#include "puzzles/cases/record_forms.hpp"
#include "puzzles/definitions/scramble.hpp"

namespace strata::puzzles {

void RecordReader::begin(const FileHeader& header, bool skims, std::span<const Doubt> doubts) {
  header_ = &header;
  skims_ = skims;
  doubts_ = doubts;
  has_met_doubt_ = false;
  rows_.forget();
}

std::span<Record> RecordReader::read(LineCursor& cursor, FileHabits& habits) {
  const CaseSyntax& syntax = language_.syntax;
  const FileHabits earlier_habits = habits;
  count_ = 0;
  open_start_.reset();
  for (Line start; count_ == 0 || open_start_;) {
    const std::optional<Line> line = syntax.columns.empty() ? cursor.next() : next_csv_line(cursor);
    if (!line && (count_ == 0 || cursor.ending() == Ending::file)) break;
    if (count_ == 0) start = *line;
    if (!line || !(syntax.has_pairs ? read_paired(*line, cursor, habits)
                                    : read_shape(*line, cursor, habits))) {
      cursor.move_before(start);
      habits = earlier_habits;
      return {};
    }
  }
  reject_lone_start();
  return {records_.data(), count_};
}

bool RecordReader::read_paired(const Line& first, LineCursor& cursor, FileHabits& habits) {
  const std::size_t before = count_;
  const bool is_csv = !language_.syntax.columns.empty();
  if (!open_start_ && is_line_pair(first, cursor)) {
    return read_line_pair(language_, first, cursor, habits.blanks_end_pairs,
                          add_record(first.number));
  }
  // A target needs no name, and may have wildcards.
  if (Record target;
      open_start_ && !is_csv && !starts_board(first) && read_target(language_, first, target)) {
    join_pair(records_[*std::exchange(open_start_, std::nullopt)], target);
    return true;
  }
  if (!read_shape(first, cursor, habits)) return false;
  pair_up(before, (is_csv && columns_.rows_hold_pairs()) ||
                      language_.is_whole_pair(is_csv ? columns_.case_text() : first.content));
  return true;
}

/// Two plain lines come next. Blank lines among such pairs can show where one has been lost.
bool RecordReader::is_line_pair(const Line& first, LineCursor after) const {
  const CaseSyntax& syntax = language_.syntax;
  const auto is_more_than_a_line = [&](const Line& line) {
    return starts_board(line) || language_.is_size(line.content) ||
           (syntax.scrambles && starts_scramble(line.text));
  };
  if (syntax.has_ids == true || !syntax.columns.empty()) return false;
  if (is_more_than_a_line(first) || language_.is_heading(first)) return false;
  std::optional<Line> second = after.next();
  while (second && language_.is_heading(*second)) second = after.next();
  return !second || !is_more_than_a_line(*second);
}

/// Joins the records from `first` on two by two, unless they are whole cases already.
void RecordReader::pair_up(std::size_t first, bool is_whole) {
  const std::size_t end = std::exchange(count_, first);
  for (std::size_t index = first; index < end; ++index) {
    Record& record = records_[index];
    const bool is_case = record.is_valid() || record.kind == Record::Kind::invalid;
    if (is_case && is_whole) reject_lone_start();
    if (is_case && open_start_) {
      join_pair(records_[*std::exchange(open_start_, std::nullopt)], record);
      continue;
    }
    if (is_case && !is_whole && record.kind != Record::Kind::pair) open_start_ = count_;
    if (count_ != index) std::swap(records_[count_], record);
    ++count_;
  }
}

void RecordReader::reject_lone_start() {
  if (!open_start_) return;
  Record& start = records_[*std::exchange(open_start_, std::nullopt)];
  if (start.is_valid()) start.reject(start.line, "no target follows this start");
}

Record& RecordReader::add_record(std::uint64_t line) {
  if (count_ == records_.size()) records_.emplace_back();
  records_[count_].reset(line);
  return records_[count_++];
}

bool RecordReader::read_shape(const Line& first, LineCursor& cursor, FileHabits& habits) {
  const CaseSyntax& syntax = language_.syntax;
  Record& record = add_record(first.number);
  if (!syntax.columns.empty()) return columns_.read(header_->columns, first, cursor, record);
  if (syntax.scrambles && starts_scramble(first.text)) {
    return read_entry(language_, first, cursor, record);
  }
  if (syntax.has_ids == true && !first.content.starts_with("//")) {
    if (!read_named_case(language_, first, cursor, record, open_start_.has_value())) return false;
    const bool is_one_bad_line = !record.is_valid() && cursor.position() == first.end;
    if (is_one_bad_line && language_.is_heading(first)) --count_;
    return true;
  }
  if (syntax.shape != CaseShape::pair &&
      language_.parser.parse_plain(first.content, record.start)) {
    record.label_texts.push_back(first.content);
    return true;
  }
  std::optional<bool> is_skipped = language_.is_heading(first);
  if (language_.is_size(first.content) && !row_of(language_, first)) {
    is_skipped = is_above_row(language_, cursor);
  }
  if (is_skipped != false) {
    --count_;
    return is_skipped.has_value();
  }
  if (syntax.shape == CaseShape::pair) {
    return read_line_pair(language_, first, cursor, habits.blanks_end_pairs, record);
  }
  if (syntax.shape == CaseShape::wrapped &&
      language_.parser.count_tokens(first.content, true) == 1) {
    return read_column(first, cursor, record);
  }
  if (starts_board(first)) {
    --count_;
    return read_boards(first, cursor, habits);
  }
  language_.read_line(first, record);
  if (!record.is_valid() && syntax.has_ids.has_value())
    record.fault += hint_for_ids(language_, first);
  return record.is_valid() || !syntax.scrambles || skip_unknown_entry(first, cursor, record);
}

bool RecordReader::starts_board(const Line& line) const {
  const std::optional<Row> row = language_.has_grids ? row_of(language_, line) : std::nullopt;
  if (!row || header_->expects_boards) return row.has_value();
  const std::size_t tokens = language_.tally(line.content).tokens();
  const std::size_t columns = language_.model.grid->columns;
  return row->form != Row::Form::no_row && tokens + 1 >= columns && tokens <= columns + 1;
}

bool RecordReader::read_boards(const Line& first, LineCursor& cursor, FileHabits& habits) {
  rows_.start(first, cursor);
  const RowGroup next{0, skims_ ? rows_.rows(language_.model.grid->rows).size() : 0};
  std::span<const RowGroup> groups =
      skims_ ? std::span(&next, 1) : rows_.next_groups(habits.worst_trusted());
  if (groups.empty()) return false;
  // More than the missing target could leave another start open, and so on through the file.
  if (open_start_) groups = groups.first(1);
  const std::size_t before = count_;
  const std::span<const Row> rows = rows_.rows(groups.back().first + groups.back().rows);
  for (const RowGroup& group : groups) read_group(rows, group);
  const std::span<Record> records(records_.data() + before, count_ - before);
  // A layout must not be learned from a board that only the others' evidence has saved.
  if (rows.size() != language_.model.grid->rows || !rows_.fits(0, BoardFit::wrong_pieces)) {
    for (Record& record : records) record.label_texts.clear();
  }
  cursor.move_after(rows.back().line);
  rows_.pass(rows.size());

  if (records.size() > 1 && std::ranges::all_of(records, &Record::is_valid)) {
    const std::size_t wrong = std::ranges::count_if(
        records, [&](const Record& record) { return !language_.has_goal_pieces(record.start); });
    habits.has_wrong_pieces |= wrong >= kBoardsAhead / 4;
  }
  return true;
}

void RecordReader::reject_if_doubted(const Line& first, Record& record) const {
  for (const Doubt& doubt : doubts_) {
    if (first.begin < doubt.begin || first.begin >= doubt.end) continue;
    record.reject(first.number,
                  fmt::format("this board is in doubt: a row is lost or spare between here and "
                              "line {}, and the boards are too alike to show where",
                              doubt.last_line));
  }
}

void RecordReader::read_group(std::span<const Row> rows, const RowGroup& group) {
  const std::size_t board_rows = language_.model.grid->rows;
  const std::size_t end = group.first + group.rows;
  const Line& first = rows[group.first].line;
  auto boards = static_cast<std::ptrdiff_t>(group.boards_in_doubt);
  for (const Doubt& doubt : doubts_) {
    if (doubt.end == first.begin && group.boards_in_doubt > 0) boards += doubt.extra_boards;
  }
  for (std::size_t board = 0; std::cmp_less(board, boards); ++board) {
    const Line& line = rows[std::min(group.first + board * board_rows, end - 1)].line;
    add_record(0).reject(
        line.number,
        fmt::format("this board is in doubt: a row is lost or spare among {} rows here, and they "
                    "make boards in more than one way",
                    group.rows));
  }
  has_met_doubt_ |= group.boards_in_doubt > 0;
  if (group.boards_in_doubt > 0) return;

  if (group.rows == 1 && rows[group.first].may_be_size) return;
  Record& record = add_record(first.number);
  if (group.rows > 1) {
    read_board(language_, rows.subspan(group.first, group.rows), record);
    return reject_if_doubted(first, record);
  }
  // A spare row that touches a board must not shift the answers. Other lines could be cases.
  const bool touches_board = (group.first > 0 && !first.follows_blank) ||
                             (end < rows.size() && !rows[end].line.follows_blank);
  const bool is_stray = rows[group.first].form == Row::Form::no_row
                            ? header_->count || language_.syntax.is_counted
                            : board_rows > 2 && touches_board && !rows_.are_last(end);
  record.reject(first.number, quoted(first.content) + " is not part of a board",
                is_stray ? Record::Kind::stray : Record::Kind::invalid);
}

/// One label on each line.
bool RecordReader::read_column(const Line& first, LineCursor& cursor, Record& record) const {
  std::string joined(first.content);
  for (std::size_t found = 1; found < language_.model.slots(); ++found) {
    const std::optional<Line> line = cursor.next();
    if (!line && cursor.ending() != Ending::file) return false;
    if (!line) break;
    if (language_.parser.count_tokens(line->content, true) > 2) {
      cursor.move_before(*line);
      break;
    }
    (joined += ' ') += line->content;
  }
  language_.read_state(joined, first, record.start, record);
  record.label_texts.clear();
  return true;
}

}  // namespace strata::puzzles
