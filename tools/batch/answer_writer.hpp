// Turns answers into text by short copies of phrases that were made beforehand.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "puzzles/cases/case_list.hpp"
#include "puzzles/text/text_buffer.hpp"
#include "tools/batch/answer_style.hpp"

namespace strata::batch {

/// Threads may share one.
class AnswerWriter {
 public:
  explicit AnswerWriter(AnswerStyle style);

  std::string_view header() const { return style_.header; }

  /// Writes every case of the list, numbered from `number`.
  void write(const puzzles::CaseList& list, const puzzles::Answers& answers, std::uint64_t number,
             puzzles::TextBuffer& out) const;
  /// The same from a padded body for each valid case, none longer than `longest`.
  void write(const puzzles::CaseList& list, std::span<const std::string_view> bodies,
             std::size_t longest, std::uint64_t number, puzzles::TextBuffer& out) const;

  /// Replaces `out` with each answer's body, which is all of it but its number.
  void write_bodies(const puzzles::Answers& answers, puzzles::TextBuffer& out,
                    std::vector<std::string_view>& bodies) const;

  /// It is the body of a case with no path.
  bool says_no_path(std::string_view body) const {
    return body == style_.unsolved[static_cast<std::size_t>(Status::unreachable)] ||
           body == style_.unsolved[static_cast<std::size_t>(Status::beyond_limit)];
  }

  /// A body is all that it takes to write an answer.
  bool can_reuse_bodies() const {
    return !(style_.number && style_.numbers_only_solved) && style_.measures == nullptr;
  }

 private:
  /// Padded texts, by number.
  class Phrases {
   public:
    explicit Phrases(std::span<const std::string> texts);
    std::size_t longest() const { return longest_; }
    std::span<const std::string_view> all() const { return views_; }
    std::string_view operator[](std::size_t index) const { return views_[index]; }

   private:
    puzzles::TextBuffer texts_;
    std::vector<std::string_view> views_;
    std::size_t longest_ = 0;
  };

  std::vector<std::string> all_openings() const;
  std::string opening_for(std::uint32_t distance) const;
  /// The same for an answer with a path that begins with this text.
  std::string opening_with(std::string text) const;
  /// The number and the name of the list's case at `index`, if the style has them.
  void write_prefix(const puzzles::CaseList& list, std::uint64_t first_number, std::size_t index,
                    bool is_solved, puzzles::TextBuffer& out) const;
  void write_invalid(const puzzles::CaseList& list, std::uint64_t first_number, std::size_t index,
                     puzzles::TextBuffer& out) const;
  void write_moves(std::span<const puzzles::MoveId> moves, puzzles::TextBuffer& out) const;
  /// `moves` is the answer's path, and is moved past that.
  void write_body(const puzzles::Answers& answers, std::size_t index, const puzzles::MoveId*& moves,
                  puzzles::TextBuffer& out) const;
  void write_details(const puzzles::Answers& answers, std::size_t index,
                     const puzzles::MoveId*& moves, puzzles::TextBuffer& out) const;
  /// Adds them to the answer that `out` ends with.
  void insert_measures(const Measures& measures, puzzles::TextBuffer& out) const;

  AnswerStyle style_;
  /// A solved answer says more than its distance.
  bool has_details_;
  /// By Status for a case that is not solved, and then by distance.
  Phrases openings_;
  Phrases first_moves_;
  Phrases later_moves_;
  /// Before and after the number, and then the name.
  Phrases around_prefix_;
};

}  // namespace strata::batch
