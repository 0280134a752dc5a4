#include "tools/batch/answer_style.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "puzzles/text/utf8.hpp"
#include "tools/render/plain_text.hpp"

namespace strata::batch {

using namespace puzzles;

namespace {

std::string& words_for(AnswerStyle& style, Status status) {
  return style.unsolved[static_cast<std::size_t>(status)];
}

void name_statuses(AnswerStyle& style, const Around& around) {
  for (std::size_t status = 0; status < kStatusNames.size(); ++status) {
    style.unsolved[status] = around.before + std::string(kStatusNames[status]) + around.after;
  }
}

std::string csv_name(std::string_view name) {
  std::string text;
  for (const char byte : name) text.append(byte == '"' ? 2 : 1, byte);
  return text;
}

/// A spreadsheet would run such a cell as a formula, but for an apostrophe before it.
std::string csv_start(std::string_view name) {
  return (name.find_first_of("=+-@\t") == 0 ? "'" : "") + csv_name(name);
}

bool needs_csv_quotes(std::string_view name) {
  return name.find_first_of("\",;") != std::string_view::npos;
}

AnswerStyle text_style(const Model& model, const SolveSettings& settings) {
  AnswerStyle style{.distance = Around{},
                    .deepest = depth_limit(settings.options).value_or(UINT32_MAX)};
  style.bounds = [](std::uint32_t least, std::uint32_t most) {
    return fmt::format("{}..{}", least, most);
  };
  if (settings.moves) style.path.emplace();
  if (settings.count) style.count = {" (", settings.slack > 0 ? " in all)" : " shortest)"};
  for (const Move& move : model.moves) style.first_moves.push_back(' ' + move.name);
  style.later_moves = style.first_moves;
  name_statuses(style, {"", "\n"});
  words_for(style, Status::beyond_limit) =
      fmt::format(">{}\n", depth_limit(settings.options).value_or(0));
  return style;
}

AnswerStyle csv_style(const Model& model, const SolveSettings& settings) {
  AnswerStyle style{.header = "case,status,distance,moves",
                    .number = Around{"", ","},
                    .distance = Around{"solved,", ","}};
  std::string empty_fields = ",,";
  if (settings.count) {
    style.header += ",solutions";
    empty_fields += ',';
  }
  if (settings.options.measure) {
    style.header += ",bound,nodes,seconds";
    style.measures = [](const Measures& its) {
      return fmt::format(",{},{},{:.6f}", its.bound, its.nodes, its.seconds);
    };
  }
  if (settings.options.wants_short_paths()) {
    style.header += ",at_least,at_most";
    empty_fields += ",,";
    style.at_least = {"", ",\n"};
    style.bounds = [](std::uint32_t, std::uint32_t) { return std::string("bounded,,"); };
    style.has_bound_columns = true;
  }
  style.header += '\n';
  const bool needs_quotes = std::ranges::any_of(model.moves, needs_csv_quotes, &Move::name);
  if (settings.moves) style.path = needs_quotes ? Around{"\"", "\""} : Around{};
  if (settings.count) style.count = {",", ""};
  for (const Move& move : model.moves) {
    style.first_moves.push_back(csv_start(move.name));
    style.later_moves.push_back(' ' + csv_name(move.name));
  }
  name_statuses(style, {"", empty_fields + '\n'});
  if (settings.options.measure)
    words_for(style, Status::invalid) = "invalid,,," + empty_fields + '\n';
  return style;
}

AnswerStyle jsonl_style(const Model& model, const SolveSettings& settings) {
  AnswerStyle style{.number = Around{R"({"case":)", ","},
                    .distance = Around{R"("status":"solved","distance":)", ""},
                    .at_least = Around{R"(,"at_least":)", "}\n"},
                    .end = "}\n"};
  style.bounds = [](std::uint32_t least, std::uint32_t most) {
    return fmt::format(R"("status":"bounded","at_least":{},"at_most":{})", least, most);
  };
  if (settings.moves) style.path = {R"(,"moves":[)", "]"};
  if (settings.count) style.count = {R"(,"solutions":")", "\""};
  if (settings.options.measure) {
    style.measures = [](const Measures& its) {
      return fmt::format(R"(,"bound":{},"nodes":{},"seconds":{:.6f})", its.bound, its.nodes,
                         its.seconds);
    };
  }
  if (settings.all > 0) style.paths = {R"(,"paths":[)", "]"};
  for (const Move& move : model.moves) {
    style.first_moves.push_back('"' + json_text(move.name) + '"');
    style.later_moves.push_back(',' + style.first_moves.back());
  }
  name_statuses(style, {R"("status":")", "\"}\n"});
  return style;
}

}  // namespace

std::string json_text(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::optional<CodePoint> point = first_code_point(text);
    const std::string_view bytes = text.substr(0, point ? point->bytes : 1);
    text.remove_prefix(bytes.size());
    const std::string shown = cli::printable(bytes);
    if (point && shown != bytes) {
      escaped += fmt::format("\\u{:04x}", std::uint32_t{point->code});
      continue;
    }
    if (shown.front() == '"' || shown.front() == '\\') escaped += '\\';
    escaped += shown;
  }
  return escaped;
}

std::string csv_cell(std::string_view raw) {
  const std::string text = cli::printable(raw);
  return needs_csv_quotes(text) ? '"' + csv_start(text) + '"' : csv_start(text);
}

AnswerStyle answer_style(const Model& model, AnswerFormat format, const SolveSettings& settings,
                         bool has_ids) {
  AnswerStyle style;
  if (format == AnswerFormat::csv) {
    style = csv_style(model, settings);
    if (has_ids) style.header.insert(style.header.find(','), ",id");
    style.id = {"", ","};
    style.escape_id = csv_cell;
  } else if (format == AnswerFormat::jsonl) {
    style = jsonl_style(model, settings);
    style.id = {R"("id":")", "\","};
    style.escape_id = json_text;
  } else {
    style = text_style(model, settings);
    style.id = {"", ": "};
    style.escape_id = cli::printable;
  }
  if (!has_ids) style.id.reset();
  if (!settings.options.wants_short_paths()) style.bounds = nullptr;
  return style;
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
