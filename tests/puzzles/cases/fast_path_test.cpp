#include "engine/core/simd.hpp"
#include "puzzles/group/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/read_cases.hpp"
#include "tests/support/run_batch.hpp"

namespace strata::testing {
namespace {

struct SavedForm {
  std::string puzzle;
  std::string judge;
  /// A change to the generated text.
  std::string from = "\n";
  std::string to = "\n";
  bool has_layout = true;
  bool has_ids = false;
};

const std::vector<SavedForm> kSavedForms{
    {"knights", "uva10422"},
    {"knights", "uva10422", " \n", "\n"},
    {"knights", "uva10422", "\n", "\r\n"},
    {"knights", "scoi2005", "\n", "\r"},
    {"knights", "scoi2005", "\n", ",\n"},
    {"knights", "", " ", ""},
    {"knights", ""},
    {"msquare", "usaco"},
    {"msquare", "usaco", " ", ", "},
    {"msquare", "hdu1430", "\n", "\r\n"},
    {"sliding:3x3", "eight", "\n", "\n\n"},
    {"sliding:3x3", "hdu3567"},
    {"knights", "uva10422", "\n", " # row\n"},
    {"knights", "scoi2005", "\n", "\n\n"},
    {"msquare", "usaco", "\n", "\nCase #12:\n"},
    {"msquare", "usaco", "\n", " -> 1 2 3 4 5 6 8 7 #\n"},
    {"msquare", "usaco", "1", "2"},
    {"msquare", "hdu1430", "\n", "\n\n"},
    {"sliding:3x3", "", ".", "0"},
    {"sliding:3x3", "", "\n", "]\n["},
    {"sliding:3x3", "", "\n", "\ncase_7, ", true, true},
    {"burnt:2", "", ":1", ""},
    {"pancake:11", "", "\n", "\n", false},
};

std::string text_in(const SavedForm& form, const BatchRunner& runner, std::uint64_t cases) {
  return replaced(runner.generate({.cases = cases, .seed = 7}), form.from, form.to);
}

std::string mutated_text(std::string text, puzzles::Random& random) {
  constexpr std::string_view kBytes = "0011223789. *xX\n\n\r\t,/#:->q\xC2\xA0\xB1";
  for (std::uint64_t left = random.below(6); left > 0; --left) {
    const std::size_t at = random.below(text.size());
    const char byte = kBytes[random.below(kBytes.size())];
    switch (random.below(4)) {
      case 0:
        text.insert(at, 1, byte);
        break;
      case 1:
        text.erase(at, 1 + random.below(7));
        break;
      default:
        text[at] = byte;
    }
  }
  return text;
}

}  // namespace

TEST_CASE("layouts and guesses never change what is read") {
  const detail::SimdTarget best = detail::simd_target();
  for (const SavedForm& form : kSavedForms) {
    const BatchRunner runner(form.puzzle, form.judge);
    const std::string clean = text_in(form, runner, 150);
    const puzzles::CaseSyntax syntax = case_syntax(runner.definition, runner.judge, {form.has_ids});
    const auto targets = detail::supported_simd_targets();
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      puzzles::Random random(seed, 0);
      const std::string text = mutated_text(clean, random);
      const ReadCases wanted = read_tolerantly({runner.definition, syntax}, text);
      const detail::SimdTarget target = targets[seed % targets.size()];
      detail::force_simd_target(target);
      const puzzles::CaseLanguage language(runner.definition, syntax);
      for (const std::size_t chunk : {text.size(), 1 + random.below(random.below(2) ? 60 : 3000)}) {
        CAPTURE(form.puzzle, form.judge, form.to, seed, name_of(target), chunk);
        REQUIRE(read_in_chunks(language, text, chunk) == wanted);
      }
    }
  }
  detail::force_simd_target(best);
}

TEST_CASE("clean records take the fast path") {
  for (const SavedForm& form : kSavedForms) {
    const BatchRunner runner(form.puzzle, form.judge);
    const puzzles::CaseLanguage language(
        runner.definition, case_syntax(runner.definition, runner.judge, {form.has_ids}));
    const std::string text = text_in(form, runner, 1000);
    puzzles::LineCursor cursor(text, puzzles::Ending::file);
    const puzzles::FileHeader header = read_header(language, cursor).value();
    puzzles::FileHabits habits;
    puzzles::CaseList list;
    puzzles::CaseReader reader(language);
    reader.read(header, habits, cursor, list);
    CAPTURE(form.puzzle, form.judge, form.to);
    CHECK(list.valid_count >= 999);
    CHECK((reader.cases_by_layouts() >= 850) == form.has_layout);
  }
}

TEST_CASE("answers depend on neither chunks nor threads") {
  for (const std::size_t index : {0, 1, 2, 7, 9}) {
    const SavedForm& form = kSavedForms[index];
    BatchRunner runner(form.puzzle, form.judge);
    puzzles::Random random(index, 1);
    const std::string text = mutated_text(
        replaced(runner.generate({.cases = 1500, .depth = 9}), form.from, form.to), random);
    runner.threads = 1;
    const std::string wanted = runner.solve(text, {.chunk_bytes = 1 << 20});
    for (const unsigned threads : {2, 7}) {
      runner.threads = threads;
      for (const std::size_t chunk : {37, 1000}) {
        CAPTURE(index, threads, chunk);
        CHECK(runner.solve(text, {.chunk_bytes = chunk}) == wanted);
      }
    }
  }
}

}  // namespace strata::testing
