#include "puzzles/api/state_arrays.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "puzzles/api/resources.hpp"
#include "puzzles/model/input_error.hpp"

namespace strata::puzzles {

std::vector<Cases> pack_rows(const Model& model, const StateCodes& codes, const CodeRows& states,
                             const detail::Context& context) {
  const KeyCodec codec(model);
  std::vector<Cases> batches(detail::divide_up(states.rows, kBatchRows));
  std::vector<std::string> faults(batches.size());
  for_each_index(context, {"pack", batches.size()}, [&](std::size_t batch) {
    const std::size_t begin = batch * kBatchRows;
    const std::size_t end = std::min(states.rows, begin + kBatchRows);
    std::vector<Word>& keys = batches[batch].keys;
    keys.resize((end - begin) * codec.width());
    std::vector<std::int64_t> row_codes(model.slots());
    State state;
    for (std::size_t row = begin; row < end; ++row) {
      states.read(row, row_codes);
      try {
        codes.decode(row_codes, state);
      } catch (const InputError& error) {
        faults[batch] = fmt::format("row {}: {}", row, error.what());
        return;
      }
      codec.pack(state, &keys[(row - begin) * codec.width()]);
    }
  });
  for (const std::string& fault : faults) {
    if (!fault.empty()) throw InputError(fault);
  }
  return batches;
}

void draw_codes(const Puzzle& puzzle, const StateCodes& codes, const DrawRequest& request,
                const Options& options, std::span<std::int32_t> rows,
                const std::function<void(std::size_t rows)>& on_rows) {
  Resources resources(options);
  const detail::Context& context = resources.context();
  const std::size_t slots = puzzle.model.slots();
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
  resources.run(
      [&] { puzzle.rules->draw_cases(puzzle.model, request, options.method, context, take); });
}

}  // namespace strata::puzzles
