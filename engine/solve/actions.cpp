#include "engine/solve/actions.hpp"

#include <algorithm>
#include <atomic>

#include <tbb/task_arena.h>

#include "engine/core/invariant.hpp"
#include "engine/tables/layer_scan.hpp"
#include "engine/tables/memory_table.hpp"

namespace strata::detail {
namespace {

SearchRound round_for(const SharedSearch& shared, const PendingCases& pending, double most_states,
                      std::uint64_t most_bytes) {
  // A search from inside the ball would meet it late, and call a longer path the shortest.
  invariant(pending.sifted_at == shared.map->ball().radius(),
            "the open cases are outside the ball");
  return {shared, pending.visitor(), most_states, most_bytes};
}

}  // namespace

std::size_t running_at_once(std::size_t searches) {
  return std::min(searches, static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
}

void StartBall::run(SharedSearch& shared, PendingCases& pending) const {
  const Space& space = shared.space;
  shared.most_ball_bytes = shared.context.memory.left() / 2;
  shared.ball_is_stuck = space.seeds().empty();
  try {
    shared.map = std::make_unique<BallMap>(space, shared.context);
    shared.map->ball().limit_to(shared.most_ball_bytes);
  } catch (const OutOfMemory&) {
    for (OpenCase& each : pending.open()) each.is_stuck = true;
  }
}

void GrowBall::run(SharedSearch& shared, PendingCases& /*pending*/) const {
  Ball& ball = shared.map->ball();
  ball.stop_on(shared.context.stop);
  shared.costs.charge(ball.layer_size(ball.radius()));
  try {
    run_level(ball, ball.radius() + 1, shared.context);
  } catch (const OutOfMemory&) {
    shared.ball_is_stuck = true;
  }
}

void KeepBall::run(SharedSearch& shared, PendingCases& /*pending*/) const {
  shared.map->build_filter(shared.context.memory);
  shared.final_map = std::move(shared.map);
}

void SiftCases::run(SharedSearch& shared, PendingCases& pending) const {
  pending.sift(*shared.map, shared.context);
}

void ProveUnreachable::run(SharedSearch& shared, PendingCases& pending) const {
  constexpr std::size_t kProofsPerTask = 64;
  for_each_chunk(shared.context, {"prove", pending.open_count(), kProofsPerTask},
                 [&](std::size_t begin, std::size_t end) {
                   for (OpenCase& each : pending.open().subspan(begin, end - begin)) {
                     if (shared.space.excludes(each.state)) {
                       each.verdict = shared.question.no_path();
                     }
                   }
                 });
  pending.proofs_tried = true;
}

void SearchEachCase::run(SharedSearch& shared, PendingCases& pending) const {
  const std::span<OpenCase> cases = pending.open();
  MemoryBudget& memory = shared.context.memory;
  const bool keep = cases.size() <= kMostKeptSearches && shared.ball_can_grow();
  if (!keep) {
    for (OpenCase& each : cases) each.own_ball.reset();
    shared.map->build_filter(memory);
  }
  SearchRound round = round_for(
      shared, pending, most_states,
      keep ? shared.most_ball_bytes / cases.size() : memory.left() / running_at_once(cases.size()));
  round.keeps_searches = keep;
  std::atomic<std::uint64_t> expanded = 0;
  for_each_chunk(shared.context, {"meet", cases.size()}, [&](std::size_t begin, std::size_t end) {
    std::uint64_t own = 0;
    for (OpenCase& each : cases.subspan(begin, end - begin)) own += search_case(each, round);
    expanded += own;
  });
  shared.costs.charge(expanded);
  pending.last_allowance = most_states;
  pending.searched_at = shared.map->ball().radius();
}

void SearchFirstCase::run(SharedSearch& shared, PendingCases& pending) const {
  for (OpenCase& each : pending.open().subspan(1)) each.own_ball.reset();
  OpenCase& first = pending.open().front();
  shared.costs.charge(search_case(first, round_for(shared, pending, kEndless, UINT64_MAX)));
  first.is_stuck = true;
}

void BuildTable::run(SharedSearch& shared, PendingCases& pending) const {
  pending.start_again();
  shared.map = nullptr;
  const Method method = choice.plan.method;
  const std::optional<std::uint32_t> max_depth = shared.question.max_depth;
  try {
    if (choice.modulus) {
      shared.final_map =
          choice.is_lean
              ? build_lean_table(shared.space, max_depth, *choice.modulus, shared.context)
              : build_table(shared.space, method, max_depth, *choice.modulus, shared.context);
      return;
    }
    const std::vector<std::uint32_t> depths =
        scan_depths(shared.space, pending.open_states(), method, max_depth, shared.context);
    for (std::size_t i = 0; i < depths.size(); ++i) {
      pending.open()[i].verdict = shared.question.at(depths[i]);
    }
    shared.costs.note_scan();
    shared.method = method;
  } catch (const OutOfMemory&) {
    shared.costs.note_table_failed(choice);
  }
}

void GiveUp::run(SharedSearch& /*shared*/, PendingCases& pending) const {
  for (OpenCase& each : pending.open()) {
    if (each.is_stuck) each.verdict = each.undecided(Status::out_of_memory);
  }
}

}  // namespace strata::detail
