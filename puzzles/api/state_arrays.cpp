#include "puzzles/api/state_arrays.hpp"

#include <algorithm>
#include <exception>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "puzzles/api/resources.hpp"
#include "puzzles/model/input_error.hpp"

namespace strata::puzzles {

Cases DistanceSolver::pack(const CodeRows& states, std::size_t begin, std::size_t end) const {
  Cases cases{.keys = std::vector<Word>((end - begin) * codec_.width())};
  std::vector<std::int64_t> codes(states.columns);
  State state;
  for (std::size_t row = begin; row < end; ++row) {
    states.read(row, codes);
    try {
      codes_.decode(codes, state);
    } catch (const InputError& error) {
      throw InputError(fmt::format("row {}: {}", row, error.what()));
    }
    codec_.pack(state, &cases.keys[(row - begin) * codec_.width()]);
  }
  return cases;
}

void DistanceSolver::solve(const CodeRows& states, const Taker& take) {
  constexpr std::size_t kBatchRows = 65536;
  const auto end_of = [&](std::size_t batch) {
    return std::min(states.rows, (batch + 1) * kBatchRows);
  };

  std::vector<Cases> batches(detail::divide_up(states.rows, kBatchRows));
  std::vector<std::exception_ptr> faults(batches.size());
  for_each_index(context_, {"pack", batches.size()}, [&](std::size_t batch) {
    try {
      batches[batch] = pack(states, batch * kBatchRows, end_of(batch));
    } catch (const InputError&) {
      faults[batch] = std::current_exception();
    }
  });
  for (const std::exception_ptr& fault : faults) {
    if (fault) std::rethrow_exception(fault);
  }

  Answers answers;
  for (std::size_t batch = 0; batch < batches.size(); ++batch) {
    std::size_t taken = 0;
    const auto take_new = [&](const detail::Answers& first) {
      take(std::span(first.verdicts).subspan(std::exchange(taken, first.verdicts.size())));
    };
    solver_.solve(batches[batch], static_cast<double>(states.rows - end_of(batch)), answers,
                  take_new);
    take_new(answers);
  }
}

void draw_codes(const Model& model, const StateCodes& codes, const DrawRequest& request,
                const Options& options, std::span<std::int32_t> rows,
                const std::function<void(std::size_t rows)>& on_rows) {
  Resources resources(options);
  const detail::Context& context = resources.context();
  const std::size_t slots = model.slots();
  const auto take = [&](std::uint64_t cases, const StateMaker& make) {
    for_each_chunk(context, {"draw", cases, 1024}, [&](std::size_t begin, std::size_t end) {
      State state;
      for (std::size_t row = begin; row < end; ++row) {
        context.throw_if_stopped();
        make(row, state);
        codes.encode(state, rows.subspan(row * slots, slots));
      }
      on_rows(end - begin);
    });
    rows = rows.subspan(cases * slots);
  };
  resources.run([&] { draw_cases(model, request, options.method, context, take); });
}

}  // namespace strata::puzzles
