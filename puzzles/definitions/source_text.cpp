#include "puzzles/definitions/source_text.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <fmt/format.h>

#include "puzzles/definitions/limits.hpp"
#include "puzzles/model/input_error.hpp"
#include "puzzles/text/utf8.hpp"

namespace strata::puzzles {

std::string read_definition_file(const std::string& path) {
  const auto unreadable = [&] {
    const std::string cause = std::generic_category().message(errno);
    return InputError(fmt::format("{}: {}", path, cause));
  };
  const auto close = [](std::FILE* open_file) { std::fclose(open_file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  if (!file) throw unreadable();

  // A pipe has no size to ask for, so the limit is checked while reading.
  std::string bytes;
  std::array<char, 16384> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block.data(), count);
    if (bytes.size() > kMaxDefinitionBytes) {
      throw InputError(fmt::format("{}: too large for a definition: the limit is {} MiB", path,
                                   kMaxDefinitionBytes >> 20));
    }
  }
  if (std::ferror(file.get()) != 0) throw unreadable();
  return bytes;
}

std::string plain_text(std::string_view bytes) {
  std::string decoded;
  if (has_utf16_mark(bytes)) {
    if (!Utf16Decoder().decode(bytes, true, decoded)) {
      throw LineFault(1 + std::ranges::count(decoded, '\n'), "a UTF-16 character is cut or broken");
    }
    bytes = decoded;
  }
  std::string text;
  for (std::string_view rest = bytes; !rest.empty();) {
    std::size_t length = 1;
    if (rest.front() == '\0') {
      throw LineFault(1 + std::ranges::count(text, '\n'), "a zero byte: this is not a text file");
    }
    if (rest.front() == '\r') {
      text += '\n';
      length = rest.starts_with("\r\n") ? 2 : 1;
    } else if (rest.starts_with("\xC2\xA0")) {
      text += ' ';
      length = 2;
    } else if (rest.starts_with("\xEF\xBB\xBF")) {  // joined files have one each
      length = 3;
    } else {
      text += rest.front();
    }
    rest.remove_prefix(length);
  }
  return text;
}

std::string with_valid_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    valid += length == 0 ? kNotUtf8 : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return valid;
}

std::vector<std::string_view> split_at(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (true) {
    const std::size_t end = text.find_first_of(separators);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> split_words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words = split_at(text, separators);
  std::erase(words, std::string_view{});
  return words;
}

}  // namespace strata::puzzles
