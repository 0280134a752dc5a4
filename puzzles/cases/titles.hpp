// Which lines above the first case are no cases. To skip a case would shift every later answer, so
// a line must show that it is a title.
#pragma once

#include <string_view>

#include "puzzles/cases/language.hpp"

namespace strata::puzzles {

/// Commas, semicolons or tabs between fields that begin with a letter, and are no labels or moves.
bool is_csv_header(const CaseLanguage& language, std::string_view text);

/// Words rather than numbers, moves or colours; or the rule under a title.
bool is_prose_title(const CaseLanguage& language, std::string_view text);

}  // namespace strata::puzzles
