// The batch verbs from text to text.
#pragma once

#include <string>

#include "tests/support/scratch_folder.hpp"
#include "tests/support/text.hpp"
#include "tools/batch/check.hpp"
#include "tools/batch/generate.hpp"

namespace strata::testing {

class BatchRunner {
 public:
  explicit BatchRunner(puzzles::Puzzle its_definition, std::string_view judge_name = {})
      : definition(std::move(its_definition)),
        judge(batch::find_judge(judge_name, definition.model)) {}
  explicit BatchRunner(const std::string& puzzle, std::string_view judge_name = {})
      : BatchRunner(puzzles::load_puzzle(puzzle), judge_name) {}

  std::string solve(const std::string& cases, batch::BatchRequest request = {}) const {
    request.files = {saved("cases", cases)};
    request.judge = judge;
    return run(
        [&](auto& sinks, auto& context) { solve_batch(definition, request, sinks, context); });
  }

  std::string check(const std::string& cases, const std::string& answers) const {
    const batch::CheckRequest request{{saved("cases", cases)}, saved("answers", answers), judge};
    return run(
        [&](auto& sinks, auto& context) { check_answers(definition, request, sinks, context); });
  }

  struct PlainCases {
    std::uint64_t cases = 0;
    std::uint64_t seed = 0;
    std::optional<std::uint32_t> depth;
    Options options;
  };

  std::string generate(const PlainCases& wanted) const {
    batch::GenerateRequest request{{wanted.cases, wanted.seed}, judge, wanted.options};
    if (wanted.depth) request.draw.depths = {*wanted.depth, *wanted.depth};
    return run(
        [&](auto& sinks, auto& context) { generate_cases(definition, request, sinks, context); });
  }

  puzzles::Puzzle definition;
  const batch::Judge* judge;
  unsigned threads = 2;
  std::optional<std::uint64_t> memory_bytes;

 private:
  std::string saved(const std::string& name, const std::string& text) const {
    folder_.write(name, text);
    return folder_.path() / name;
  }

  template <class Verb>
  std::string run(Verb verb) const {
    std::string output;
    const batch::BatchSinks sinks{.text = [&](std::string_view text) { output += text; }};
    detail::MemoryBudget memory(memory_bytes);
    const detail::Context context{memory};
    detail::with_threads(threads, [&] { verb(sinks, context); });
    return output;
  }

  ScratchFolder folder_;
};

}  // namespace strata::testing
