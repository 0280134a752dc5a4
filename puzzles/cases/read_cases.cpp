#include "puzzles/cases/read_cases.hpp"

#include <algorithm>
#include <istream>

#include <fmt/format.h>

#include "puzzles/cases/case_stitcher.hpp"
#include "puzzles/model/input_error.hpp"

namespace strata::puzzles {

void read_case(const CaseLanguage& language, std::string_view text, CaseList& list) {
  LineCursor cursor(text, Ending::file);
  const FileHeader header = read_header(language, cursor).value_or(FileHeader{});
  // With no case after it, what passed for a title or a count was meant as the case.
  if (cursor.rest().empty()) cursor = {text, Ending::file};
  FileHabits habits;
  CaseList found;
  CaseReader(language).read(header, habits, cursor, found);
  if (found.errors == 0 && found.size() != 1) {
    found.diagnostics = {{1, true, fmt::format("expected one case, found {}", found.size())}};
    found.errors = 1;
  }
  const bool is_valid = found.errors == 0;
  const auto cause = std::ranges::find(found.diagnostics, !is_valid, &Diagnostic::is_error);
  if (cause != found.diagnostics.end()) {
    ++(is_valid ? list.warnings : list.errors);
    list.diagnostics.push_back(*cause);
  }
  const auto index = static_cast<std::uint32_t>(list.valid_count);
  if (!is_valid) return list.invalid.push_back(index);
  ++list.valid_count;
  const std::size_t width = language.codec.width();
  found.valid.for_each(width, [&](std::uint32_t, CaseEnds one) { list.valid.add(width, one); });
  list.valid.note_scramble(found.valid.shortest_scramble);
}

void read_cases(const CaseLanguage& language, std::istream& stream, const std::string& name,
                DiagnosticLog& log, const std::function<void(const CaseList&)>& take) {
  constexpr std::size_t kChunkBytes = std::size_t{256} << 10;
  CaseStitcher stitcher(language, name, log);
  for (CaseChunk chunk(language); !chunk.is_last; chunk.offset += chunk.text.size()) {
    chunk.text.clear();
    stream.read(chunk.text.room(kChunkBytes), kChunkBytes);
    if (stream.fail() && !stream.eof()) throw InputError("cannot read " + name);
    chunk.text.extend(stream.gcount());
    chunk.is_last = stream.eof();
    stitcher.parse(chunk);
    stitcher.stitch(chunk);
    stitcher.check_length();
    for (const CaseList& list : chunk.lists) take(list);
  }
}

}  // namespace strata::puzzles
