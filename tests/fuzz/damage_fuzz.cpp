// The bytes choose a clean file and one fault in it. The faulty record must never get a number.
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <span>

#include "engine/core/hash.hpp"
#include "tests/fuzz/formats.hpp"
#include "tests/support/damaged_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace strata::testing;
  for (const FuzzedFormat& format : fuzzed_formats()) {
    if (format.language.syntax.has_ids == true) continue;
    const DamagedFile file(format.language, strata::detail::checksum(std::span(data, size)));
    const std::string fault = file.broken_rule(read_in_chunks(format.language, file.text, 1000));
    if (fault.empty()) continue;
    std::cerr << fault << ":\n" << file.text;
    std::abort();
  }
  return 0;
}
