// Reading a file of cases through the pipeline, with nothing done to them.
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include <benchmark/benchmark.h>
#include <unistd.h>

#include "bench/workload.hpp"
#include "engine/core/file_replacement.hpp"
#include "puzzles/definitions/load.hpp"
#include "tools/batch/case_pipeline.hpp"

namespace strata::bench {
namespace {

/// The file is `text` again and again, as the reader remembers no case.
void reader(benchmark::State& timer, const char* puzzle, std::string_view text) {
  constexpr std::size_t kFileBytes = 16 << 20;
  const detail::TempFile file(std::filesystem::temp_directory_path() /
                              ("strata-bench-" + std::to_string(getpid())));
  const std::size_t copies = kFileBytes / text.size();
  {
    std::ofstream out(file.path());
    for (std::size_t i = 0; i < copies; ++i) out << text;
  }
  const puzzles::Puzzle definition = puzzles::load_puzzle(puzzle);
  const puzzles::CaseLanguage language(definition, case_syntax(definition));
  detail::MemoryBudget memory;
  const detail::Context context{memory};
  puzzles::DiagnosticLog log({});
  std::size_t cases = 0;
  const auto count = [&](batch::PipelineChunk& chunk) {
    for (const puzzles::CaseList& list : chunk.lists) cases += list.valid_count;
  };
  const auto nothing = [](batch::PipelineChunk& /*chunk*/) {};
  on_threads(timer, [&] {
    while (timer.KeepRunning()) {
      batch::CasePipeline<batch::PipelineChunk>(
          language, {file.path()}, {.prepare = count, .work = nothing, .finish = nothing}, log,
          context)
          .run_file(file.path(), batch::BatchRequest().chunk_bytes);
    }
  });
  if (cases != copies * static_cast<std::size_t>(timer.iterations()))
    timer.SkipWithError("some cases were misread");
  count_rate(timer, "cases", static_cast<double>(cases));
  timer.SetBytesProcessed(timer.iterations() * static_cast<std::int64_t>(copies * text.size()));
}

BENCHMARK_CAPTURE(reader, digits, "msquare", "26845731\n")->Apply(by_threads);
BENCHMARK_CAPTURE(reader, grids, "knights", "01011\n110 1\n01110\n01010\n00100\n")
    ->Apply(by_threads);
BENCHMARK_CAPTURE(reader, numbers, "sliding:4x4", "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15\n")
    ->Apply(by_threads);
BENCHMARK_CAPTURE(reader, scrambles, "cube333",
                  "D2 F' U2 B R2 F2 L2 U2 B' D2 R' U' B2 L D' F R2 U'\n")
    ->Apply(by_threads);

}  // namespace
}  // namespace strata::bench
