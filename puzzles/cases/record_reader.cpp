#include "puzzles/cases/record_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "puzzles/cases/board.hpp"
#include "puzzles/cases/line_pairs.hpp"
#include "puzzles/cases/named_cases.hpp"
#include "puzzles/cases/scramble_entries.hpp"
#include "puzzles/definitions/scramble.hpp"

namespace strata::puzzles {

void RecordReader::begin(const FileHeader& header, bool skims) {
  header_ = &header;
  skims_ = skims;
  rows_.forget();
}

std::span<Record> RecordReader::read(LineCursor& cursor, FileHabits& habits) {
  count_ = 0;
  while (const std::optional<Line> first = cursor.next()) {
    if (!read_shape(*first, cursor, habits)) {
      cursor.move_before(*first);
      return {};
    }
    if (count_ > 0) break;
  }
  return {records_.data(), count_};
}

Record& RecordReader::add_record(std::uint64_t line) {
  if (count_ == records_.size()) records_.emplace_back();
  records_[count_].reset(line);
  return records_[count_++];
}

bool RecordReader::read_shape(const Line& first, LineCursor& cursor, FileHabits& habits) {
  const CaseSyntax& syntax = language_.syntax;
  Record& record = add_record(first.number);
  if (syntax.scrambles && starts_scramble(first.text)) {
    return read_entry(language_, first, cursor, record);
  }
  if (syntax.has_ids == true) {
    if (!read_named_case(language_, first, cursor, record)) return false;
    const bool is_one_bad_line = !record.is_valid() && cursor.position() == first.end;
    if (is_one_bad_line && language_.is_heading(first)) count_ = 0;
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
    count_ = 0;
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
    count_ = 0;
    return read_boards(first, cursor, habits);
  }
  language_.read_line(first, record);
  if (!record.is_valid() && syntax.has_ids.has_value()) {
    Record named;
    read_named_line(language_, first, named);
    if (named.is_valid()) record.fault += "; if the first field is a name, give --ids";
  }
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
  const std::span<const RowGroup> groups =
      skims_
          ? std::span(&next, 1)
          : rows_.next_groups(habits.has_wrong_pieces ? BoardFit::wrong_pieces : BoardFit::clean);
  if (groups.empty()) return false;
  const std::span<const Row> rows = rows_.rows(groups.back().first + groups.back().rows);
  for (const RowGroup& group : groups) read_group(rows, group);
  // A layout must not be learned from a board that only the others' evidence has saved.
  if (rows.size() != language_.model.grid->rows || !rows_.fits(0, BoardFit::wrong_pieces)) {
    for (std::size_t index = 0; index < count_; ++index) records_[index].label_texts.clear();
  }
  cursor.move_after(rows.back().line);
  rows_.pass(rows.size());

  const std::span<const Record> records(records_.data(), count_);
  if (count_ > 1 && std::ranges::all_of(records, &Record::is_valid)) {
    const std::size_t wrong = std::ranges::count_if(
        records, [&](const Record& record) { return !language_.has_goal_pieces(record.start); });
    habits.has_wrong_pieces |= wrong >= kBoardsAhead / 4;
  }
  return true;
}

void RecordReader::read_group(std::span<const Row> rows, const RowGroup& group) {
  const std::size_t board_rows = language_.model.grid->rows;
  const std::size_t end = group.first + group.rows;
  const Line& first = rows[group.first].line;
  for (std::size_t board = 0; board < group.boards_in_doubt; ++board) {
    const Line& line = rows[std::min(group.first + board * board_rows, end - 1)].line;
    add_record(0).reject(
        line.number,
        fmt::format("this board is in doubt: a row is lost or spare among {} rows here, and they "
                    "make boards in more than one way",
                    group.rows));
  }
  if (group.boards_in_doubt > 0) return;

  if (group.rows == 1 && rows[group.first].may_be_size) return;
  Record& record = add_record(first.number);
  if (group.rows > 1) return read_board(language_, rows.subspan(group.first, group.rows), record);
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
