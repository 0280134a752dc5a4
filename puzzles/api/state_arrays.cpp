#include "puzzles/api/state_arrays.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "puzzles/api/resources.hpp"
#include "puzzles/cases/read_cases.hpp"
#include "puzzles/definitions/load.hpp"
#include "puzzles/model/input_error.hpp"

namespace strata::puzzles {

namespace {

/// Reading text is slow enough for far smaller tasks than a chunk of rows.
constexpr std::size_t kTextsPerTask = 256;

void append_list(const CaseList& more, std::size_t width, CaseList& list) {
  for (const std::uint32_t before : more.invalid)
    list.invalid.push_back(static_cast<std::uint32_t>(list.valid_count + before));
  more.valid.for_each(width, [&](std::uint32_t, CaseEnds one) { list.valid.add(width, one); });
  list.valid.note_scramble(more.valid.shortest_scramble);
  list.valid_count += more.valid_count;
  list.diagnostics.insert(list.diagnostics.end(), more.diagnostics.begin(), more.diagnostics.end());
}

}  // namespace

void for_each_state(const StateCodes& codes, const CodeRows& states, std::size_t grain,
                    const detail::Context& context,
                    const std::function<void(std::size_t, const State&)>& visit) {
  codes.require_arrays();
  std::vector<std::string> faults(detail::divide_up(states.rows, grain));
  for_each_index(context, {"pack", faults.size()}, [&](std::size_t run) {
    context.throw_if_stopped();
    std::vector<std::int64_t> row_codes(codes.model().slots());
    State state;
    for (std::size_t row = run * grain; row < std::min(states.rows, (run + 1) * grain); ++row) {
      states.read(row, row_codes);
      try {
        codes.decode(row_codes, state);
      } catch (const InputError& error) {
        faults[run] = fmt::format("row {}: {}", row, error.what());
        return;
      }
      visit(row, state);
    }
  });
  for (const std::string& fault : faults) {
    if (!fault.empty()) throw InputError(fault);
  }
}

std::vector<Cases> pack_rows(const StateCodes& codes, const CodeRows& states,
                             const detail::Context& context) {
  const KeyCodec codec(codes.model());
  std::vector<Cases> chunks(detail::divide_up(states.rows, kChunkRows));
  for_each_state(codes, states, kChunkRows, context, [&](std::size_t row, const State& state) {
    std::vector<Word>& keys = chunks[row / kChunkRows].keys;
    if (keys.empty()) keys.resize(std::min(kChunkRows, states.rows - row) * codec.width());
    codec.pack(state, &keys[row % kChunkRows * codec.width()]);
  });
  return chunks;
}

CaseList read_texts(const CaseLanguage& language, std::span<const std::string> texts,
                    const detail::Context& context) {
  std::vector<CaseList> parts(detail::divide_up(texts.size(), kTextsPerTask));
  for_each_index(context, {"parse", parts.size()}, [&](std::size_t part) {
    const std::span<const std::string> rest = texts.subspan(part * kTextsPerTask);
    for (const std::string& text : rest.first(std::min(kTextsPerTask, rest.size())))
      read_case(language, text, parts[part]);
  });
  CaseList list;
  for (const CaseList& part : parts) append_list(part, language.codec.width(), list);
  return list;
}

Cases valid_cases(const Puzzle& puzzle, std::span<const std::string> texts,
                  const Options& options) {
  const CaseLanguage language(puzzle, case_syntax(puzzle));
  Resources resources(options);
  CaseList list;
  resources.run([&] { list = read_texts(language, texts, resources.context()); });
  if (list.invalid.empty()) return std::move(list.valid);
  const auto error = std::ranges::find(list.diagnostics, true, &Diagnostic::is_error);
  throw InputError(fmt::format("item {}: {}", list.invalid.front(), error->cause));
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
