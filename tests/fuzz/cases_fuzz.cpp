// Any bytes must read the same in chunks, by layouts, as they do by the tolerant reader alone.
#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/formats.hpp"
#include "tests/support/read_cases.hpp"
#include "tests/support/text.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace strata::testing;
  // A layout is used only where many records follow the one that it was learned from.
  const std::string text =
      repeated({reinterpret_cast<const char*>(data), size}, size % 2 == 0 ? 1 : 1 + 2000 / size);
  for (const FuzzedFormat& format : fuzzed_formats()) {
    const ReadCases wanted = read_tolerantly(format.language, text);
    for (const std::size_t chunk : {text.size(), 1 + text.size() / 3, 16 + size % 61}) {
      if (read_in_chunks(format.language, text, chunk) != wanted) std::abort();
    }
  }
  return 0;
}
