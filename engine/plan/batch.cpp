#include "engine/plan/batch.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/core/hash.hpp"
#include "engine/plan/policy.hpp"

namespace strata::detail {

Batch::Batch(const Space& its_space, const Question& its_question, Context its_context,
             std::span<const Word> cases, const Answers& answers, std::uint32_t its_cut_off)
    : space(its_space),
      question(its_question),
      context(std::move(its_context)),
      cut_off(its_cut_off),
      cases_(cases),
      width_(its_space.graph().width()),
      answers_(answers),
      measures_(question.measure ? size() : 0) {
  open_.reserve(size());
  for (std::uint32_t place = 0; place < size(); ++place) {
    if (answers.verdicts[place].status == question.no_path().status) {
      open_.push_back({state_of(place), place, cut_off});
    }
  }
}

std::vector<Word> Batch::open_states() const {
  std::vector<Word> states(open_.size() * width_);
  for (std::size_t i = 0; i < open_.size(); ++i) {
    copy_state(open_[i].state, &states[i * width_], width_);
  }
  return states;
}

double Batch::most_table_nanoseconds() const {
  const auto threads = static_cast<double>(running_at_once(SIZE_MAX));
  return policy::kTableTimeShare * context.stop.seconds_left() * 1e9 * threads;
}

CaseAnswer Batch::given_up(const OpenCase& open, Status status) const {
  if (!space.is_seed(open.state)) return open.undecided(status);
  return {question.needs_dag() ? Verdict::undecided(status, 0) : Verdict(Status::solved)};
}

void Batch::keep_measures(const OpenCase& open) {
  if (question.measure) measures_[open.place] = open.measures;
}

void Batch::collect() {
  for (OpenCase& each : open_) {
    if (!each.answer) continue;
    keep_measures(each);
    closed_.push_back(each.place);
    closed_answers_.append(std::move(*each.answer), question);
  }
  std::erase_if(open_, [](const OpenCase& each) { return each.answer != nullptr; });
}

void Batch::sift(const DepthMap& map) {
  constexpr std::size_t kCasesPerTask = 8192;
  const std::vector<Word> states = open_states();
  std::vector<std::uint32_t> depths(open_.size());
  for_each_chunk(context.without_deadline(), {"look up", open_.size(), kCasesPerTask},
                 [&](std::size_t begin, std::size_t end) {
                   map.depths_of(std::span(states).subspan(begin * width_, (end - begin) * width_),
                                 std::span(depths).subspan(begin, end - begin));
                 });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < open_.size(); ++i) {
    if (depths[i] != kOutside) {
      keep_measures(open_[i]);
      aside_.push_back(open_[i].place);
    } else if (kept++ != i) {
      open_[kept - 1] = std::move(open_[i]);
    }
  }
  open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(kept), open_.end());
  sifted_at = map.extent().radius;
}

void Batch::set_all_aside() {
  for (const OpenCase& each : open_) {
    keep_measures(each);
    aside_.push_back(each.place);
  }
  open_.clear();
}

void Batch::reopen() {
  free_own_balls();
  for (const std::uint32_t place : aside_) {
    open_.push_back({state_of(place), place, cut_off});
    if (question.measure) open_.back().measures = measures_[place];
  }
  aside_.clear();
  std::ranges::sort(open_, {}, &OpenCase::place);
  sifted_at = std::nullopt;
}

void Batch::free_own_balls() {
  for (OpenCase& each : open_) each.own_ball.reset();
}

Answers Batch::answers(const MapLookUp& look_up) const {
  std::vector<std::uint32_t> just_decided;
  std::array<PlacedAnswers, 3> parts{{{closed_, closed_answers_}, {aside_}}};
  if (!aside_.empty()) {
    std::vector<Word> states(aside_.size() * width_);
    for (std::size_t i = 0; i < aside_.size(); ++i) {
      copy_state(state_of(aside_[i]), &states[i * width_], width_);
    }
    look_up(states, parts[1].answers);
  }
  for (const OpenCase& each : open_) {
    if (!each.answer) continue;
    just_decided.push_back(each.place);
    parts[2].answers.append(*each.answer, question);
  }
  parts[2].places = just_decided;
  Answers all = answers_;
  all.scatter(parts);
  if (question.measure) {
    for (std::size_t place = 0; place < size(); ++place)
      all.details[place].measures = measures_[place];
    for (const OpenCase& each : open_) all.details[each.place].measures = each.measures;
  }
  return all;
}

void Batch::report(DeepReport news) const {
  if (context.observer == nullptr) return;
  const auto is_open = [](const OpenCase& each) { return !each.answer; };
  news.cases_done = size() - static_cast<std::size_t>(std::ranges::count_if(open_, is_open));
  context.observer->on_deep_search(news);
}

std::size_t Batch::first_decided() const {
  const auto first = std::ranges::find_if(open_, [](const OpenCase& each) { return !each.answer; });
  return first == open_.end() ? size() : first->place;
}

}  // namespace strata::detail
