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

/// The stretches between the separators, empty ones included.
std::vector<std::string_view> split_at(std::string_view text, std::string_view separators);

/// The same without the empty ones.
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators);

/// The length of the well-formed UTF-8 character at the front, or 0 if there is none.
std::size_t utf8_length(std::string_view text);

bool is_printable_utf8(std::string_view text);

}  // namespace strata::puzzles
