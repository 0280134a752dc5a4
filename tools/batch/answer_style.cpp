#include "tools/batch/answer_style.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace strata::batch {

using namespace puzzles;

namespace {

constexpr std::array<std::string_view, 6> kStatusNames{
    "solved", "unreachable", "beyond-limit", "out-of-memory", "invalid", "timed-out"};

std::string& words_for(AnswerStyle& style, Status status) {
  return style.unsolved[static_cast<std::size_t>(status)];
}

void name_statuses(AnswerStyle& style, const Around& around) {
  for (std::size_t status = 0; status < kStatusNames.size(); ++status) {
    style.unsolved[status] = around.before + std::string(kStatusNames[status]) + around.after;
  }
}

std::string json_name(std::string_view name) {
  std::string text = "\"";
  for (const char byte : name) {
    if (byte == '"' || byte == '\\') text += '\\';
    text += byte;  // definitions allow only printable UTF-8
  }
  return text + '"';
}

std::string csv_name(std::string_view name) {
  std::string text;
  for (const char byte : name) text.append(byte == '"' ? 2 : 1, byte);
  return text;
}

AnswerStyle text_style(const Model& model, const SolveSettings& settings) {
  AnswerStyle style{.distance = Around{},
                    .deepest = settings.options.max_depth.value_or(UINT32_MAX)};
  if (settings.moves) style.path.emplace();
  if (settings.count) style.count = {" (", " shortest)"};
  for (const Move& move : model.moves) style.first_moves.push_back(' ' + move.name);
  style.later_moves = style.first_moves;
  name_statuses(style, {"", "\n"});
  words_for(style, Status::beyond_limit) =
      fmt::format(">{}\n", settings.options.max_depth.value_or(0));
  return style;
}

AnswerStyle csv_style(const Model& model, const SolveSettings& settings) {
  AnswerStyle style{.header = "case,status,distance,moves",
                    .number = Around{"", ","},
                    .distance = Around{"solved,", ","}};
  style.header += settings.count ? ",solutions\n" : "\n";
  const bool needs_quotes = std::ranges::any_of(model.moves, [](const Move& move) {
    return move.name.find_first_of("\",;") != std::string::npos;
  });
  if (settings.moves) style.path = needs_quotes ? Around{"\"", "\""} : Around{};
  if (settings.count) style.count = {",", ""};
  for (const Move& move : model.moves) {
    // A spreadsheet would run the cell as a formula, but for the apostrophe.
    const bool is_formula = move.name.find_first_of("=+-@") == 0;
    style.first_moves.push_back((is_formula ? "'" : "") + csv_name(move.name));
    style.later_moves.push_back(' ' + csv_name(move.name));
  }
  name_statuses(style, {"", settings.count ? ",,,\n" : ",,\n"});
  return style;
}

AnswerStyle jsonl_style(const Model& model, const SolveSettings& settings) {
  AnswerStyle style{.number = Around{R"({"case":)", ","},
                    .distance = Around{R"("status":"solved","distance":)", ""},
                    .at_least = R"(,"at_least":)",
                    .end = "}\n"};
  if (settings.moves) style.path = {R"(,"moves":[)", "]"};
  if (settings.count) style.count = {R"(,"solutions":")", "\""};
  if (settings.all > 0) style.paths = {R"(,"paths":[)", "]"};
  for (const Move& move : model.moves) {
    style.first_moves.push_back(json_name(move.name));
    style.later_moves.push_back(',' + json_name(move.name));
  }
  name_statuses(style, {R"("status":")", "\"}\n"});
  return style;
}

}  // namespace

std::string_view name_of(Status status) { return kStatusNames[static_cast<std::size_t>(status)]; }

AnswerStyle answer_style(const Model& model, AnswerFormat format, const SolveSettings& settings) {
  if (format == AnswerFormat::csv) return csv_style(model, settings);
  if (format == AnswerFormat::jsonl) return jsonl_style(model, settings);
  return text_style(model, settings);
}

AnswerStyle answer_style(const Model& model, const Judge& judge) {
  AnswerStyle style{.numbers_only_solved = true, .deepest = judge.max_depth.value_or(UINT32_MAX)};
  if (judge.is_numbered) style.number = {"Case ", ": "};
  if (judge.has_distance) {
    style.distance = {std::string(judge.before_distance), std::string(judge.after_distance)};
  }
  if (judge.has_letters) style.path = {judge.has_distance ? "\n" : "", ""};
  for (const Move& move : model.moves) style.first_moves.push_back(move.name);
  style.later_moves = style.first_moves;
  name_statuses(style, {"", "\n"});
  if (!judge.no_path.empty()) {
    words_for(style, Status::unreachable) = std::string(judge.no_path) + '\n';
    words_for(style, Status::beyond_limit) = std::string(judge.no_path) + '\n';
  }
  return style;
}

}  // namespace strata::batch
