// Every verb and flag. This is the only file that sees CLI11, which is slow to compile.
#include "tools/cli/command_line.hpp"

#include <array>
#include <concepts>
#include <functional>
#include <stdexcept>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "tools/cli/examples.hpp"
#include "tools/cli/flag_values.hpp"

namespace strata::cli {
namespace {

using CLI::App;
using CLI::Option;
using Value = const std::string&;

constexpr std::uint64_t kMostThreads = 4096;
constexpr std::uint64_t kLargestCount = 1'000'000'000;

struct Flag {
  std::string name;
  std::string value;
  std::string help;
};

/// A flag that is given twice takes its last value.
Option* add_flag(App& verb, const Flag& flag, const std::function<void(Value)>& read) {
  const auto read_or_refuse = [read, name = flag.name](const CLI::results_t& values) {
    try {
      read(values.back());
    } catch (const std::invalid_argument& error) {
      throw CLI::ValidationError(name, error.what());
    }
    return true;
  };
  return verb.add_option(flag.name, read_or_refuse, flag.help)->type_name(flag.value)->take_last();
}

Option* add_text(App& verb, const Flag& flag, std::string& text) {
  return add_flag(verb, flag, [&text](Value value) {
    if (value.empty()) throw std::invalid_argument("the value is empty");
    text = value;
  });
}

template <class Number, class Field>
Option* add_number(App& verb, const Flag& flag, Field& field, std::uint64_t least,
                   std::uint64_t most = kLargestCount) {
  return add_flag(verb, flag, [&field, least, most](Value value) {
    field = static_cast<Number>(read_number(value, least, most));
  });
}

Option* add_format(App& verb, std::string& format, const std::string& json) {
  return add_flag(verb, {"--format", "text|csv|" + json, "The form of the output"},
                  [&format, json](Value value) {
                    read_choice(value, {"text", "csv", json});
                    format = value;
                  });
}

Option* add_judge(App& verb, std::string& judge) {
  return add_text(verb, {"--judge", "NAME", "Use an online judge's formats: see `strata list`"},
                  judge);
}

Option* add_output(App& verb, std::string& output) {
  return add_text(verb, {"-o,--output", "OUT", "Write to OUT, replacing it only when done"},
                  output);
}

void add_search_flags(App& verb, SearchFlags& flags) {
  add_text(verb, {"PUZZLE", "", "A name from `strata list`, or a .toml, .tws or .json file"},
           flags.puzzle)
      ->required();
  verb.option_defaults()->group("Search options");
  add_number<unsigned>(verb, {"--threads", "N", "Default: the usable cores"}, flags.options.threads,
                       1, kMostThreads);
  add_flag(verb, {"--memory", "SIZE", "Such as 512M or 8G. Default: most of what is free"},
           [&](Value value) { flags.options.memory_bytes = read_size(value); });
  add_flag(verb, {"--method", "METHOD", "auto (the default), hashed, ranked, tiled or ida"},
           [&](Value value) { flags.options.method = read_method(value); });
  add_flag(verb,
           {"--metric", "NAME", "One move: half or quarter, and for blocks step, slide or path"},
           [&](Value value) { flags.load.metric = read_metric(value); });
  add_flag(verb, {"--moves", "A,B", "Use only these moves"},
           [&](Value value) { flags.load.moves = read_list(value); });
  add_flag(verb, {"--goal", "STATE", "Replace the goal; ? is any piece. Repeat it for several"},
           [&](Value value) { flags.load.goals.push_back(value); })
      ->trigger_on_parse();
  verb.add_flag("--zero-based", flags.load.zero_based, "A built-in puzzle's labels start at 0");
  add_flag(verb,
           {"--time-limit", "SECONDS", "For each case, with its share of tables. 0 is no limit"},
           [&](Value value) { flags.options.time_limit = read_seconds(value); });
  add_text(verb, {"--cache", "DIR", "Keep pattern tables here between runs"}, flags.options.cache);
  add_text(verb, {"--stats", "FILE.json", "Write each layer, table and IDA* limit, with its time"},
           flags.stats);
  add_text(verb, {"--trace", "FILE.json", "Write a trace that Perfetto opens"}, flags.trace);
  verb.add_flag("-q,--quiet", flags.quiet, "Print no progress, notes or warnings");
  verb.option_defaults()->group("Options");
}

/// How the files hold their cases, unless a judge says so. `judge` may be null.
void add_form_flags(App& verb, puzzles::CaseForm& form, Option* judge) {
  for (Option* flag :
       {verb.add_flag("--ids", form.has_ids, "Each case begins with its name"),
        add_flag(verb,
                 {"--columns", "A,B", "Read only these fields of a CSV file: names, 2 or 3-11"},
                 [&form](Value value) { form.columns = read_columns(value); }),
        verb.add_flag("--pairs", form.has_pairs,
                      "Each two states in a row are a start and its target")}) {
    if (judge != nullptr) flag->excludes(judge);
  }
}

Option* add_effort(App& verb, Options& options) {
  return add_flag(verb, {"--effort", "X", "How hard to try for a short path. Default: 1"},
                  [&options](Value value) { options.effort = read_effort(value); });
}

/// Each of these asks for short paths.
std::array<Option*, 3> add_short_flags(App& verb, Options& options) {
  return {
      verb.add_flag("--short", options.short_paths,
                    "Give a hard case a short path, and a proved lower bound"),
      add_effort(verb, options),
      add_number<std::uint32_t>(
          verb, {"--within", "N", "Stop at the first path of at most N moves"}, options.within, 0)};
}

/// What `solve` shares with `profile`. Returns `--judge`.
Option* add_answer_flags(App& verb, SolveFlags& flags) {
  Option* judge = add_judge(verb, flags.judge);
  add_form_flags(verb, flags.form, judge);
  for (Option* ruled_out : {
           add_number<std::uint32_t>(verb, {"--max-depth", "N", "Answer >N for a deeper case"},
                                     flags.options.max_depth, 0),
           verb.add_flag("--no-moves", flags.no_moves, "Print distances only"),
           verb.add_flag("--count", flags.count, "Count the shortest paths"),
           add_number<std::size_t>(verb, {"--all", "K", "Print the first K of them; needs jsonl"},
                                   flags.all, 1),
           add_number<std::uint32_t>(
               verb, {"--slack", "K", "Count or list paths of up to K more moves too"}, flags.slack,
               0, detail::kMostSlack),
       }) {
    ruled_out->excludes(judge);
  }
  for (Option* flag : add_short_flags(verb, flags.options)) {
    for (const char* name : {"--judge", "--count", "--all", "--max-depth"}) flag->excludes(name);
  }
  add_text(verb, {"--table", "FILE", "Answer from a table that `explore --save` wrote"},
           flags.table);
  return judge;
}

void refuse_idle_slack(const SolveFlags& flags) {
  if (flags.slack && !flags.count && flags.all == 0)
    throw CLI::ValidationError("--slack needs --all or --count");
}

/// What `explore` shares with `profile`.
void add_census_flags(App& verb, puzzles::ExploreSettings& settings) {
  add_flag(verb,
           {"--from", "STATE", "Use this state as the goal, or start from this board of blocks"},
           [&](Value value) { settings.from = value; });
  add_number<std::size_t>(verb, {"--antipodes", "K", "Print up to K of the deepest states"},
                          settings.antipodes, 0);
}

void declare(App& verb, SolveFlags& flags) {
  flags.files = {"-"};
  verb.add_option("FILE", flags.files, "Files or folders of cases. Default, or -: standard input")
      ->type_name("");
  Option* output = add_output(verb, flags.output);
  add_text(verb, {"--output-dir", "DIR", "Write DIR/a.out for a.txt, and so for each FILE"},
           flags.output_dir)
      ->excludes(output);
  add_format(verb, flags.format, "jsonl")->excludes(add_answer_flags(verb, flags));
  verb.add_flag("--measure", flags.options.measure,
                "Add each case's bound, nodes and seconds; needs csv or jsonl")
      ->excludes("--judge");
  verb.parse_complete_callback([&] {
    refuse_idle_slack(flags);
    if (flags.options.measure && flags.format == "text") {
      throw CLI::ValidationError("--measure needs --format csv or jsonl");
    }
    if (flags.all > 0 && flags.format != "jsonl") {
      throw CLI::ValidationError("--all needs --format jsonl");
    }
  });
}

void declare(App& verb, ExploreFlags& flags) {
  add_format(verb, flags.format, "json");
  add_number<std::uint32_t>(verb, {"--max-depth", "N", "Stop at this depth"},
                            flags.options.max_depth, 0);
  add_census_flags(verb, flags.settings);
  add_text(verb, {"--plot", "FILE.svg", "Chart the layers"}, flags.plot);
  add_text(verb, {"--save", "FILE", "Write a distance table for `solve --table`"},
           flags.settings.save);
  verb.add_flag("--dry-run", flags.dry_run, "Print the method, memory and disk, and stop");
  Option* workdir =
      add_text(verb, {"--workdir", "DIR", "Keep checkpoints here, and what outgrows memory"},
               flags.settings.workdir);
  add_flag(verb, {"--checkpoint-every", "SECONDS", "0 is after every layer"}, [&](Value value) {
    flags.settings.checkpoint_seconds = read_seconds(value);
  })->needs(workdir);
}

void declare(App& verb, GenerateFlags& flags) {
  add_number<std::uint64_t>(verb, {"--cases", "N", "How many"}, flags.draw.cases, 0, INT64_MAX)
      ->required();
  add_number<std::uint64_t>(verb, {"--seed", "S", "The same seed gives the same cases"},
                            flags.draw.seed, 0, UINT64_MAX);
  add_flag(verb, {"--depth", "D|A-B", "Only cases of exactly D moves, or of A to B equally often"},
           [&flags](Value value) { flags.draw.depths = read_depths(value); });
  add_flag(verb, {"--walk", "N|A-B", "Cases that end so many random steps from the goal"},
           [&flags](Value value) { flags.draw.walks = read_depths(value); });
  verb.add_flag("--distinct", flags.draw.distinct, "No case twice");
  add_flag(verb, {"--unsolvable", "F", "This share of the cases has no solution, such as 0.25"},
           [&flags](Value value) { flags.draw.unsolvable = read_share(value); });
  verb.add_flag("--pairs", flags.draw.pairs, "Draw both ends of 'A -> B'");
  add_judge(verb, flags.judge);
  add_output(verb, flags.output);
}

void declare(App& verb, CheckFlags& flags) {
  add_text(verb, {"CASES", "", "A file or a folder of cases"}, flags.cases)->required();
  add_text(verb, {"ANSWERS", "", "Their answers: paths, or any output of `solve`"}, flags.answers)
      ->required();
  add_format(verb, flags.format, "jsonl");
  verb.add_flag("--any-length", flags.takes_any_length,
                "Pass every path that reaches the goal, with no search");
  Option* judge = add_judge(verb, flags.judge);
  add_form_flags(verb, flags.form, judge);
  add_number<std::uint32_t>(verb, {"--max-depth", "N", "The limit that beyond-limit is beyond"},
                            flags.options.max_depth, 0)
      ->excludes(judge);
  add_number<std::uint32_t>(verb, {"--slack", "K", "The slack that paths were counted with"},
                            flags.slack, 0, detail::kMostSlack)
      ->excludes(judge);
}

void declare(App& verb, ShortenFlags& flags) {
  flags.options.short_paths = true;
  add_text(verb, {"CASES", "", "A file or a folder of cases"}, flags.files.emplace_back())
      ->required();
  add_text(verb, {"ANSWERS", "", "A path for each, with or without its length"}, flags.answers)
      ->required();
  add_effort(verb, flags.options);
  add_output(verb, flags.output);
  add_format(verb, flags.format, "jsonl");
  verb.add_flag("--no-moves", flags.no_moves, "Print the bounds only");
  add_form_flags(verb, flags.form, nullptr);
}

void declare(App& verb, ShowFlags& flags) {
  add_text(verb, {"CASE", "", "STATE, or 'STATE -> STATE'"}, flags.case_text)->required();
  add_text(verb, {"--svg", "FILE", "Draw the steps in this file too"}, flags.svg);
  add_short_flags(verb, flags.options);
}

void declare(App& verb, ProfileFlags& flags) {
  Option* file = verb.add_option("FILE", flags.files, "Cases to solve. Default: measure `explore`")
                     ->type_name("");
  add_format(verb, flags.result_format, "json");
  add_flag(verb, {"--sweep", "1,2,4", "Thread counts. Default: powers of two up to --threads"},
           [&](Value value) {
             for (const std::string& item : read_list(value)) {
               flags.sweep.push_back(static_cast<unsigned>(read_number(item, 1, kMostThreads)));
             }
           });
  add_number<unsigned>(verb, {"--runs", "N", "At each count. Default: 3 to 15, by their length"},
                       flags.runs, 1);
  add_text(verb, {"--report", "FILE.html", "Write a page of charts"}, flags.report);
  verb.add_flag("--pin", flags.pin, "Bind each thread to a core");
  Option* baseline = add_text(verb, {"--baseline", "FILE.json", "Compare with this earlier result"},
                              flags.baseline);
  add_flag(verb, {"--tolerance", "F", "Exit with 1 on a slowdown past this. Default: 0.05"},
           [&](Value value) { flags.tolerance = read_decimal(value, "a fraction such as 0.05"); })
      ->needs(baseline);

  verb.option_defaults()->group("Options of the run that is measured");
  add_answer_flags(verb, flags);
  add_census_flags(verb, flags.explore);
  for (const char* name : {"--judge", "--no-moves", "--ids", "--columns", "--pairs", "--count",
                           "--all", "--table", "--short", "--effort", "--within"})
    verb.get_option(name)->needs(file);
  for (const char* name : {"--from", "--antipodes"}) verb.get_option(name)->excludes(file);
  verb.parse_complete_callback([&] {
    refuse_idle_slack(flags);
    flags.format = flags.all > 0 ? "jsonl" : "text";
  });
}

void declare(App& verb, TableFlags& flags) {
  add_flag(verb, {"ACTION", "", "info or verify"}, [&](Value value) {
    flags.verify = read_choice(value, {"info", "verify"}) == 1;
  })->required();
  add_text(verb, {"FILE", "", "A table that `explore --save` wrote, or a file of --cache"},
           flags.file)
      ->required();
}

void declare(App& /*verb*/, ListFlags& /*flags*/) {}

/// Leaves out CLI11's lists of the flags that each flag needs or excludes.
class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() {
    label("SUBCOMMAND", "VERB");
    column_width(30);
  }

