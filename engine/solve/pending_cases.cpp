#include "engine/solve/pending_cases.hpp"

#include <array>

namespace strata::detail {

PendingCases::PendingCases(std::span<const Word> cases, std::size_t width, const DagVisitor& visit,
                           const Answers& answers)
    : cases_(cases), width_(width), visit_(visit) {
  open_.reserve(answers.verdicts.size());
  for (std::uint32_t place = 0; place < answers.verdicts.size(); ++place) {
    const Status status = answers.verdicts[place].status;
    if (status == Status::unreachable || status == Status::beyond_limit) {
      open_.emplace_back(state_of(place), place);
    }
  }
}

std::vector<Word> PendingCases::open_states() const {
  std::vector<Word> states(open_.size() * width_);
  for (std::size_t i = 0; i < open_.size(); ++i) {
    copy_state(open_[i].state(), &states[i * width_], width_);
  }
  return states;
}

void PendingCases::collect() {
  std::vector<MoveId>& moves = decided_.answers.moves;
  for (const CaseSearch& probe : open_) {
    if (!probe.verdict()) continue;
    decided_.cases.push_back(probe.place());
    decided_.answers.verdicts.push_back(*probe.verdict());
    moves.insert(moves.end(), probe.path().begin(), probe.path().end());
  }
  std::erase_if(open_, [](const CaseSearch& probe) { return probe.verdict().has_value(); });
}

void PendingCases::prove_impossible(const Space& space, Verdict verdict, const Context& context) {
  constexpr std::size_t kProofsPerTask = 64;
  for_each_chunk(context, {"prove", open_.size(), kProofsPerTask},
                 [&](std::size_t begin, std::size_t end) {
                   for (CaseSearch& probe : open().subspan(begin, end - begin)) {
                     if (space.excludes(probe.state())) probe.decide(verdict);
                   }
                 });
  proofs_tried = true;
  collect();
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
      aside_.push_back(open_[i].place());
    } else if (kept++ != i) {
      open_[kept - 1] = std::move(open_[i]);
    }
  }
  open_.erase(open_.begin() + static_cast<std::ptrdiff_t>(kept), open_.end());
  sifted_at = map.extent().radius;
}

void PendingCases::set_all_aside() {
  for (const CaseSearch& probe : open_) aside_.push_back(probe.place());
  open_.clear();
}

void PendingCases::start_again() {
  for (CaseSearch& probe : open_) probe.forget();
  for (const std::uint32_t place : aside_) open_.emplace_back(state_of(place), place);
  aside_.clear();
  sifted_at = probed_at = std::nullopt;
  allowance = 0;
}

void PendingCases::finish(const TableLookup* lookup, Answers& answers) {
  if (decided_.cases.empty() && aside_.empty()) return;
  std::array<Amendment, 2> amendments{std::move(decided_), {.cases = std::move(aside_)}};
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
