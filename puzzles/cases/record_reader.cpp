#include "puzzles/cases/record_reader.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "puzzles/definitions/scramble.hpp"

namespace strata::puzzles {
namespace {

void reject(Record& record, std::uint64_t line, std::string fault,
            Record::Kind kind = Record::Kind::invalid) {
  record.kind = kind;
  record.line = line;
  record.fault = std::move(fault);
}

std::string_view text_since(std::size_t begin, const LineCursor& cursor) {
  return cursor.text().substr(begin, cursor.position() - begin);
}

/// The two sides of `A -> B`.
std::optional<std::pair<std::string_view, std::string_view>> split_at_arrow(std::string_view text) {
  for (const std::string_view arrow : {"->", "\xE2\x86\x92"}) {
    const std::size_t place = text.find(arrow);
    if (place == std::string_view::npos) continue;
    return std::pair(text.substr(0, place), text.substr(place + arrow.size()));
  }
  return std::nullopt;
}

bool starts_board(const FileHeader& header, std::string_view content) {
  const LineKind kind = kind_of_line(content);
  if (header.expects_boards) return kind != LineKind::whole_case;
  return kind == LineKind::row && is_near_row_length(content);
}

void take_squares(const Board& board, State& state) {
  // The knights' labels are `0`, `1` and `.`, in that order.
  state.resize(board.squares.size());
  std::ranges::transform(board.squares, state.begin(), [](char square) {
    return Cell{static_cast<LabelId>(square == '.' ? 2 : square - '0'), 0};
  });
}

}  // namespace

bool RecordReader::read(const FileHeader& header, LineCursor& cursor, Record& record) {
  const std::size_t begin = cursor.position();
  const std::optional<Line> first = cursor.next();
  if (!first) return false;
  record.kind = Record::Kind::state;
  record.line = first->number;
  record.pattern = text_since(begin, cursor);
  record.is_board = false;
  if (read_shape(header, *first, cursor, record)) return true;
  cursor.move_before(*first);
  return false;
}

bool RecordReader::read_shape(const FileHeader& header, const Line& first, LineCursor& cursor,
                              Record& record) {
  if (syntax_.scrambles && starts_scramble(first.text)) return read_entry(first, cursor, record);
  if (syntax_.shape == CaseShape::pair) return read_pair(first, cursor, record);
  if (syntax_.shape == CaseShape::board && starts_board(header, first.content)) {
    return read_rows(header, first, cursor, record);
  }
  read_line(first, record);
  if (record.kind != Record::Kind::invalid) return true;
  if (syntax_.shape == CaseShape::wrapped) return read_wrapped(first, cursor, record);
  return !syntax_.scrambles || skip_unknown_entry(first, cursor, record);
}

bool RecordReader::read_state(std::string_view text, const Line& line, State& state,
                              Record& record) const {
  std::optional<std::string> fault = parser_.parse(text, state);
  if (fault) reject(record, line.number, std::move(*fault));
  return !fault;
}

void RecordReader::read_line(const Line& line, Record& record) const {
  const auto sides = split_at_arrow(line.content);
  if (!sides) {
    read_state(line.content, line, record.start, record);
    return;
  }
  record.kind = Record::Kind::pair;
  record.pattern = {};
  if (!read_state(sides->first, line, record.start, record)) {
    record.fault += " before the arrow";
  } else if (!read_state(sides->second, line, record.end, record)) {
    record.fault += " after the arrow";
  }
}

bool RecordReader::read_rows(const FileHeader& header, const Line& first, LineCursor& cursor,
                             Record& record) {
  const std::size_t begin = cursor.position() - std::exchange(record.pattern, {}).size();
  cursor.move_before(first);
  rows_.start(cursor);
  const Board board =
      rows_.has(kBoardSide) ? read_board(rows_.board(0)) : Board{.fit = Board::Fit::bad_row};
  const bool is_plain = board.fit == Board::Fit::clean && rows_.is_evenly_spaced(0);
  const std::optional<std::size_t> rows = is_plain ? kBoardSide : rows_.rows_of_doubtful_board();
  if (!rows) return false;
  cursor.move_after(rows_.row(*rows - 1));

  if (*rows == kBoardSide && board.is_well_formed()) {
    take_squares(board, record.start);
    record.is_board = true;
    if (is_plain) record.pattern = text_since(begin, cursor);
  } else if (*rows == kBoardSide) {
    reject(record, rows_.row(board.faulty_row).number, describe_fault(board, rows_.board(0)));
  } else if (*rows > 1) {
    reject(record, first.number, fmt::format("this board has {} rows, not {}", *rows, kBoardSide));
  } else {
    // A spare row between boards must not shift their answers. Other lines could be cases.
    const bool is_stray = kind_of_line(first.content) == LineKind::row
                              ? rows_.has(2)
                              : header.count || syntax_.is_counted;
    reject(record, first.number, quoted(first.content) + " is not part of a board",
           is_stray ? Record::Kind::stray : Record::Kind::invalid);
  }
  return true;
}

bool RecordReader::read_pair(const Line& first, LineCursor& cursor, Record& record) const {
  record.kind = Record::Kind::pair;
  if (split_at_arrow(first.content)) {
    read_line(first, record);
    return true;
  }
  if (count_tokens(first.content, true) == 2 * model_.slots()) {
    std::string_view second = first.content;
    for (std::size_t slot = 0; slot < model_.slots(); ++slot) take_token(second, true);
    record.pattern = {};
    if (read_state({first.content.begin(), second.begin()}, first, record.start, record)) {
      read_state(second, first, record.end, record);
    }
    return true;
  }
  const std::optional<Line> second = cursor.next();
  if (!second && cursor.ending() != Ending::file) return false;
  if (!read_state(first.content, first, record.start, record)) return true;
  if (second) {
    read_state(second->content, *second, record.end, record);
  } else {
    reject(record, first.number, "this start has no target on the next line");
  }
  return true;
}

/// `record` holds the first line's fault, which stands unless the next lines complete the state.
bool RecordReader::read_wrapped(const Line& first, LineCursor& cursor, Record& record) const {
  const std::size_t labels = count_tokens(first.content, true);
  if (labels != 1 && labels != model_.grid->columns) return true;
  std::string joined(first.content);
  for (std::size_t found = labels; found < model_.slots(); found += labels) {
    const std::optional<Line> line = cursor.next();
    if (!line && cursor.ending() != Ending::file) return false;
    if (!line) break;
    if (count_tokens(line->content, true) > labels + 1) {
      cursor.move_before(*line);
      break;
    }
    (joined += ' ') += line->content;
  }
  record.kind = Record::Kind::state;
  record.pattern = {};
  read_state(joined, first, record.start, record);
  return true;
}

bool RecordReader::read_entry(const Line& first, LineCursor& cursor, Record& record) const {
  record.pattern = {};
  std::vector<std::string_view> lines{first.text};
  while (!ends_scramble(lines.back())) {
    const std::optional<Line> line = cursor.next_or_blank();
    if (!line && cursor.ending() != Ending::file) return false;
    if (!line) break;
    if (starts_scramble(line->text)) {
      cursor.move_before(*line);
      break;
    }
    lines.push_back(line->text);
  }
  if (auto fault = read_scramble(model_, *syntax_.scrambles, lines, record.start)) {
    reject(record, first.number + fault->line, std::move(fault->cause));
  }
  return true;
}

/// An entry with a misspelt keyword is one bad case, not one for each of its lines.
bool RecordReader::skip_unknown_entry(const Line& first, LineCursor& cursor, Record& record) const {
  constexpr int kMostLines = 64;
  std::string_view rest = first.content;
  const std::string_view word = take_token(rest, false);
  if (word.front() < 'A') return true;
  if (word == "End") {
    reject(record, first.number, "this End closes no entry", Record::Kind::stray);
    return true;
  }
  LineCursor ahead = cursor;
  for (int lines = 0; lines < kMostLines; ++lines) {
    const std::optional<Line> line = ahead.next();
    if (!line) return cursor.ending() != Ending::more;
    if (starts_scramble(line->text)) break;
    if (!ends_scramble(line->text)) continue;
    cursor = ahead;
    reject(
        record, first.number,
        "expected Scramble, ScrambleState, StartState, ScrambleAlg or CPOS, found " + quoted(word));
    break;
  }
  return true;
}

}  // namespace strata::puzzles
