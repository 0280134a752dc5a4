// toml++ 3.3 overflows the stack on long dotted keys, and fails assertions on some malformed
// headers, lists and dates. A definition needs none of those, so they are refused beforehand.
#pragma once

#include <string>
#include <string_view>

namespace strata::puzzles {

/// Returns the text without its comments, which may be in any encoding. Throws LineFault unless it
/// holds only plain keys, strings, whole numbers, booleans and shallow, matched brackets.
std::string screen_toml(std::string_view text);

}  // namespace strata::puzzles
