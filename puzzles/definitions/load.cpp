#include "puzzles/definitions/load.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include <fmt/format.h>

#include "puzzles/builtin/families.hpp"
#include "puzzles/definitions/formats.hpp"
#include "puzzles/definitions/limits.hpp"
#include "puzzles/definitions/source_text.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/text/utf8.hpp"

namespace strata::puzzles {
namespace {

bool has_extension(std::string_view path, std::string_view extension) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  return path.size() >= extension.size() &&
         std::ranges::equal(path.substr(path.size() - extension.size()), extension, {}, lower);
}

bool is_tws_path(std::string_view path) {
  return has_extension(path, ".tws") || has_extension(path, ".def") ||
         has_extension(path, ".ksolve");
}

bool is_definition_path(std::string_view path) {
  return has_extension(path, ".toml") || has_extension(path, ".json") || is_tws_path(path);
}

}  // namespace

Puzzle load_puzzle(const std::string& name_or_path, const MoveChoice& choice) {
  if (is_definition_path(name_or_path)) {
    return parse_definition(read_definition_file(name_or_path), name_or_path, choice);
  }
  Puzzle puzzle = built_in_puzzle(name_or_path, choice);
  recognise_built_in(puzzle);
  return puzzle;
}

Puzzle load_definition(const std::string& name_or_path, const LoadOptions& options) {
  Puzzle puzzle = load_puzzle(name_or_path, {options.metric, options.moves});
  if (options.metric && !puzzle.rules->has_metric(*options.metric)) {
    throw InputError("--metric here is half or quarter: the others are for block puzzles");
  }
  if (options.zero_based && is_definition_path(name_or_path)) {
    throw InputError("--zero-based is for built-in puzzles: a file's labels are those of its goal");
  }
  if (options.zero_based) count_from_zero(puzzle);
  choose_goals(puzzle, options.goals);
  if (has_slides(puzzle.model) && !puzzle.model.hole) {
    puzzle.notes.push_back(name_or_path +
                           ": the goal has no hole, so no piece can move: write one as '.'");
  }
  return puzzle;
}

Puzzle parse_definition(std::string_view bytes, const std::string& path, const MoveChoice& choice) {
  const std::string stem = std::filesystem::path(path).stem().string();
  const std::string default_name = is_printable_utf8(stem) ? stem : "puzzle";
  try {
    const std::string text = plain_text(bytes);
    Puzzle puzzle = has_extension(path, ".json") ? read_kpuzzle(text, default_name, choice)
                    : is_tws_path(path)          ? read_tws_puzzle(text, default_name, choice)
                                                 : read_toml_puzzle(text, default_name, choice);
    recognise_built_in(puzzle);
    for (std::string& note : puzzle.notes) note = fmt::format("{}: {}", path, note);
    return puzzle;
  } catch (const LineFault& fault) {
    throw InputError(path, fault.line(), fault.what());
  }
}

}  // namespace strata::puzzles
