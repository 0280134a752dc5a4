// What the command line asks of each verb. A path that was not given is empty.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/api/exploration.hpp"
#include "puzzles/sampling/draw_cases.hpp"
#include "strata/puzzles.hpp"
#include "tools/batch/batch.hpp"

namespace strata::cli {

/// PUZZLE, and the flags of every verb that searches.
struct SearchFlags {
  std::string puzzle;
  LoadOptions load;
  Options options;
  std::string stats;
  std::string trace;
  bool quiet = false;
};

struct SolveFlags : SearchFlags {
  /// `-` is standard input, and is the one file if none was given.
  std::vector<std::string> files;
  std::string output = "-";
  std::string output_dir;
  /// Not yet checked against the judges. Rules out the format, the limit and the four below it.
  std::string judge;
  /// `text`, `csv` or `jsonl`.
  std::string format = "text";
  bool no_moves = false;
  puzzles::CaseForm form;
  bool count = false;
  /// Zero unless the format is `jsonl`.
  std::size_t all = 0;
  /// Needs `count` or `all`.
  std::optional<std::uint32_t> slack;
  std::string table;
  /// Set by strata-mpi.
  batch::SharedSolve shared_solve;
};

struct ExploreFlags : SearchFlags {
  puzzles::ExploreSettings settings;
  /// `text`, `csv` or `json`.
  std::string format = "text";
  std::string plot;
  bool dry_run = false;
};

struct GenerateFlags : SearchFlags {
  puzzles::DrawRequest draw;
  std::string judge;
  std::string output = "-";
};

struct CheckFlags : SearchFlags {
  std::string cases;
  std::string answers;
  std::string judge;
  puzzles::CaseForm form;
  /// `text`, `csv` or `jsonl`.
  std::string format = "text";
  bool takes_any_length = false;
  std::uint32_t slack = 0;
};

/// Its one file is CASES.
struct ShortenFlags : SolveFlags {
  std::string answers;
};

struct ShowFlags : SearchFlags {
  std::string case_text;
  std::string svg;
};

/// With no files it measures `explore`.
struct ProfileFlags : SolveFlags {
  puzzles::ExploreSettings explore;
  /// `text`, `csv` or `json`. `format` is that of the answers.
  std::string result_format = "text";
  std::vector<unsigned> sweep;
  std::optional<unsigned> runs;
  bool pin = false;
  std::string report;
  std::string baseline;
  double tolerance = 0.05;
};

struct TableFlags {
  /// Otherwise `info`.
  bool verify = false;
  std::string file;
};

struct ListFlags {};

/// `--help` or `--version`.
struct HelpFlags {
  std::string text;
};

}  // namespace strata::cli
