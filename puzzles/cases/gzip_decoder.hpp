// The text in a gzip file. zlib's own reader drops whatever follows the last member.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "puzzles/text/text_buffer.hpp"

struct z_stream_s;

namespace strata::puzzles {

class GzipDecoder {
 public:
  GzipDecoder();
  GzipDecoder(const GzipDecoder&) = delete;
  GzipDecoder& operator=(const GzipDecoder&) = delete;
  ~GzipDecoder();

  /// No text starts with the byte that a member does.
  static bool starts_member(std::string_view bytes) { return bytes.starts_with('\x1F'); }

  /// Takes bytes from the front until `text` holds `most`. Returns the fault if a member is
  /// damaged.
  std::optional<std::string> decode(std::string_view& bytes, TextBuffer& text, std::size_t most);

  bool is_within_member() const { return is_within_member_; }
  /// The decoder has stopped at bytes that are neither a member nor zero padding.
  bool has_met_stray_bytes() const { return has_met_stray_bytes_; }

 private:
  std::unique_ptr<z_stream_s> stream_;
  bool is_within_member_ = false;
  bool has_met_stray_bytes_ = false;
};

}  // namespace strata::puzzles
