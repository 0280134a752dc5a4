#include "puzzles/cases/text_source.hpp"

#include <filesystem>
#include <fstream>

#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/text.hpp"

namespace strata::testing {

TEST_CASE("a file that changes size while it is read gives whole lines or an error") {
  const ScratchFolder folder;
  const std::filesystem::path path = folder.path() / "cases";
  const std::string lines = repeated("1 2 3 10\n", 20);
  const auto read_while = [&](const std::string& text, auto change) {
    folder.write("cases", text);
    puzzles::TextSource source(path, 32);
    std::string read;
    for (puzzles::TextChunk chunk; !source.has_ended(); read += chunk.text.view()) {
      source.take(chunk);
      source.fill(chunk);
      if (read.empty()) change();
    }
    return read;
  };
  const auto grow = [&] { std::ofstream(path, std::ios::app) << "0\n1 2"; };
  CHECK(read_while(lines, grow) == lines);
  CHECK_THROWS_WITH(read_while(lines + "1 2 3 1", grow), Catch::Contains("grew"));
  for (const std::size_t size : {0, 100, 178}) {
    const auto shrink = [&] { std::filesystem::resize_file(path, size); };
    CHECK_THROWS_WITH(read_while(lines, shrink), Catch::Contains("shrank"));
  }
}

}  // namespace strata::testing
