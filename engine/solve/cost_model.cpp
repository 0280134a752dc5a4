#include "engine/solve/cost_model.hpp"

#include <algorithm>
#include <cmath>

#include "engine/tables/dense_table.hpp"
#include "engine/tables/memory_table.hpp"

namespace strata::detail {
namespace {

/// Unlike a planned search, a batch regrows its maps and looks each layer up in another.
constexpr double kBatchOverhead = 2;

// Nanoseconds on one core.
constexpr double kCheapestTable = 500'000;
constexpr double kStampedIndex = 0.2;
constexpr double kStampedIndexAndLayer = 0.03;
constexpr double kTableLookUp = 30;
constexpr double kFirstProof = 5'000'000;
constexpr double kProof = 2'000;

double bits_of(std::optional<std::uint32_t> modulus) { return modulus ? table_bits(*modulus) : 0; }

/// By how much two balls' sizes multiply to more than that of one with both their radii. It is
/// about 1 in a tree, and large on a board, where many paths lead to each state.
double overlap_in(const Ball& ball) {
  const auto size_at = [&](std::uint32_t radius) {
    return static_cast<double>(ball.size_within(radius));
  };
  const std::uint32_t half = ball.radius() / 2;
  return size_at(half) * size_at(ball.radius() - half) / std::max(1.0, size_at(ball.radius()));
}

/// A random case meets the shared ball when their sizes multiply to the size of the space, times
/// their overlap. Balls that grow fast are mostly their last layers, which are never expanded.
double expanded_for_random(const Ball& ball, double cases, double states) {
  const double growth = ball.expected_next_layer() /
                        std::max(1.0, static_cast<double>(ball.layer_size(ball.radius())));
  return 2 * std::sqrt(cases * states * overlap_in(ball)) / std::max(1.0, growth / 2);
}

}  // namespace

double TableChoice::nanoseconds() const {
  const double visits = is_lean ? 0 : plan.passes * kStampedIndexAndLayer;
  return plan.nanoseconds + plan.size * (kStampedIndex + visits);
}

CostModel::CostModel(const Space& space, const Question& question)
    : space_(space),
      question_(question),
      each_(kBatchOverhead * hashed_nanoseconds(space.graph())) {}

std::optional<TableChoice> CostModel::plan_table(std::optional<std::uint32_t> modulus,
                                                 double room) const {
  if (bits_of(modulus) >= too_many_bits_.value_or(kEndless)) return std::nullopt;
  const SearchRequest request{.method = question_.method,
                              .max_depth = question_.max_depth,
                              .visits_layers = true,
                              .extra_bits = bits_of(modulus)};
  const std::optional<Plan> plan = plan_dense(space_, request, room);
  const bool is_best = plan && plan->method == Method::tiled;
  if (const auto lean = modulus && !is_best ? plan_lean_table(space_, request) : std::nullopt;
      lean && lean->memory_bytes <= room && (!plan || lean->nanoseconds < plan->nanoseconds)) {
    return TableChoice{*lean, modulus, true};
  }
  return plan ? std::optional(TableChoice{*plan, modulus}) : std::nullopt;
}

std::optional<TableChoice> CostModel::choose_table(const Outlook& outlook) const {
  if (question_.method == Method::hashed || question_.method == Method::ida) return std::nullopt;
  auto for_walking = plan_table(modulus_for_walking(space_.graph()), outlook.room);
  if (outlook.wants_paths) return for_walking;

  auto scan = plan_table(std::nullopt, outlook.room);
  if (!scan || !for_walking) return scan ? scan : for_walking;
  if (for_walking->nanoseconds() < scan->nanoseconds()) return for_walking;
  // In indices, what it costs to test a case against every layer, and to walk it to the root.
  constexpr double kScannedCase = 512;
  constexpr double kWalkedCase = 4096;
  const double size = scan->plan.size;
  if (outlook.is_last_batch && !has_scanned_ && outlook.open_cases * kScannedCase < size)
    return scan;
  auto exact = plan_table(kNoModulus, outlook.room);
  const bool exact_repays = exact && exact->plan.method == for_walking->plan.method &&
                            exact->is_lean == for_walking->is_lean &&
                            outlook.open_cases * kWalkedCase > size;
  return exact_repays ? exact : for_walking;
}

std::optional<TableChoice> CostModel::table_if_it_repays(const Ball& ball, const Outlook& outlook) {
  constexpr double kFairShare = 1.0 / 2;
  constexpr double kShareIfEnding = 1.5;
  constexpr double kShareIfRandom = 1.0 / 16;
  const double soon = spent_after(outlook.next_step) + outlook.spent_on_ida;
  // Even planning takes time, which the smallest batches must not pay.
  if (soon < std::max(kCheapestTable * kFairShare, table_cost_ * kShareIfRandom)) {
    return std::nullopt;
  }
  std::optional<TableChoice> choice = choose_table(outlook);
  if (!choice) return std::nullopt;
  const Plan& plan = choice->plan;
  table_cost_ = choice->nanoseconds();
  const double cost = table_cost_ + outlook.all_cases * kTableLookUp;
  if (ball_cost(outlook.rest_of_ball) < cost) return std::nullopt;
  const double if_random =
      each_ * expanded_for_random(ball, outlook.open_cases, space_.reachable().value_or(plan.size));
  // Cases that have outlasted that guess say nothing of when they will end.
  const bool may_end_soon = spent_ < if_random && 2 * if_random < cost;
  const bool are_few_left = outlook.open_cases < 0.1 * outlook.all_cases;
  if (soon >= cost * (may_end_soon || are_few_left ? kShareIfEnding : kFairShare)) return choice;

  const bool looks_random = outlook.open_cases >= 0.9 * outlook.all_cases;
  const bool early = looks_random && soon >= table_cost_ * kShareIfRandom && if_random >= 2 * cost;
  return early ? choice : std::nullopt;
}

TableChoice CostModel::insist_on_table(const Outlook& outlook, const MemoryBudget& memory) const {
  if (const auto choice = choose_table(outlook)) return *choice;
  const auto modulus =
      outlook.wants_paths ? std::optional(modulus_for_walking(space_.graph())) : std::nullopt;
  // There is no plan left if a table has turned out deeper than was guessed.
  const std::optional<TableChoice> smallest = plan_table(modulus, kEndless);
  const std::string needed =
      smallest ? describe_bytes(MemoryBudget::total_for(smallest->plan.memory_bytes)) : "more";
  throw OutOfMemory("not enough memory: the budget is " +
                    describe_bytes(static_cast<double>(memory.total())) + ", and the " +
                    std::string(name_of(question_.method)) + " method needs " + needed +
                    ". Try more memory or another method");
}

double CostModel::meeting_cost(const Ball& ball, double cases, std::uint32_t depth,
                               double room) const {
  if (ball.size() == 0) return kEndless;  // the seeds are only a test
  const double within = std::min(ball.expected_size(std::max(depth, ball.radius())),
                                 space_.reachable().value_or(kEndless));
  // The shared ball is as large as all the cases' own together, or else reaches them all.
  const double shared = std::min(within, std::sqrt(cases * within));
  if (Ball::bytes_for(space_.graph().width(), shared / cases) > room) return kEndless;
  // Last layers are made but never expanded.
  return each_ * 2 * shared / ball.expected_next_layer() *
         static_cast<double>(ball.layer_size(ball.radius()));
}

void CostModel::note_table_failed(const TableChoice& choice) {
  too_many_bits_ = bits_of(choice.modulus);
}

void CostModel::note_scan() {
  has_scanned_ = true;
  spent_ = 0;
}

bool CostModel::proofs_repay(std::size_t cases) const {
  return spent_ >= std::max(kFirstProof, kProof * static_cast<double>(cases));
}

double CostModel::final_size_of(const Ball& ball) const {
  // Finding out how many states there are takes longer than a small search.
  const double all = spent_ >= kCheapestTable ? space_.reachable().value_or(kEndless) : kEndless;
  return question_.max_depth ? std::min(all, ball.expected_size(*question_.max_depth)) : all;
}

}  // namespace strata::detail