  std::string make_option_opts(const Option* option) const override {
    return ' ' + option->get_type_name();
  }
};

/// The verb's flags are declared only if it is the one that was asked for, to start sooner.
template <class VerbFlags>
void add_verb(App& app, Command& command, const char* name, const char* about,
              const char* examples) {
  App* verb = app.add_subcommand(name, about)->group("Verbs")->footer(examples);
  verb->preparse_callback([verb, &command](std::size_t /*arguments*/) {
    auto& flags = command.emplace<VerbFlags>();
    if constexpr (std::derived_from<VerbFlags, SearchFlags>) add_search_flags(*verb, flags);
    declare(*verb, flags);
  });
}

void add_verbs(App& app, Command& command) {
  using namespace examples;
  add_verb<SolveFlags>(app, command, "solve", "Find a shortest solution to each case", kSolve);
  add_verb<ExploreFlags>(app, command, "explore", "Count the states at each depth", kExplore);
  add_verb<GenerateFlags>(app, command, "generate", "Draw random cases", kGenerate);
  add_verb<CheckFlags>(app, command, "check", "Say which answers are wrong, and why", kCheck);
  add_verb<ShortenFlags>(app, command, "shorten", "Make given paths shorter", kShorten);
  add_verb<ShowFlags>(app, command, "show", "Draw a solution step by step", kShow);
  add_verb<ProfileFlags>(app, command, "profile", "Time a run at several thread counts", kProfile);
  add_verb<TableFlags>(app, command, "table", "Inspect a saved distance table, or a cache file",
                       kTable);
  add_verb<ListFlags>(app, command, "list", "Name the built-in puzzles and judges", kList);
}

std::invalid_argument usage_error(const App& app, std::string cause) {
  const std::vector<App*> verbs = app.get_subcommands();
  // A mistyped word explains whatever else CLI11 found missing.
  if (const std::vector<std::string> extras = app.remaining(true); !extras.empty()) {
    const std::string& word = extras.front();
    const bool has_verb = app.remaining().empty();
    const char* kind = has_verb ? "unexpected argument" : "unknown verb";
    if (word.starts_with('-')) kind = has_verb ? "unknown flag" : "a verb must come before";
    if (word != "--") cause = std::string(kind) + " '" + word + "'";
  }
  const std::string verb = verbs.empty() ? "" : verbs.front()->get_name() + ' ';
  return std::invalid_argument(cause + " (see `strata " + verb + "--help`)");
}

}  // namespace

Command parse_command_line(int argc, const char* const* argv) {
  Command command;
  App app("Provably shortest puzzle solutions, by parallel search", "strata");
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("-V,--version", "strata " STRATA_VERSION, "Print the version");
  app.footer(examples::kStrata)->require_subcommand(0, 1);
  add_verbs(app, command);
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    return HelpFlags{app.help()};
  } catch (const CLI::CallForVersion&) {
    return HelpFlags{app.version() + '\n'};
  } catch (const CLI::ParseError& error) {
    throw usage_error(app, error.what());
  }
  if (app.get_subcommands().empty()) {
    throw usage_error(
        app, "give a verb: solve, explore, generate, check, shorten, show, profile, table or list");
  }
  return command;
}

}  // namespace strata::cli
