// The verbs. Each returns its exit code, or throws what `exit_code_of` turns into one.
#pragma once

#include "tools/cli/verbs/flags.hpp"

namespace strata::cli {

inline constexpr int kExitDone = 0;
inline constexpr int kExitFoundWrong = 1;
inline constexpr int kExitBadInput = 2;
inline constexpr int kExitNoRoom = 3;
/// EX_SOFTWARE of sysexits.h.
inline constexpr int kExitOwnFault = 70;

int run_verb(const SolveFlags& flags);
int run_verb(const ExploreFlags& flags);
int run_verb(const GenerateFlags& flags);
int run_verb(const CheckFlags& flags);
int run_verb(const ShortenFlags& flags);
int run_verb(const ShowFlags& flags);
int run_verb(const ProfileFlags& flags);
int run_verb(const TableFlags& flags);
int run_verb(const ListFlags& flags);

}  // namespace strata::cli
