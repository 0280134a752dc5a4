#include "puzzles/definitions/toml/toml_screen.hpp"

#include <algorithm>
#include <utility>

#include "puzzles/definitions/line_fault.hpp"
#include "puzzles/model/state_text.hpp"
#include "puzzles/text/utf8.hpp"

namespace strata::puzzles {
namespace {

class TomlScreen {
 public:
  explicit TomlScreen(std::string_view text) : rest_(text) {}

  std::string run() && {
    while (!rest_.empty()) {
      const char next = rest_.front();
      if (next == '#') {
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
      } else if (next == '"' || next == '\'') {
        keep_string(next);
      } else if (kPunctuation.find(next) != std::string_view::npos) {
        keep_punctuation(next);
      } else {
        keep_word();
      }
    }
    return std::move(kept_);
  }

 private:
  static constexpr std::string_view kPunctuation = " \t\n=,[]{}";
  static constexpr std::size_t kDeepest = 8;

  static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
  static bool is_digit(char c) { return (c >= '0' && c <= '9') || c == '_'; }
  static bool is_in_key(char c) { return is_letter(c) || is_digit(c) || c == '-'; }

  void keep(std::size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    line_ += std::ranges::count(taken, '\n');
    kept_ += taken;
    rest_.remove_prefix(taken.size());
  }

  void keep_punctuation(char mark) {
    if (mark == '[' && closers_.empty() && !in_value_) check_header();
    if (mark == '[' || mark == '{') {
      closers_ += mark == '[' ? ']' : '}';
      if (closers_.size() > kDeepest) throw LineFault(line_, "brackets nest too deeply");
    }
    if (mark == ']' || mark == '}') {
      if (!closers_.ends_with(mark)) throw LineFault(line_, "this '{}' closes nothing", mark);
      closers_.pop_back();
    }
    if (mark == '=') in_value_ = true;
    if (mark == '\n' && closers_.empty()) in_value_ = false;
    keep(1);
  }

  void check_header() const {
    const std::size_t start = rest_.find_first_not_of(" \t", rest_.starts_with("[[") ? 2 : 1);
    const char first = start < rest_.size() ? rest_[start] : '\n';
    if (!is_letter(first) && first != '"' && first != '\'') {
      throw LineFault(line_, "a line that starts with a bracket must be [[move]]");
    }
  }

  void keep_word() {
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\n=,[]{}#\"'"));
    const std::string_view digits = word.substr(word[0] == '-' || word[0] == '+' ? 1 : 0);
    const bool is_number = !digits.empty() && std::ranges::all_of(digits, is_digit);
    const bool is_key = is_letter(word[0]) && std::ranges::all_of(word, is_in_key);
    if (!is_number && !is_key) {
      throw LineFault(line_, "unexpected {}: write text in \"plain quotes\", and numbers whole",
                      quoted(word));
    }
    keep(word.size());
  }

  /// toml++ asks if what follows is white space, which is undefined for letters such as é.
  void keep_backslash() {
    const std::size_t next = rest_.find_first_not_of(" \t\n", 1);
    if (next < rest_.size() && utf8_length(rest_.substr(next)) != 1) {
      throw LineFault(line_, "only ASCII may follow a backslash");
    }
    keep(1);
  }

  void keep_string(char quote) {
    const std::string triple(3, quote);
    const std::string closer = rest_.starts_with(triple) ? triple : std::string(1, quote);
    const std::size_t first_line = line_;
    keep(closer.size());
    while (!rest_.starts_with(closer)) {
      if (rest_.empty() || (rest_.front() == '\n' && closer != triple)) {
        throw LineFault(first_line, "the closing {} is missing", closer);
      }
      if (quote == '"' && rest_.front() == '\\' && rest_.size() > 1) keep_backslash();
      const std::size_t length = utf8_length(rest_);
      if (length == 0) throw LineFault(line_, "this text is not UTF-8: save the file as UTF-8");
      keep(length);
    }
    // A multi-line string may end in one or two quotes of its own.
    keep(closer == triple ? std::min<std::size_t>(rest_.find_first_not_of(quote), 5) : 1);
  }

  std::string_view rest_;
  std::string kept_;
  std::size_t line_ = 1;
  /// What each open bracket waits for, innermost last.
  std::string closers_;
  bool in_value_ = false;
};

}  // namespace

std::string screen_toml(std::string_view text) { return TomlScreen(text).run(); }

}  // namespace strata::puzzles
