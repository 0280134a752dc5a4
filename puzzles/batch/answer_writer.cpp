#include "puzzles/batch/answer_writer.hpp"

#include <utility>

namespace strata::puzzles {
namespace {

constexpr std::size_t kStatuses = std::tuple_size_v<decltype(AnswerStyle::unsolved)>;
constexpr std::uint32_t kPreparedDistances = 128;

}  // namespace

AnswerWriter::AnswerWriter(AnswerStyle style)
    : style_(std::move(style)), has_details_(style_.path || style_.count || style_.paths) {
  for (const std::string& words : style_.unsolved) openings_.add(words);
  for (std::uint32_t distance = 0; distance < kPreparedDistances; ++distance) {
    openings_.add(opening_for(distance));
  }
  for (const std::string& move : style_.first_moves) first_moves_.add(move);
  for (const std::string& move : style_.later_moves) later_moves_.add(move);
  if (style_.number) {
    around_number_.add(style_.number->before);
    around_number_.add(style_.number->after);
  }
}

/// A solved answer, up to the first thing that its distance does not decide.
std::string AnswerWriter::opening_for(std::uint32_t distance) const {
  std::string text;
  if (style_.distance) {
    text = style_.distance->before + std::to_string(distance) + style_.distance->after;
  }
  if (style_.path) text += style_.path->before;
  return has_details_ ? text : text + style_.end;
}

inline void AnswerWriter::write_number(std::uint64_t number, bool is_solved,
                                       TextBuffer& out) const {
  if (!style_.number || (style_.numbers_only_solved && !is_solved)) return;
  out.append_padded(around_number_[0]);
  out.append_number(number);
  out.append_padded(around_number_[1]);
}

void AnswerWriter::write_invalid(std::uint64_t number, TextBuffer& out) const {
  write_number(number, false, out);
  out.append(style_.invalid);
}

void AnswerWriter::write_moves(std::span<const MoveId> moves, TextBuffer& out) const {
  if (moves.empty()) return;
  out.append_padded(first_moves_[moves.front()]);
  for (const MoveId move : moves.subspan(1)) out.append_padded(later_moves_[move]);
}

void AnswerWriter::write_details(const CaseAnswers& answers, std::size_t index,
                                 const MoveId*& moves, TextBuffer& out) const {
  if (style_.path) {
    const std::uint32_t distance = answers.verdicts[index].distance;
    write_moves({std::exchange(moves, moves + distance), distance}, out);
    out.append(style_.path->after);
  }
  if (style_.count) out.append(style_.count->before + answers.counts[index] + style_.count->after);
  if (style_.paths) {
    out.append(style_.paths->before);
    for (const Path& path : answers.paths[index]) {
      out.append(&path == answers.paths[index].data() ? "[" : ",[");
      write_moves(path, out);
      out.append("]");
    }
    out.append(style_.paths->after);
  }
  out.append(style_.end);
}

[[gnu::always_inline]] inline void AnswerWriter::write_body(const CaseAnswers& answers,
                                                            std::size_t index, const MoveId*& moves,
                                                            TextBuffer& out) const {
  const auto [status, distance] = answers.verdicts[index];
  // Only a solved case has a distance, so a sum can stand in for an unpredictable branch.
  const std::size_t opening =
      (static_cast<std::size_t>(status) + kStatuses - 1) % kStatuses + 1 + distance;
  if (opening < openings_.size()) {
    out.append_padded(openings_[opening]);
  } else {
    out.append(opening_for(distance));
  }
  if (has_details_ && status == Status::solved) write_details(answers, index, moves, out);
}

void AnswerWriter::write(const CaseList& list, const CaseAnswers& answers, std::uint64_t number,
                         TextBuffer& out) const {
  const MoveId* moves = answers.moves.data();
  list.for_each_run(
      [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
          write_number(number++, answers.verdicts[index].status == Status::solved, out);
          write_body(answers, index, moves, out);
        }
      },
      [&] { write_invalid(number++, out); });
}

void AnswerWriter::write(const CaseList& list, std::span<const std::string_view> bodies,
                         std::uint64_t number, TextBuffer& out) const {
  list.for_each_run(
      [&](std::size_t begin, std::size_t end) {
        for (const std::string_view body : bodies.subspan(begin, end - begin)) {
          write_number(number++, true, out);
          out.append_padded(body);
        }
      },
      [&] { write_invalid(number++, out); });
}

void AnswerWriter::write_bodies(const CaseAnswers& answers, TextBuffer& out,
                                std::vector<std::string_view>& bodies) const {
  out.clear();
  std::vector<std::size_t> ends;
  const MoveId* moves = answers.moves.data();
  for (std::size_t index = 0; index < answers.verdicts.size(); ++index) {
    write_body(answers, index, moves, out);
    ends.push_back(out.size());
  }
  bodies.clear();
  std::size_t begin = 0;
  for (const std::size_t end : ends) {
    bodies.push_back(out.view().substr(begin, end - begin));
    begin = end;
  }
}

}  // namespace strata::puzzles
