#include "puzzles/cases/doubt_scout.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <utility>

namespace strata::puzzles {
namespace {

/// Exact copies of the board between the cursors show nothing new, so all but the last few are
/// passed at the speed of comparing bytes.
void skip_copies(const LineCursor& before, LineCursor& after) {
  const std::size_t bytes = after.position() - before.position();
  const std::string_view board = before.rest().substr(0, bytes);
  std::size_t copies = 0;
  while (after.rest().substr(copies * bytes).starts_with(board)) ++copies;
  copies -= std::min(copies, kBoardsAhead + 1);
  after.skip(copies * bytes, copies * (after.lines_passed() - before.lines_passed()));
}

}  // namespace

void PossibleShifts::restart(std::uint64_t offset) {
  std::ranges::fill(since_, offset);
  last_.clear();
}

void PossibleShifts::add(std::span<const Row> rows, bool follows_blank, std::uint64_t offset,
                         BoardFit worst) {
  const bool is_double_spaced = rows.size() > 1 && rows[1].line.follows_blank;
  if (follows_blank && !is_double_spaced) restart(offset);
  // Only two good boards can rule out a shift: beside a fault, every cut looks bad.
  if (rows.size() != board_.rows || fit_of(board_, rows) > worst) return last_.clear();
  last_.insert(last_.end(), rows.begin(), rows.end());
  last_[last_.size() - board_.rows].line.follows_blank = follows_blank;
  if (last_.size() == board_.rows) return;
  for (std::size_t shift = 1; shift < board_.rows; ++shift) {
    if (fit_of(board_, std::span(last_).subspan(shift, board_.rows)) > worst)
      since_[shift] = offset;
  }
  last_.erase(last_.begin(), last_.begin() + std::ssize(rows));
}

std::uint64_t PossibleShifts::earliest() const {
  return *std::min_element(since_.begin() + 1, since_.end());
}

DoubtScout::DoubtScout(const CaseLanguage& language, std::unique_ptr<TextSource> source)
    : source_(std::move(source)), rows_(language), shifts_(rows_.sums()) {}

std::vector<Doubt> DoubtScout::doubts_in(const ReadStretch& stretch) {
  if (stretch.begin == stretch.end) return {};
  if (stretch.has_doubts || begins_alike(stretch.rest, stretch.worst_trusted)) {
    if (offset_ < stretch.begin) jump_to(stretch.begin, stretch.lines_before);
    while (!is_done_ && shifts_.earliest() < stretch.end) {
      if (!source_->has_ended()) take_text();
      read_text(stretch.worst_trusted);
      // The main reader refuses a record that is so long.
      is_done_ = source_->has_ended() || text_.size() > kLongestRecord;
    }
  }
  std::erase_if(doubts_, [&](const Doubt& doubt) { return doubt.end < stretch.begin; });
  std::vector<Doubt> touching;
  std::ranges::copy_if(doubts_, std::back_inserter(touching),
                       [&](const Doubt& doubt) { return doubt.begin < stretch.end; });
  return touching;
}

/// Some shift is still possible after the first few boards.
bool DoubtScout::begins_alike(std::string_view text, BoardFit worst) {
  LineCursor cursor(text, Ending::more);
  const std::optional<Line> first = cursor.next();
  if (!first) return false;
  const std::size_t height = rows_.sums().rows;
  PossibleShifts shifts(rows_.sums());
  rows_.forget();
  rows_.start(*first, cursor);
  for (std::size_t board = 0; board < kBoardsAhead / 2 && shifts.earliest() == 0; ++board) {
    const std::span<const Row> rows = rows_.rows(height);
    if (rows.size() < height) return false;
    shifts.add(rows, rows[0].line.follows_blank, board, worst);
    rows_.pass(height);
  }
  return shifts.earliest() == 0;
}

void DoubtScout::jump_to(std::uint64_t offset, std::uint64_t lines_before) {
  text_.erase(0, offset - offset_);
  offset_ = offset;
  lines_ = lines_before;
  shifts_.restart(offset);
}

void DoubtScout::take_text() {
  const auto end_of_chunk = [&] { return chunk_.offset + chunk_.bytes_due + chunk_.text.size(); };
  do {
    source_->take(chunk_);
  } while (!chunk_.is_last && end_of_chunk() <= offset_);
  source_->fill(chunk_);
  const std::uint64_t before = offset_ - std::min(offset_, chunk_.offset);
  text_ += chunk_.text.view().substr(std::min<std::uint64_t>(before, chunk_.text.size()));
}

void DoubtScout::read_text(BoardFit worst) {
  const bool is_last = source_->has_ended();
  // A return at the very end may be half of a line end.
  const std::size_t held = !is_last && text_.ends_with('\r') ? 1 : 0;
  LineCursor settled({text_.data(), text_.size() - held}, is_last ? Ending::file : Ending::more);
  rows_.forget();
  for (LineCursor cursor = settled; const std::optional<Line> first = cursor.next();
       settled = cursor) {
    rows_.start(*first, cursor);
    if (rows_.rows(1).empty()) {
      shifts_.restart(offset_ + first->end);
      continue;
    }
    const std::span<const RowGroup> groups = rows_.next_groups(worst);
    if (groups.empty()) break;
    const std::span<const Row> rows = rows_.rows(groups.back().first + groups.back().rows);
    for (const RowGroup& group : groups) {
      const std::span<const Row> own = rows.subspan(group.first, group.rows);
      const Line& top = group.first == 0 ? *first : own[0].line;
      shifts_.add(own, top.follows_blank, offset_ + top.begin, worst);
      if (group.first == 0 && group.boards_in_doubt > 0) note_doubt(own, group.boards_in_doubt);
      if (group.is_open) {
        open_group_ = group;
        open_offset_ = offset_ + top.begin;
      }
    }
    cursor.move_after(rows.back().line);
    const bool is_one_board = rows.size() == rows_.sums().rows;
    rows_.pass(rows.size());
    if (is_one_board) skip_copies(settled, cursor);
  }
  text_.erase(0, settled.position());
  offset_ += settled.position();
  lines_ += settled.lines_passed();
}

/// The group is in doubt from the very first row that was weighed, so the doubt may start earlier.
void DoubtScout::note_doubt(std::span<const Row> group, std::size_t boards) {
  const std::size_t shift = group.size() % rows_.sums().rows;
  Doubt doubt{shifts_.since(shift), offset_ + group[0].line.begin,
              lines_ + group.back().line.number};
  if (shift == 0 || doubt.begin >= doubt.end) return;
  if (const auto open = std::exchange(open_group_, std::nullopt);
      open && open_offset_ >= doubt.begin) {
    // The two are one fault, so their rows are counted together.
    doubt.extra_boards =
        static_cast<std::ptrdiff_t>(boards_in(rows_.sums(), open->rows + group.size())) -
        static_cast<std::ptrdiff_t>(open->boards_in_doubt + boards);
  }
  while (!doubts_.empty() && doubts_.back().end >= doubt.begin &&
         doubts_.back().extra_boards == 0) {
    doubt.begin = std::min(doubt.begin, doubts_.back().begin);
    doubts_.pop_back();
  }
  doubts_.push_back(doubt);
}

}  // namespace strata::puzzles
