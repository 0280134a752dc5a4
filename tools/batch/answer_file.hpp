// Cuts a file into answers, which is the part of reading them that must go in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/cases/lines.hpp"
#include "puzzles/cases/text_source.hpp"
#include "puzzles/text/text_buffer.hpp"
#include "tools/batch/answer_records.hpp"
#include "tools/batch/judges.hpp"

namespace strata::batch {

/// A line that may be an answer. For some judges a line end and the letters of its path follow, and
/// for a judge a line end in front stands for blank lines above.
struct AnswerText {
  std::string_view text;
  std::uint64_t line = 0;
  /// Blank lines and headings, of which each may stand for a path of no moves.
  std::uint64_t blanks_above = 0;
  /// Set if it is a row of a CSV file.
  const AnswerHeader* header = nullptr;
};

/// Answers back to back. It keeps its memory when it is cleared.
class AnswerList {
 public:
  std::size_t size() const { return entries_.size(); }
  AnswerText operator[](std::size_t index) const {
    const Entry& entry = entries_[index];
    const std::size_t begin = index == 0 ? 0 : entries_[index - 1].end;
    return {text_.view().substr(begin, entry.end - begin), entry.line, entry.blanks_above,
            entry.header};
  }

  void add(const AnswerText& answer) {
    text_.append(answer.text);
    entries_.push_back({text_.size(), answer.line, answer.blanks_above, answer.header});
  }
  /// Makes the last answer longer.
  void extend(std::string_view text) {
    text_.append(text);
    entries_.back().end = text_.size();
  }
  void clear() {
    text_.clear();
    entries_.clear();
  }

 private:
  struct Entry {
    std::size_t end;
    std::uint64_t line;
    std::uint64_t blanks_above;
    const AnswerHeader* header;
  };

  puzzles::TextBuffer text_;
  std::vector<Entry> entries_;
};

/// Throws std::invalid_argument if both would be read from standard input.
void require_one_standard_input(std::span<const std::string> cases, const std::string& answers);

/// The answers that it gives refer to it.
class AnswerFile {
 public:
  AnswerFile(const std::string& path, const Judge* judge);

  const std::string& name() const { return source_.name(); }
  /// Adds the next answer to the list. False at the end of the file.
  bool next(AnswerList& out);
  /// Once the file has ended: how many paths of no moves may stand after its last answer.
  std::uint64_t blanks_at_end() const { return has_blank_answers() ? UINT64_MAX : blanks_; }

 private:
  /// With no distance before them, no letters is an answer too.
  bool has_blank_answers() const { return judge_ != nullptr && !judge_->has_distance; }
  /// Valid until the call after a `pop`, which moves past it.
  const std::optional<puzzles::Line>& peek();
  void pop() { line_.reset(); }
  bool is_at_blank();
  /// False if only blank lines and a header are left.
  bool find_answer();
  void append_letters(AnswerList& out);

  const Judge* judge_;
  puzzles::TextSource source_;
  puzzles::TextChunk block_;
  std::string text_;
  std::uint64_t earlier_lines_ = 0;
  puzzles::LineCursor cursor_{{}, puzzles::Ending::more};
  std::optional<puzzles::Line> line_;
  std::uint64_t blanks_ = 0;
  std::uint64_t answers_ = 0;
  std::optional<AnswerHeader> header_;
};

}  // namespace strata::batch
