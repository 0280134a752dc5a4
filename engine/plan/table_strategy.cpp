#include "engine/plan/table_strategy.hpp"

#include <algorithm>
#include <string>

#include "engine/core/costs.hpp"
#include "engine/plan/policy.hpp"
#include "engine/tables/dense_table.hpp"
#include "engine/tables/memory_table.hpp"

namespace strata::detail {
namespace {

double bits_of(std::optional<std::uint32_t> modulus) { return modulus ? table_bits(*modulus) : 0; }

bool wants_paths(const Question& question) { return question.moves || question.needs_dag(); }

}  // namespace

double TableChoice::nanoseconds() const {
  const double visits = is_lean ? 0 : plan.passes * costs::kTableIndexInLayer;
  return plan.nanoseconds + plan.size * (costs::kTableIndex + visits);
}

std::optional<TableChoice> TableStrategy::plan(const Batch& batch,
                                               std::optional<std::uint32_t> modulus,
                                               double room) const {
  if (bits_of(modulus) >= too_many_bits_) return std::nullopt;
  const SearchRequest request{.method = batch.question.method,
                              .max_depth = batch.question.max_depth,
                              .visits_layers = true,
                              .extra_bits = bits_of(modulus)};
  const std::optional<Plan> dense = plan_dense(batch.space, request, room);
  const bool is_best = dense && dense->method == Method::tiled;
  if (const auto lean = modulus && !is_best ? plan_lean_table(batch.space, request) : std::nullopt;
      lean && lean->memory_bytes <= room && (!dense || lean->nanoseconds < dense->nanoseconds)) {
    return TableChoice{*lean, modulus, true};
  }
  return dense ? std::optional(TableChoice{*dense, modulus}) : std::nullopt;
}

/// The quickest way to search the whole space and answer the cases, if one fits.
std::optional<TableChoice> TableStrategy::choose(const Batch& batch) const {
  const double room = ball_.room(batch.context.memory);
  auto for_walking = plan(batch, modulus_for_walking(batch.space.graph()), room);
  if (wants_paths(batch.question)) return for_walking;

  auto scan = plan(batch, std::nullopt, room);
  if (!scan || !for_walking) return scan ? scan : for_walking;
  if (for_walking->nanoseconds() < scan->nanoseconds()) return for_walking;
  const double indices_each = scan->plan.size / batch.expected_open();
  if (batch.to_come == 0 && !has_scanned_ && indices_each > policy::kIndicesPerScannedCase)
    return scan;
  auto exact = plan(batch, kNoModulus, room);
  const bool exact_repays = exact && exact->plan.method == for_walking->plan.method &&
                            exact->is_lean == for_walking->is_lean &&
                            indices_each < policy::kIndicesPerWalkedCase;
  return exact_repays ? exact : for_walking;
}

void TableStrategy::refuse(const Batch& batch) const {
  const auto modulus = wants_paths(batch.question)
                           ? std::optional(modulus_for_walking(batch.space.graph()))
                           : std::nullopt;
  // There is no plan left if a table has turned out deeper than was guessed.
  const std::optional<TableChoice> smallest = plan(batch, modulus, kEndless);
  const std::string needed =
      smallest ? describe_bytes(batch.context.memory.total_for(smallest->plan.memory_bytes))
               : "more";
  throw OutOfMemory("not enough memory: the budget is " +
                    describe_bytes(static_cast<double>(batch.context.memory.total())) +
                    ", and the " + std::string(name_of(batch.question.method)) + " method needs " +
                    needed + ". Try more memory or another method");
}

bool TableStrategy::is_sized(const Batch& batch, double rent) {
  if (rent < rent_for_sizing_) return false;
  const bool is_known = batch.space.sizes_tiles_within(rent);
  rent_for_sizing_ = is_known ? 0 : policy::kRentGrowthBeforeSizing * rent;
  return is_known;
}

Quote TableStrategy::quote(const Batch& batch, double rent) {
  const Method method = batch.question.method;
  if (method == Method::hashed || method == Method::ida) return {};
  const bool is_named = method != Method::automatic;
  const double least_rent =
      std::max(costs::kCheapestTable * policy::kRentBeforeTable,
               choice_ ? choice_->nanoseconds() * policy::kRentBeforeTableIfRandom : 0);
  const bool is_due = is_named || (rent - rent_at_scan_ >= least_rent && is_sized(batch, rent));
  if (is_due) choice_ = choose(batch);
  if (!choice_ && is_named) refuse(batch);
  if (!choice_ || (!is_named && choice_->nanoseconds() > batch.most_table_nanoseconds())) return {};
  const double cost = choice_->nanoseconds();
  return {is_due ? cost + batch.expected_all() * costs::kTableLookUp : kEndless, cost,
          rent_at_scan_};
}

void TableStrategy::run(Batch& batch, double budget) {
  batch.reopen();
  ball_.release();
  const auto& [plan, modulus, is_lean] = *choice_;
  const std::optional<std::uint32_t> max_depth = batch.question.max_depth;
  try {
    if (modulus) {
      table_ = is_lean ? build_lean_table(batch.space, max_depth, *modulus, batch.context)
                       : build_table(batch.space, plan.method, max_depth, *modulus, batch.context);
      return;
    }
    const std::vector<std::uint32_t> depths =
        scan_depths(batch.space, batch.open_states(), plan.method, max_depth, batch.context);
    for (std::size_t i = 0; i < depths.size(); ++i) {
      batch.open()[i].decide(CaseAnswer{batch.question.at(depths[i])});
    }
    has_scanned_ = true;
    if (budget < kEndless) rent_at_scan_ = budget;
    batch.method = plan.method;
  } catch (const OutOfMemory&) {
    too_many_bits_ = bits_of(modulus);
    choice_.reset();
  }
}

}  // namespace strata::detail
