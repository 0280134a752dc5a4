#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include "puzzles/text/text_buffer.hpp"
#include "tools/batch/batch.hpp"

namespace strata::batch {

/// Ends long writes at round offsets, where the kernel can cache a file in far fewer, larger
/// pages. The text past that offset is held back, and goes in front of the next chunk's.
class AlignedOutput {
 public:
  explicit AlignedOutput(const TextSink& sink) : sink_(sink) {}

  /// Empties a chunk's buffer, but for room in front for the text that is held back.
  static void begin(puzzles::TextBuffer& chunk) {
    chunk.clear();
    chunk.room(kAlignment);
    chunk.extend(kAlignment);
  }

  /// Leaves out the first `skipped` bytes of the chunk's text.
  void write(puzzles::TextBuffer& chunk, std::size_t skipped) {
    const std::size_t first = kAlignment + skipped - held_.size();
    std::ranges::copy(held_, chunk.data() + first);
    const std::string_view text = chunk.view().substr(first);
    const std::size_t spare = text.size() < kAlignment ? 0 : (written_ + text.size()) % kAlignment;
    held_ = text.substr(text.size() - spare);
    send(text.substr(0, text.size() - spare));
  }

  void flush() {
    send(held_);
    held_.clear();
  }

  /// Begins a file. No text may be held back.
  void start(std::string_view header) {
    written_ = 0;
    send(header);
  }

  /// For text that comes when none is held back.
  void send(std::string_view text) {
    if (!text.empty()) sink_(text);
    written_ += text.size();
  }

 private:
  static constexpr std::size_t kAlignment = std::size_t{128} << 10;

  const TextSink& sink_;
  std::string held_;
  std::uint64_t written_ = 0;
};

}  // namespace strata::batch
