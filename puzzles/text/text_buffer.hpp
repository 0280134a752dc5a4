#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

namespace strata::puzzles {

/// A growing text that is never zeroed, for filling by the kernel or by short copies.
class TextBuffer {
 public:
  /// How far past its end a padded text can be read.
  static constexpr std::size_t kPadding = 48;

  /// Padded.
  std::string_view view() const { return {bytes_.get(), size_}; }
  char* data() { return bytes_.get(); }
  std::size_t size() const { return size_; }
  void clear() { size_ = 0; }
  void keep_first(std::size_t bytes) { size_ = bytes; }

  /// Where to write up to this many bytes, for `extend` to add.
  char* room(std::size_t bytes) {
    if (size_ + bytes + kPadding > capacity_) grow(size_ + bytes + kPadding);
    return bytes_.get() + size_;
  }
  void extend(std::size_t bytes) { size_ += bytes; }

  void append(std::string_view text) {
    std::ranges::copy(text, room(text.size()));
    size_ += text.size();
  }

  /// A copy of a fixed length takes no call and no unpredictable branch.
  void append_padded(std::string_view text) {
    if (text.size() > kPadding) return append(text);
    std::memcpy(room(0), text.data(), kPadding);
    size_ += text.size();
  }

  /// Appends `text_of(0)` to `text_of(count - 1)`, padded texts that are `longest` bytes at most.
  template <class TextOf>
  void append_each(std::size_t count, std::size_t longest, TextOf text_of) {
    if (longest > kPadding) {
      for (std::size_t index = 0; index < count; ++index) append_padded(text_of(index));
      return;
    }
    // A local cursor stays in a register, where `size_` might be overwritten by any copy.
    char* const begin = room(count * longest);
    char* end = begin;
    for (std::size_t index = 0; index < count; ++index) {
      const std::string_view text = text_of(index);
      std::memcpy(end, text.data(), kPadding);
      end += text.size();
    }
    size_ += end - begin;
  }

  void append_number(std::uint64_t number) {
    char* const place = room(0);
    size_ += std::to_chars(place, place + kPadding, number).ptr - place;
  }

 private:
  [[gnu::noinline]] void grow(std::size_t needed) {
    capacity_ = std::max(needed, 2 * capacity_);
    auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
    std::ranges::copy(view(), larger.get());
    bytes_ = std::move(larger);
  }

  std::unique_ptr<char[]> bytes_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace strata::puzzles
