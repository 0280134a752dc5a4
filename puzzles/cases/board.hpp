// One board, from its rows.
#pragma once

#include <span>

#include "puzzles/cases/language.hpp"
#include "puzzles/cases/row_grouping.hpp"

namespace strata::puzzles {

void read_board(const CaseLanguage& language, std::span<const Row> rows, Record& record);

}  // namespace strata::puzzles
