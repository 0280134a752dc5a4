#include "puzzles/cases/case_stitcher.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "puzzles/cases/columns.hpp"

namespace strata::puzzles {

CaseStitcher::CaseStitcher(const CaseLanguage& language, std::string file, DiagnosticLog& log,
                           const TextSource* source)
    : language_(language), reader_(language), file_(std::move(file)), log_(log) {
  const CaseSyntax& syntax = language.syntax;
  const bool has_bare_rows = language.has_grids && syntax.has_ids != true && syntax.columns.empty();
  if (source == nullptr || !has_bare_rows) return;
  if (std::unique_ptr<TextSource> second = source->from_start()) {
    scout_.emplace(language, std::move(second));
  }
}

void CaseStitcher::parse(CaseChunk& chunk) const {
  chunk.clear_lists();
  chunk.guess.reset();
  // Within a long record there is no start to guess.
  constexpr std::size_t kLongCarry = 32768;
  if (!header_ || next_try_ > kLongCarry) return;

  // Where all records are equally long, arithmetic finds one, even among identical boards.
  const std::uint64_t stride = stride_.load(std::memory_order_relaxed);
  const std::uint64_t since = chunk.offset - boundary_.load(std::memory_order_relaxed);
  const std::string_view text = chunk.text.view();
  chunk.habits_guessed = chunk.habits_parsed = habits_.load(std::memory_order_relaxed);
  chunk.guess = chunk.reader.find_boundary(*header_, chunk.habits_guessed, text,
                                           stride == 0 ? 0 : stride - since % stride);
  if (!chunk.guess) return;

  LineCursor cursor(text.substr(*chunk.guess), chunk.is_last ? Ending::file : Ending::more);
  chunk.reader.read(*header_, chunk.habits_parsed, cursor, chunk.lists[1]);
  chunk.bytes_parsed = cursor.position();
  chunk.lines_parsed = cursor.lines_passed();
}

void CaseStitcher::stitch(CaseChunk& chunk) {
  if (is_overlong()) return chunk.clear_lists();
  std::string_view text = chunk.text.view();
  if (!text.empty()) {
    // A return ends its line at once, so the line feed after it is no line of its own.
    const bool splits_line_end = ended_in_return_ && carry_.empty() && text.front() == '\n';
    ended_in_return_ = text.back() == '\r';
    if (splits_line_end) text.remove_prefix(1);
  }
  if (!chunk.is_last && carry_.size() + text.size() < next_try_) {
    chunk.clear_lists();
    carry_ += text;
    return;
  }
  if (!chunk.guess || !follow_guess(chunk, text)) {
    chunk.clear_lists();
    carry_ += text;
    read_carry(chunk.is_last ? Ending::file : Ending::more, chunk);
  }
  note_boundary(chunk);
  if (chunk.is_last) check_end();
}

bool CaseStitcher::follow_guess(CaseChunk& chunk, std::string_view text) {
  // Enough, as a rule, for the boards that must follow a board.
  constexpr std::size_t kLookAhead = kBoardsAhead * 256;
  const std::size_t carried = carry_.size();
  const std::size_t guess = *chunk.guess - (chunk.text.size() - text.size());
  carry_ += text.substr(0, guess + kLookAhead);
  LineCursor cursor(carry_, Ending::more);
  FileHabits habits = habits_;
  reader_.read(*header_, habits, cursor, chunk.lists[0], carried + guess);
  carry_.resize(carried);
  if (cursor.position() != carried + guess || habits != chunk.habits_guessed) return false;

  const std::string_view rest = chunk.text.view().substr(*chunk.guess + chunk.bytes_parsed);
  const std::uint64_t begin = chunk.offset + chunk.text.size() - text.size() - carried;
  if (!doubts_in(chunk, begin, 0, rest, chunk.habits_parsed).empty()) return false;
  pass(chunk.lists[0], cursor.lines_passed());
  pass(chunk.lists[1], chunk.lines_parsed);
  next_try_ = 0;
  habits_ = chunk.habits_parsed;
  carry_ = rest;
  return true;
}

/// The chunk's cases start at the offset `begin`, so many lines into the carry, and end at `rest`.
std::vector<Doubt> CaseStitcher::doubts_in(const CaseChunk& chunk, std::uint64_t begin,
                                           std::uint64_t lines, std::string_view rest,
                                           FileHabits habits) {
  if (!scout_) return {};
  return scout_->doubts_in({.begin = begin,
                            .end = chunk.offset + chunk.text.size() - rest.size(),
                            .lines_before = lines_ + lines,
                            .rest = rest,
                            .has_doubts = chunk.lists[0].has_doubts || chunk.lists[1].has_doubts,
                            .worst_trusted = habits.worst_trusted()});
}

void CaseStitcher::read_carry(Ending ending, CaseChunk& chunk) {
  CaseList& list = chunk.lists[1];
  LineCursor cursor(carry_, ending);
  if (!header_) read_first_lines(cursor);
  const LineCursor start = cursor;
  FileHabits habits = habits_;
  if (header_) reader_.read(*header_, habits, cursor, list);

  const std::uint64_t offset = chunk.offset + chunk.text.size() - carry_.size();
  std::vector<Doubt> doubts =
      doubts_in(chunk, offset + start.position(), start.lines_passed(), cursor.rest(), habits);
  if (!doubts.empty()) {
    for (Doubt& doubt : doubts) {
      doubt.begin -= std::min(doubt.begin, offset);
      doubt.end -= offset;
    }
    const std::size_t stop = std::exchange(cursor, start).position();
    habits = habits_;
    list.clear();
    reader_.read(*header_, habits, cursor, list, stop, doubts);
  }
  habits_ = habits;
  pass(list, cursor.lines_passed());
  carry_.erase(0, cursor.position());
  // Reading a long record again for every small chunk would take quadratic time.
  constexpr std::size_t kShortCarry = 256;
  next_try_ = carry_.size() < kShortCarry ? 0 : std::min(carry_.size() / 4 * 5, kLongestRecord);
}

void CaseStitcher::read_first_lines(LineCursor& cursor) {
  header_ = language_.syntax.columns.empty() ? read_header(language_, cursor)
                                             : read_csv_header(language_, file_, cursor);
  if (!header_) return;
  header_->count_line += lines_;
  header_->title.line += lines_;
  if (header_->titles == 0 || cursor.rest().empty()) return;
  const std::uint64_t more = header_->titles - 1;
  log_.add_note(file_, header_->title.line,
                fmt::format("skipped {}{} as a title", quoted(header_->title_text),
                            more == 0 ? "" : fmt::format(" and {} more", more)));
}

void CaseStitcher::settle(CaseChunk& chunk) {
  chunk.text.clear();
  chunk.is_last = false;
  chunk.clear_lists();
  // A writer that stops within a line is not waiting for us.
  if (carry_.ends_with('\n') || carry_.ends_with('\r')) read_carry(Ending::pause, chunk);
}

void CaseStitcher::pass(const CaseList& list, std::uint64_t lines) {
  log_.add(file_, lines_, list);
  lines_ += lines;
  cases_ += list.size();
}

void CaseStitcher::note_boundary(const CaseChunk& chunk) {
  const std::size_t cases = chunk.lists[0].size() + chunk.lists[1].size();
  if (cases == 0) return;
  const std::uint64_t boundary = chunk.offset + chunk.text.size() - carry_.size();
  const std::uint64_t bytes = boundary - boundary_.exchange(boundary, std::memory_order_relaxed);
  stride_.store((bytes + cases / 2) / cases, std::memory_order_relaxed);
}

void CaseStitcher::check_end() const {
  if (header_->titles > 0 && cases_ == 0) {
    log_.add_error(file_, header_->title.line,
                   fmt::format("no case follows {}, which is not one either: {}",
                               quoted(header_->title_text), header_->title.fault));
  }
  // A count may be of the pairs, or of their states.
  if (language_.syntax.has_pairs && header_->count == 2 * cases_) return;
  if (!header_->count || *header_->count == cases_) return;
  log_.add_error(file_, header_->count_line,
                 fmt::format("the count is {}, but {} {}", *header_->count, cases_,
                             cases_ == 1 ? "case follows" : "cases follow"));
}

}  // namespace strata::puzzles
