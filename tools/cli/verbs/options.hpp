// What the command line asks of each verb. A path that was not given is empty.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/methods/tiled/cluster/cluster.hpp"
#include "puzzles/model/moves.hpp"
#include "strata/options.hpp"

namespace strata::cli {

/// PUZZLE, and the flags of every verb that searches.
struct SearchOptions {
  std::string puzzle;
  puzzles::MoveChoice moves;
  Options options;
  std::string stats;
  std::string trace;
  bool quiet = false;
};

struct SolveOptions {
  SearchOptions search;
  /// `-` is standard input, and is the one file if none was given.
  std::vector<std::string> files;
  std::string output;
  /// Not yet checked against the judges. Rules out the format, the limit and the three below it.
  std::string judge;
  /// `text`, `csv` or `jsonl`.
  std::string format = "text";
  bool no_moves = false;
  bool count = false;
  /// Zero unless the format is `jsonl`.
  std::size_t all = 0;
  std::string table;
};

struct ExploreOptions {
  SearchOptions search;
  /// `text`, `csv` or `json`.
  std::string format = "text";
  std::optional<std::string> from;
  std::size_t antipodes = 0;
  std::string plot;
  std::string save;
  bool dry_run = false;
  std::string workdir;
  std::optional<double> checkpoint_seconds;
  /// Set by strata-mpi.
  detail::Cluster* cluster = nullptr;
};

struct GenerateOptions {
  SearchOptions search;
  std::uint64_t cases = 0;
  std::uint64_t seed = 0;
  std::optional<std::uint32_t> depth;
  std::string judge;
  std::string output;
};

struct CheckOptions {
  SearchOptions search;
  std::string cases;
  std::string answers;
  std::string judge;
};

struct ShowOptions {
  SearchOptions search;
  std::string case_text;
  std::string svg;
};

struct ProfileOptions {
  SearchOptions search;
  /// Empty to measure `explore`.
  std::string file;
  std::string judge;
  std::vector<unsigned> sweep;
  std::optional<unsigned> runs;
  std::string report;
};

struct TableOptions {
  /// Otherwise `info`.
  bool verify = false;
  std::string file;
};

struct ListOptions {};

/// `--help` or `--version`.
struct HelpOptions {
  std::string text;
};

}  // namespace strata::cli
