// A definition's bytes, however they were saved, as the one kind of text that the readers know.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace strata::puzzles {

/// Throws InputError if the file cannot be read or is too large.
std::string read_definition_file(const std::string& path);

/// No UTF-16, byte order mark, CR or no-break space. Throws LineFault for a binary file.
std::string plain_text(std::string_view bytes);

/// U+FFFD, the replacement character.
inline constexpr std::string_view kNotUtf8 = "\xEF\xBF\xBD";

/// With that character in place of each byte that is not UTF-8.
std::string with_valid_utf8(std::string_view text);

/// The stretches between the separators, empty ones included.
std::vector<std::string_view> split_at(std::string_view text, std::string_view separators);

/// The same without the empty ones.
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators);

}  // namespace strata::puzzles
