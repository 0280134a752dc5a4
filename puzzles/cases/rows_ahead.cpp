#include "puzzles/cases/rows_ahead.hpp"

#include <algorithm>

namespace strata::puzzles {

std::optional<Row> row_of(const CaseLanguage& language, const Line& line) {
  const std::size_t columns = language.model.grid->columns;
  const auto [labels, others, holes, weight] = language.tally(line.content);
  Row row{.line = line, .holes = holes, .weight = weight};
  row.may_be_size =
      labels + others <= 4 && (columns <= 2 || labels != columns) && language.is_size(line.content);
  if (others == 0 && labels == columns) return row;
  if (others == 0 && language.syntax.shape == CaseShape::board && labels < columns &&
      2 * labels > columns && line.content.size() + 1 >= columns) {
    row.holes += columns - labels;
    row.weight += (columns - labels) * language.weights[*language.model.hole];
    return row;
  }
  const std::size_t places = language.parser.places();
  const bool is_too_long = labels >= places || (labels > columns + 1 && 2 * labels > places);
  if (row.may_be_size || (is_too_long && labels >= others) || language.is_heading(line) ||
      language.has_no_labels(line.content)) {
    return std::nullopt;
  }
  const bool is_like_a_row =
      labels >= others && (labels + others == columns || (labels > 1 && 2 * labels >= columns));
  row.form = is_like_a_row ? Row::Form::damaged : Row::Form::no_row;
  return row;
}

std::optional<bool> is_above_row(const CaseLanguage& language, LineCursor after) {
  const std::optional<Line> next = after.next();
  if (!next) return after.ending() == Ending::file ? std::optional(false) : std::nullopt;
  const std::optional<Row> row = row_of(language, *next);
  return row && row->form != Row::Form::no_row &&
         language.tally(next->content).tokens() <= language.model.grid->columns;
}

RowsAhead::RowsAhead(const CaseLanguage& language) : language_(language) {
  const Model& model = language.model;
  board_ = {.rows = model.grid ? model.grid->rows : 0,
            .holes = model.hole ? language.goal_counts[*model.hole] : 0,
            .weight = language.goal_weight,
            .may_hold_blanks = language.syntax.shape != CaseShape::line};
}

void RowsAhead::start(const Line& first, const LineCursor& after) {
  if (size() > 0 && rows_[first_].line.begin == first.begin) return;
  forget();
  cursor_ = after;
  cursor_.move_before(first);
}

void RowsAhead::forget() {
  rows_.clear();
  first_ = trusted_ = 0;
  is_closed_ = false;
}

void RowsAhead::pass(std::size_t rows) {
  trusted_ = rows == board_.rows ? trusted_ - std::min(trusted_, rows) : 0;
  first_ += rows;
  if (first_ < 4 * size()) return;
  rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(first_));
  first_ = 0;
}

std::span<const Row> RowsAhead::rows(std::size_t most) {
  while (size() < most && !is_closed_) {
    const std::optional<Line> line = cursor_.next();
    if (!line && cursor_.ending() != Ending::file) break;
    const std::optional<Row> row = line ? row_of(language_, *line) : std::nullopt;
    if (row) rows_.push_back(*row);
    is_closed_ = !row;
    has_met_end_ = !line;
    has_met_heading_ =
        line && !row && (language_.is_heading(*line) || language_.is_size(line->content));
  }
  return std::span(rows_).subspan(first_, std::min(most, size()));
}

bool RowsAhead::must_wait(std::size_t wanted) const {
  return size() < wanted && !is_closed_ && cursor_.ending() == Ending::more;
}

bool RowsAhead::fits(std::size_t first, BoardFit worst) {
  const std::span<const Row> all = rows(first + board_.rows);
  return all.size() == first + board_.rows && fit_of(board_, all.subspan(first)) <= worst;
}

/// The last boards of these rows are clean from more than one starting row.
bool RowsAhead::is_periodic(std::size_t rows) {
  const std::size_t tail = kBoardsAhead / 2 * board_.rows;
  std::size_t clean_phases = 0;
  for (std::size_t end = rows - board_.rows; end < rows; ++end) {
    std::size_t first = end - tail;
    while (first < end && fits(first, BoardFit::clean)) first += board_.rows;
    clean_phases += first == end ? 1 : 0;
  }
  return clean_phases > 1;
}

std::span<const RowGroup> RowsAhead::next_groups(BoardFit worst_trusted) {
  constexpr std::size_t kMostBoards = 1000;
  const std::size_t ahead = kBoardsAhead * board_.rows;
  while (trusted_ <= ahead && fits(trusted_, worst_trusted)) trusted_ += board_.rows;
  if (trusted_ > ahead || (trusted_ == size() && is_closed_)) {
    groups_.assign(1, {0, board_.rows});
    return groups_;
  }
  if (must_wait(trusted_ + board_.rows)) return {};

  // Where a wrong grouping stays clean, only a later board or the end of the rows can tell.
  std::size_t wanted = 3 * ahead;
  while (rows(wanted).size() == wanted && wanted < kMostBoards * board_.rows &&
         is_periodic(wanted)) {
    wanted *= 2;
  }
  if (must_wait(wanted)) return {};
  groups_ = group_rows(board_, rows(wanted), !is_closed(wanted)).groups;
  if (size() >= wanted) {
    std::erase_if(groups_, [&](const RowGroup& group) { return group.first >= wanted - ahead; });
  }
  return groups_;
}

std::optional<bool> RowsAhead::starts_with_count(std::uint64_t count) {
  constexpr std::size_t kMostBoards = 20000;
  const std::size_t counted = 1 + std::min<std::uint64_t>(count, kMostBoards) * board_.rows;
  const bool starts_clean = fits(0, BoardFit::clean);
  for (std::size_t wanted = kBoardsAhead * board_.rows;; wanted = counted + 2 * board_.rows) {
    const std::span<const Row> all = rows(wanted);
    // In a pause, commit only to a reading that has something to answer.
    const bool is_paused = all.size() < wanted && !is_closed(wanted);
    if (must_wait(wanted) || (is_paused && all.size() < board_.rows + (starts_clean ? 0 : 1))) {
      return std::nullopt;
    }
    // Where headings set the boards apart, a count would stand above the first heading.
    if (is_closed(wanted) && has_met_heading_ && all.size() > 1 &&
        all[0].form == Row::Form::whole) {
      return false;
    }
    const int as_row = group_rows(board_, all, !is_closed(wanted)).cost;
    int as_count = group_rows(board_, all.subspan(1), !is_closed(wanted)).cost;
    const bool has_too_many = count < kMostBoards && all.size() >= counted + board_.rows;
    const bool has_too_few =
        is_closed(wanted) && has_met_end_ && all.size() + board_.rows <= counted;
    if (has_too_many || has_too_few) as_count += RowGrouping::kLostRow;
    const bool is_count = as_count < as_row || (as_count == as_row && !starts_clean);
    const bool has_seen_all = all.size() < wanted || wanted > counted;
    if (has_seen_all) return is_count || (as_count == 0 && !is_paused);
    // Boards that are clean either way leave only the count itself to check.
    const bool could_be_row =
        starts_clean || (all[0].form == Row::Form::whole && is_periodic(wanted));
    if (as_count > as_row || !could_be_row) return is_count;
  }
}

}  // namespace strata::puzzles
