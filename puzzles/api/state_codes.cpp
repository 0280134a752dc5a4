#include "puzzles/api/state_codes.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "puzzles/model/input_error.hpp"
#include "puzzles/text/number.hpp"

namespace strata::puzzles {
namespace {

constexpr Cell kNoCell{0, UINT16_MAX};

using CodeTable = std::vector<std::vector<std::int32_t>>;

/// Empty unless every piece can be its own code.
CodeTable own_numbers(const Model& model) {
  std::vector<std::int32_t> numbers;
  for (const Label& label : model.labels) {
    const std::int32_t number = parse_integer<std::int32_t>(label.name).value_or(-1);
    const bool fits = number >= 0 && number <= StateCodes::kLargestOwnCode &&
                      std::to_string(number) == label.name;
    if (label.twists > 1 || (!fits && label.name != ".")) return {};
    numbers.push_back(number);
  }
  const std::int32_t hole = std::ranges::count(numbers, 0) > 0 ? std::ranges::max(numbers) + 1 : 0;
  CodeTable codes;
  for (const std::int32_t number : numbers) codes.push_back({number < 0 ? hole : number});
  return codes;
}

std::string cell_text(const Label& label, std::size_t twist) {
  return twist == 0 ? label.name : fmt::format("{}:{}", label.name, twist);
}

CodeTable counted_codes(const Model& model) {
  std::map<std::string, std::int32_t> known;
  CodeTable codes;
  for (const Label& label : model.labels) {
    codes.emplace_back();
    for (std::size_t twist = 0; twist < label.twists; ++twist) {
      const auto next = static_cast<std::int32_t>(known.size());
      codes.back().push_back(known.try_emplace(cell_text(label, twist), next).first->second);
    }
  }
  return codes;
}

}  // namespace

StateCodes::StateCodes(const Puzzle& puzzle)
    : model_(puzzle.model),
      rules_(*puzzle.rules),
      codes_(own_numbers(model_)),
      numbers_are_codes_(!codes_.empty()) {
  if (!numbers_are_codes_) codes_ = counted_codes(model_);
  for (const PieceSet& set : model_.sets) {
    std::vector<Cell>& cells = cells_.emplace_back();
    for (auto id = static_cast<LabelId>(set.first_label); id < set.first_label + set.labels; ++id) {
      for (std::size_t twist = 0; twist < codes_[id].size(); ++twist) {
        const auto code = static_cast<std::size_t>(codes_[id][twist]);
        texts_.resize(std::max(texts_.size(), code + 1));
        texts_[code] = cell_text(model_.labels[id], twist);
        cells.resize(std::max(cells.size(), code + 1), kNoCell);
        cells[code] = {id, static_cast<std::uint16_t>(twist)};
      }
    }
  }
}

void StateCodes::require_arrays() const { rules_.require_shared_pieces("an array of codes"); }

void StateCodes::encode(const State& state, std::span<std::int32_t> row) const {
  std::ranges::transform(state, row.begin(),
                         [&](Cell cell) { return codes_[cell.label][cell.twist]; });
}

void StateCodes::decode(std::span<const std::int64_t> row, State& state) const {
  require_arrays();
  if (row.size() != model_.slots()) {
    throw InputError(fmt::format("expected {} codes, found {}", model_.slots(), row.size()));
  }
  state.resize(row.size());
  std::size_t slot = 0;
  for (std::size_t set = 0; set < cells_.size(); ++set) {
    const std::span<const Cell> cells = cells_[set];
    for (const std::size_t end = slot + model_.sets[set].slots; slot < end; ++slot) {
      const auto code = static_cast<std::uint64_t>(row[slot]);
      if (code >= cells.size() || cells[code] == kNoCell) {
        throw InputError(
            fmt::format("{} is not the code of a piece for column {}", row[slot], slot));
      }
      state[slot] = cells[code];
    }
  }
  if (is_banned(model_, state)) throw InputError("the puzzle rules this state out as illegal");
}

}  // namespace strata::puzzles
