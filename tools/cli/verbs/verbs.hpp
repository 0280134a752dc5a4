// The verbs. Each returns its exit code, or throws what `exit_code_of` turns into one.
#pragma once

#include "tools/cli/verbs/options.hpp"

namespace strata::cli {

inline constexpr int kExitDone = 0;
inline constexpr int kExitFoundWrong = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitNoRoom = 3;

int run_verb(const SolveOptions& options);
int run_verb(const ExploreOptions& options);
int run_verb(const GenerateOptions& options);
int run_verb(const CheckOptions& options);
int run_verb(const ShowOptions& options);
int run_verb(const ProfileOptions& options);
int run_verb(const TableOptions& options);
int run_verb(const ListOptions& options);
int run_verb(const HelpOptions& options);

}  // namespace strata::cli
