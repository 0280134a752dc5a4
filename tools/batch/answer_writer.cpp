#include "tools/batch/answer_writer.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/core/invariant.hpp"
#include "puzzles/cases/record_forms.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

constexpr std::size_t kStatuses = std::tuple_size_v<decltype(AnswerStyle::unsolved)>;
constexpr std::uint32_t kPreparedDistances = 128;

/// Not for a bounded case. Of the rest only a solved one has a distance, so a sum can stand in for
/// an unpredictable branch.
std::size_t opening_of(Verdict verdict) {
  const auto status = static_cast<std::size_t>(verdict.status);
  return (status + kStatuses - 1) % kStatuses + verdict.distance;
}

}  // namespace

AnswerWriter::Phrases::Phrases(std::span<const std::string> texts) {
  for (const std::string& text : texts) texts_.append(text);
  std::size_t begin = 0;
  for (const std::string& text : texts) {
    views_.push_back(texts_.view().substr(begin, text.size()));
    begin += text.size();
    longest_ = std::max(longest_, text.size());
  }
}

AnswerWriter::AnswerWriter(AnswerStyle style)
    : style_(std::move(style)),
      has_details_(style_.path || style_.count || style_.paths || style_.has_bound_columns),
      openings_(all_openings()),
      first_moves_(style_.first_moves),
      later_moves_(style_.later_moves),
      around_prefix_(std::array{
          style_.number.value_or(Around{}).before, style_.number.value_or(Around{}).after,
          style_.id.value_or(Around{}).before, style_.id.value_or(Around{}).after}) {}

std::vector<std::string> AnswerWriter::all_openings() const {
  std::vector<std::string> texts(style_.unsolved.begin() + 1, style_.unsolved.end());
  for (std::uint32_t distance = 0; distance < kPreparedDistances; ++distance) {
    texts.push_back(opening_for(distance));
  }
  return texts;
}

/// A solved answer, up to the first thing that its distance does not decide.
std::string AnswerWriter::opening_for(std::uint32_t distance) const {
  const std::optional<Around>& around = style_.distance;
  return opening_with(around ? around->before + std::to_string(distance) + around->after : "");
}

std::string AnswerWriter::opening_with(std::string text) const {
  if (style_.path) text += style_.path->before;
  return has_details_ ? text : text + style_.end;
}

inline void AnswerWriter::write_prefix(const CaseList& list, std::uint64_t first_number,
                                       std::size_t index, bool is_solved, TextBuffer& out) const {
  if (style_.number && (is_solved || !style_.numbers_only_solved)) {
    out.append_padded(around_prefix_[0]);
    out.append_number(first_number + index);
    out.append_padded(around_prefix_[1]);
  }
  if (!style_.id) return;
  const std::string_view id = list.id(index);
  out.append_padded(around_prefix_[2]);
  if (!id.starts_with('-') && std::ranges::all_of(id, is_plain_in_id)) {
    out.append(id);
  } else {
    out.append(style_.escape_id(id));
  }
  out.append_padded(around_prefix_[3]);
}

void AnswerWriter::write_invalid(const CaseList& list, std::uint64_t first_number,
                                 std::size_t index, TextBuffer& out) const {
  write_prefix(list, first_number, index, false, out);
  out.append_padded(openings_[opening_of({Status::invalid})]);
}

void AnswerWriter::write_moves(std::span<const MoveId> moves, TextBuffer& out) const {
  if (moves.empty()) return;
  out.append_padded(first_moves_[moves.front()]);
  out.append_each(
      moves.size() - 1, later_moves_.longest(),
      [moves, names = later_moves_.all()](std::size_t at) { return names[moves[at + 1]]; });
}

void AnswerWriter::write_details(const Answers& answers, std::size_t index, const MoveId*& moves,
                                 TextBuffer& out) const {
  const std::uint32_t distance = answers.verdicts[index].distance;
  if (style_.path) {
    write_moves({std::exchange(moves, moves + distance), distance}, out);
    out.append(style_.path->after);
  }
  if (style_.count)
    out.append(style_.count->before + answers.details[index].count + style_.count->after);
  if (style_.paths) {
    out.append(style_.paths->before);
    for (const Path& path : answers.details[index].paths) {
      out.append(&path == answers.details[index].paths.data() ? "[" : ",[");
      write_moves(path, out);
      out.append("]");
    }
    out.append(style_.paths->after);
  }
  if (style_.has_bound_columns) {
    const std::uint32_t at_least = answers.verdicts[index].status == Status::bounded
                                       ? answers.verdicts[index].at_least
                                       : distance;
    out.append(',' + std::to_string(at_least) + ',' + std::to_string(distance));
  }
  out.append(style_.end);
}

