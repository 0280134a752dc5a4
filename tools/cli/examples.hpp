// The end of each `--help`.
#pragma once

namespace strata::cli::examples {

inline constexpr const char* kStrata = R"(Examples:
  echo 2 6 8 4 5 7 3 1 | strata solve msquare
  strata solve knights --judge uva10422 boards.txt -o answers.txt
  strata explore pancake:11
  strata show sliding:3x3 '1 2 3 / . 4 6 / 7 5 8'

`strata VERB --help` describes a verb, and `strata list` names the puzzles.)";

inline constexpr const char* kSolve = R"(A case is one line: STATE, or STATE -> STATE.

Examples:
  echo 2 3 1 4 5 | strata solve pancake:5
  strata solve knights --judge uva10422 boards.txt -o answers.txt
  strata solve mine.toml cases.txt --format jsonl --count --all 3
  strata solve cube333 scrambles.txt --within 20)";

inline constexpr const char* kExplore = R"(Examples:
  strata explore cube222 --plot cube.svg
  strata explore mine.toml --antipodes 5
  strata explore sliding:4x4 --max-depth 18 --format csv
  strata explore pancake:14 --memory 8G --workdir scratch --dry-run)";

inline constexpr const char* kGenerate = R"(Examples:
  strata generate knights --judge uva10422 --cases 100 --depth 0-12 --distinct -o boards.txt
  strata generate sliding:3x3 --cases 10 --seed 1 --depth 31 --unsolvable 0.2
  strata generate cube333 --cases 1000 --walk 1-20)";

inline constexpr const char* kCheck =
    R"(Exits with 1 if an answer is wrong, longer than the shortest, missing or stray.

Examples:
  strata check msquare cases.txt answers.txt
  strata check sliding:4x4 cases.txt paths.txt --format csv > marks.csv
  strata check sliding:3x3 --judge eight cases.txt answers.txt)";

inline constexpr const char* kShorten =
    R"(Answers as `solve --short` does, and never at greater length than it was given.

Examples:
  strata shorten cube333 scrambles.txt solutions.txt
  strata shorten sliding:7x7 boards.txt paths.txt --effort 10 --format csv)";

inline constexpr const char* kShow = R"(Examples:
  strata show sliding:3x3 '1 2 3 / . 4 6 / 7 5 8'
  strata show msquare '12345678 -> 26845731' --svg steps.svg)";

inline constexpr const char* kProfile = R"(Examples:
  strata profile pancake:12 --report pancake.html
  strata profile knights boards.txt --judge uva10422 --sweep 1,2,4
  strata profile lrx:11 --pin --format json > before.json
  strata profile lrx:11 --pin --baseline before.json)";

inline constexpr const char* kTable = R"(`verify` exits with 1 if the table is damaged.

Examples:
  strata explore cube222 --save cube.table
  strata table info cube.table
  strata table verify cube.table)";

inline constexpr const char* kList = R"(Example:
  strata list)";

}  // namespace strata::cli::examples
