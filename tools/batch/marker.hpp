// Marks answers that are paired with their cases: by replaying them, and then by searching.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "puzzles/cases/language.hpp"
#include "puzzles/solve/case_solver.hpp"
#include "tools/batch/marks.hpp"
#include "tools/batch/replay.hpp"

namespace strata::batch {

struct CaseToMark {
  bool is_valid() const { return ends.start != nullptr; }

  CaseLabel label;
  puzzles::CaseEnds ends;
};

/// What a search must find out to test a claim. `>5` needs no more than five layers.
struct ClaimQuestion {
  std::optional<std::uint32_t> max_depth;
  bool count = false;
  /// The claim has shown a path, so only a shorter one can refute it.
  bool has_path = false;
  /// It takes the first shortest path to test the claim, or to say what was expected.
  bool moves = false;
  friend auto operator<=>(const ClaimQuestion&, const ClaimQuestion&) = default;
};

/// The marks of some cases in a row. Until it is settled, it refers to the text of their answers.
struct MarkSheet {
  /// What is left of a claim for the search to test.
  struct Pending {
    std::size_t mark = 0;
    std::uint64_t case_number = 0;
    Claim::Kind kind = Claim::Kind::solved;
    std::optional<std::uint32_t> at_least;
    std::string_view count;
    /// As they were written.
    std::string_view moves;
  };
  /// The cases that share a question.
  struct Inquiry {
    puzzles::Cases cases;
    std::vector<Pending> claims;
  };

  /// Keeps its memory.
  void clear();

  std::vector<Mark> marks;
  std::map<ClaimQuestion, Inquiry> inquiries;
  ClaimStorage storage;
  /// Before any search: how many answers are faulty, and how many more have a path than have none.
  std::size_t faults = 0;
  std::ptrdiff_t excess_of_paths = 0;
};

/// Keeps references to its arguments.
class Marker {
 public:
  Marker(const puzzles::CaseLanguage& language, const CheckRequest& request,
         const puzzles::Context& context);

  /// Adds a mark to the sheet, with the faults that need no search. `answer` is null if it is
  /// missing. Any thread may call it.
  void examine(const CaseToMark& its_case, const AnswerText* answer, MarkSheet& sheet) const;
  /// Makes the sheet's marks final. `to_come` is a guess at how many cases follow.
  void settle(MarkSheet& sheet, double to_come);

  const ClaimReader& reader() const { return reader_; }
  const Replayer& replayer() const { return replayer_; }
  Method method() const { return method_; }

 private:
  /// Empty if the mark is final.
  std::optional<ClaimQuestion> question_for(const Claim& claim, const Mark& mark) const;
  void choose_path_limit(const MarkSheet& sheet, bool has_more);
  puzzles::CaseSolver& solver_for(const ClaimQuestion& search);
  void settle(const ClaimQuestion& question, const MarkSheet::Inquiry& inquiry, double to_come,
              MarkSheet& sheet);
  /// `first` is the case's first shortest path, if the question asks for it.
  void apply_judge(const MarkSheet::Pending& claim, std::span<const puzzles::MoveId> first,
                   Mark& mark) const;

  const puzzles::CaseLanguage& language_;
  const CheckRequest& request_;
  const puzzles::Context& context_;
  ClaimReader reader_;
  Replayer replayer_;
  std::map<ClaimQuestion, puzzles::CaseSolver> solvers_;
  std::uint32_t longest_path_ = 0;
  std::optional<std::uint32_t> path_limit_ = 0;
  Method method_ = Method::hashed;
};

}  // namespace strata::batch
