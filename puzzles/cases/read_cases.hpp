// The simple ways in, for a caller that needs no pipeline.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

#include "puzzles/cases/case_list.hpp"
#include "puzzles/cases/case_reader.hpp"

namespace strata::puzzles {

/// Appends exactly one case, in any form that a file may hold. Text that holds none, several or a
/// fault is one invalid case, and the list's diagnostics say why.
void read_case(const CaseLanguage& language, std::string_view text, CaseList& list);

/// Reads a whole stream of UTF-8 as a file of this name, and hands over its cases in order, a list
/// at a time. Throws InputError if the stream fails.
void read_cases(const CaseLanguage& language, std::istream& stream, const std::string& name,
                DiagnosticLog& log, const std::function<void(const CaseList&)>& take);

}  // namespace strata::puzzles
