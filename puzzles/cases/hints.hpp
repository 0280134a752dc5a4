// The flag that would make an invalid case valid. None is named if it could misread the case.
#pragma once

#include <string_view>

#include "puzzles/cases/language.hpp"

namespace strata::puzzles {

/// For a state of the right length with an unknown label. Empty, or the end of a message.
std::string_view hint_for_labels(const CaseLanguage& language, std::string_view text);

/// For a line that is a case after its first field. Empty, or the end of a message.
std::string_view hint_for_ids(const CaseLanguage& language, const Line& line);

}  // namespace strata::puzzles
