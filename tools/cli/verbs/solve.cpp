// `solve`, and `shorten`, which answers in the same forms.
#include <filesystem>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "tools/batch/shorten.hpp"
#include "tools/cli/io/folders.hpp"
#include "tools/cli/verbs/session.hpp"
#include "tools/cli/verbs/verbs.hpp"
#include "tools/render/plain_text.hpp"
#include "tools/render/units.hpp"

namespace strata::cli {
namespace {

std::string solve_totals(const batch::BatchResult& result, double seconds) {
  std::string text = fmt::format("{} in {}: {} solved", counted(result.cases, "case"),
                                 human_seconds(seconds), with_commas(result.tally[Status::solved]));
  for (const auto& [status, words] : {std::pair{Status::bounded, "bounded"},
                                      {Status::unreachable, "unreachable"},
                                      {Status::beyond_limit, "beyond the limit"},
                                      {Status::out_of_memory, "out of memory"},
                                      {Status::too_hard, "too hard"},
                                      {Status::timed_out, "timed out"},
                                      {Status::invalid, "invalid"}}) {
    if (result.tally[status] > 0)
      text += fmt::format(", {} {}", with_commas(result.tally[status]), words);
  }
  return text;
}

void show_totals(const Session& session, const batch::BatchResult& result) {
  if (isatty(STDERR_FILENO) == 1) session.warn(solve_totals(result, session.seconds()));
}

}  // namespace

batch::BatchRequest batch_request(const SolveFlags& flags, std::vector<std::string> files,
                                  const Session& session) {
  batch::BatchRequest request{
      .files = std::move(files),
      .judge = batch::find_judge(flags.judge, session.model()),
      .settings = {session.options(), !flags.no_moves, flags.count, flags.all},
      .form = flags.form};
  request.format = batch::format_named(flags.format);
  request.settings.slack = flags.slack.value_or(0);
  request.shared_solve = flags.shared_solve;
  if (!flags.table.empty()) request.settings.table = flags.table;
  return request;
}

int run_verb(const SolveFlags& flags) {
  const std::vector<std::string> inputs = files_in(flags.files);
  const bool has_one_each = !flags.output_dir.empty();
  const std::vector<std::string> outputs =
      has_one_each ? answer_files(inputs, flags.output_dir) : std::vector{flags.output};
  RunFiles files{named("FILE", inputs), named(has_one_each ? "--output-dir" : "-o", outputs)};
  files.inputs.push_back({"--table", flags.table});
  Session session(flags, files);
  const batch::BatchRequest request = batch_request(flags, inputs, session);

  if (std::error_code error;
      has_one_each && !std::filesystem::create_directories(flags.output_dir, error) && error) {
    throw std::system_error(error, "cannot make the folder " + flags.output_dir);
  }
  auto path = outputs.begin();
  std::optional<OutputFile> output(std::in_place, *path);
  batch::BatchSinks sinks =
      session.sinks([&](std::string_view text) { write_or_stop(*output, text); });
  if (has_one_each) {
    sinks.file_done = [&] {
      output->finish();
      if (++path != outputs.end()) output.emplace(*path);
    };
  }
  batch::BatchResult result;
  const bool is_whole = session.run([&] {
    result = solve_batch(session.definition(), request, sinks, session.context());
    session.batch_done(result);
  });

  const int code = session.exit_code(result);
  if (!has_one_each) output->finish();
  if (is_whole) show_totals(session, result);
  return code;
}

int run_verb(const ShortenFlags& flags) {
  const std::vector<std::string> cases = files_in(flags.files);
  RunFiles files{named("CASES", cases), {{"-o", flags.output}}};
  files.inputs.push_back({"ANSWERS", flags.answers});
  Session session(flags, files);
  OutputFile output(flags.output);
  const batch::BatchSinks sinks =
      session.sinks([&](std::string_view text) { write_or_stop(output, text); });
  batch::BatchResult result;
  const bool is_whole = session.run([&] {
    result = shorten_answers(session.definition(), batch_request(flags, cases, session),
                             flags.answers, sinks, session.context());
    session.batch_done(result);
  });
  const int code = session.exit_code(result);
  output.finish();
  if (is_whole) show_totals(session, result);
  return code;
}

}  // namespace strata::cli
