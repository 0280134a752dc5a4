#include "engine/solve/pending_cases.hpp"

#include <algorithm>
#include <array>

namespace strata::detail {
namespace {

void append_decided(std::span<const OpenCase> cases, Amendment& decided) {
  std::vector<MoveId>& moves = decided.answers.moves;
  for (const OpenCase& each : cases) {
    if (!each.verdict) continue;
    decided.cases.push_back(each.place);
    decided.answers.verdicts.push_back(*each.verdict);
    moves.insert(moves.end(), each.path.begin(), each.path.end());
  }
}

}  // namespace

PendingCases::PendingCases(std::span<const Word> cases, std::size_t width, const DagVisitor& visit,
                           const Answers& answers)
    : cases_(cases), width_(width), visit_(visit) {
  open_.reserve(answers.verdicts.size());
  for (std::uint32_t place = 0; place < answers.verdicts.size(); ++place) {
    const Status status = answers.verdicts[place].status;
    if (status == Status::unreachable || status == Status::beyond_limit) {
      open_.push_back({state_of(place), place});
    }
  }
}

std::vector<Word> PendingCases::open_states() const {
  std::vector<Word> states(open_.size() * width_);
  for (std::size_t i = 0; i < open_.size(); ++i) {
    copy_state(open_[i].state, &states[i * width_], width_);
  }
  return states;
}

void PendingCases::collect() {
  append_decided(open_, decided_);
  std::erase_if(open_, [](const OpenCase& each) { return each.verdict.has_value(); });
}

void PendingCases::sift(const DepthMap& map, const Context& context) {
  constexpr std::size_t kCasesPerTask = 8192;
  const std::vector<Word> states = open_states();
  std::vector<std::uint32_t> depths(open_.size());
  for_each_chunk(context, {"look up", open_.size(), kCasesPerTask},
                 [&](std::size_t begin, std::size_t end) {
                   map.depths_of(std::span(states).subspan(begin * width_, (end - begin) * width_),
                                 std::span(depths).subspan(begin, end - begin));
                 });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < open_.size(); ++i) {
    if (depths[i] != kOutside) {
      aside_.push_back(open_[i].place);
    } else if (kept++ != i) {
      open_[kept - 1] = std::move(open_[i]);
    }
  }
  open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(kept), open_.end());
  sifted_at = map.extent().radius;
}

void PendingCases::set_all_aside() {
  for (const OpenCase& each : open_) aside_.push_back(each.place);
  open_.clear();
}

void PendingCases::start_again() {
  for (OpenCase& each : open_) each.own_ball.reset();
  for (const std::uint32_t place : aside_) open_.push_back({state_of(place), place});
  aside_.clear();
  std::ranges::sort(open_, {}, &OpenCase::place);
  sifted_at = searched_at = std::nullopt;
  last_allowance = 0;
}

void PendingCases::show_progress() {
  if (!show_first) return;
  std::size_t decided = batch_size();
  for (const OpenCase& each : open_) {
    if (!each.verdict) decided = std::min<std::size_t>(decided, each.place);
  }
  if (decided > shown_) show_first(shown_ = decided);
}

void PendingCases::finish(const TableLookup* lookup, Answers& answers) const {
  std::array<Amendment, 2> amendments{decided_, {.cases = aside_}};
  append_decided(open_, amendments[0]);
  if (amendments[0].cases.empty() && aside_.empty()) return;
  if (Amendment& read = amendments[1]; !read.cases.empty()) {
    std::vector<Word> states(read.cases.size() * width_);
    for (std::size_t i = 0; i < read.cases.size(); ++i) {
      copy_state(state_of(read.cases[i]), &states[i * width_], width_);
    }
    lookup->read(states, renumbered(visit_, read.cases), read.answers);
  }
  amend(answers, amendments);
}

}  // namespace strata::detail
