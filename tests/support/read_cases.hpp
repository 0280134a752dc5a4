// A text's cases by the tolerant reader alone, and by every shortcut, in a form that compares.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "puzzles/cases/case_stitcher.hpp"

namespace strata::testing {

struct ReadCases {
  /// `invalid`, a state, or `A -> B`, after its name if it has one.
  std::vector<std::string> cases;
  std::vector<std::string> messages;
  friend bool operator==(const ReadCases&, const ReadCases&) = default;
};

inline void spell_cases(const puzzles::CaseLanguage& language, const puzzles::CaseList& list,
                        std::vector<std::string>& cases) {
  const auto spell = [&](const std::vector<detail::Word>& keys, std::size_t index) {
    return format_state(language.model,
                        language.codec.unpack(&keys[index * language.codec.width()]));
  };
  const std::size_t first = cases.size();
  std::size_t pair = 0;
  const auto spell_run = [&](std::size_t begin, std::size_t end) {
    for (std::size_t index = begin; index < end; ++index) {
      cases.push_back(spell(list.valid.keys, index));
      if (pair == list.valid.pairs.size() || list.valid.pairs[pair] != index) continue;
      cases.back() += " -> " + spell(list.valid.ends, pair++);
    }
  };
  list.for_each_run(spell_run, [&] { cases.emplace_back("invalid"); });
  for (std::size_t index = 0; index < list.id_ends.size(); ++index) {
    cases[first + index].insert(0, std::string(list.id(index)) + ": ");
  }
}

inline ReadCases read_in_chunks(const puzzles::CaseLanguage& language, std::string_view text,
                                std::size_t chunk_bytes) {
  ReadCases read;
  puzzles::DiagnosticLog log(
      [&](std::string_view line, bool) { read.messages.emplace_back(line); });
  puzzles::CaseStitcher stitcher(language, "in", log);
  for (puzzles::CaseChunk chunk(language); !chunk.is_last; chunk.offset += chunk.text.size()) {
    chunk.text.clear();
    chunk.text.append(text.substr(chunk.offset, chunk_bytes));
    chunk.is_last = chunk.offset + chunk.text.size() == text.size();
    stitcher.parse(chunk);
    stitcher.stitch(chunk);
    for (const puzzles::CaseList& list : chunk.lists) spell_cases(language, list, read.cases);
  }
  log.finish();
  return read;
}

inline ReadCases read_tolerantly(puzzles::CaseLanguage language, std::string_view text) {
  language.uses_layouts = false;
  return read_in_chunks(language, text, text.size());
}

}  // namespace strata::testing