void AnswerWriter::insert_measures(const Measures& measures, TextBuffer& out) const {
  const std::string_view text = out.view();
  const std::size_t place = style_.has_bound_columns ? text.rfind(',', text.rfind(',') - 1)
                                                     : text.size() - style_.end.size();
  const std::string rest(text.substr(place));
  out.keep_first(place);
  out.append(style_.measures(measures) + rest);
}

[[gnu::always_inline]] inline void AnswerWriter::write_body(const Answers& answers,
                                                            std::size_t index, const MoveId*& moves,
                                                            TextBuffer& out) const {
  const Verdict verdict = answers.verdicts[index];
  if (verdict.status == Status::bounded) [[unlikely]] {
    detail::invariant(style_.bounds != nullptr, "an unproved path was asked for");
    out.append(opening_with(style_.bounds(verdict.at_least, verdict.distance)));
  } else if (verdict.is_undecided() && style_.at_least) [[unlikely]] {
    const std::string_view opening = openings_[opening_of(verdict)];
    out.append(opening.substr(0, opening.size() - style_.at_least->after.size()));
    out.append(style_.at_least->before + std::to_string(verdict.at_least) + style_.at_least->after);
  } else if (verdict.distance < kPreparedDistances) {
    out.append_padded(openings_[opening_of(verdict)]);
  } else {
    out.append(opening_for(verdict.distance));
  }
  if (has_details_ && verdict.has_path()) write_details(answers, index, moves, out);
}

void AnswerWriter::write(const CaseList& list, const Answers& answers, std::uint64_t number,
                         TextBuffer& out) const {
  const auto is_prepared = [](Verdict each) { return each.distance < kPreparedDistances; };
  const bool openings_suffice =
      !has_details_ && !style_.number && !style_.id && style_.bounds == nullptr &&
      (style_.deepest < kPreparedDistances || std::ranges::all_of(answers.verdicts, is_prepared));
  const MoveId* moves = answers.moves.data();
  std::size_t written = 0;
  const auto write_run = [&](std::size_t begin, std::size_t end) {
    if (openings_suffice) {
      const Verdict* verdicts = answers.verdicts.data() + begin;
      out.append_each(end - begin, openings_.longest(),
                      [verdicts, texts = openings_.all()](std::size_t at) {
                        return texts[opening_of(verdicts[at])];
                      });
      return;
    }
    for (std::size_t index = begin; index < end; ++index) {
      write_prefix(list, number, written++, answers.verdicts[index].status == Status::solved, out);
      write_body(answers, index, moves, out);
      if (style_.measures != nullptr) insert_measures(answers.details[index].measures, out);
    }
  };
  list.for_each_run(write_run, [&] { write_invalid(list, number, written++, out); });
}

void AnswerWriter::write(const CaseList& list, std::span<const std::string_view> bodies,
                         std::size_t longest, std::uint64_t number, TextBuffer& out) const {
  const auto fetch = [bodies](std::size_t index) {
    constexpr std::size_t kAhead = 24;
    __builtin_prefetch(bodies[std::min(index + kAhead, bodies.size() - 1)].data());
    return bodies[index];
  };
  std::size_t written = 0;
  const auto write_run = [&](std::size_t begin, std::size_t end) {
    if (!style_.number && !style_.id) {
      out.append_each(end - begin, longest, [=](std::size_t at) { return fetch(begin + at); });
      return;
    }
    for (std::size_t index = begin; index < end; ++index) {
      write_prefix(list, number, written++, true, out);
      out.append_padded(fetch(index));
    }
  };
  list.for_each_run(write_run, [&] { write_invalid(list, number, written++, out); });
}

void AnswerWriter::write_bodies(const Answers& answers, TextBuffer& out,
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

}  // namespace strata::batch
