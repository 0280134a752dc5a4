// A file, a pipe or a terminal as chunks of UTF-8, however it was saved.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "puzzles/text/text_buffer.hpp"
#include "puzzles/text/utf8.hpp"

struct z_stream_s;

namespace strata::puzzles {

// The text in a gzip file. zlib's own reader drops whatever follows the last member.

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

/// No line, and no case, is longer than this.
inline constexpr std::size_t kLongestRecord = std::size_t{8} << 20;

/// Throws InputError if a record that starts on this line is still open after so many bytes.
void refuse_if_overlong(std::size_t bytes, const std::string& file, std::uint64_t line);

struct TextChunk {
  TextBuffer text;
  /// Where the chunk starts in the whole text.
  std::uint64_t offset = 0;
  bool is_last = false;
  /// What `TextSource::fill` has yet to read.
  std::size_t bytes_due = 0;
};

/// Every failure is an InputError that names the file.
class TextSource {
 public:
  /// `-` is standard input, and a name that ends in `.gz` is read through zlib.
  TextSource(const std::string& path, std::size_t chunk_bytes);
  TextSource(const TextSource&) = delete;
  TextSource& operator=(const TextSource&) = delete;
  ~TextSource();

  /// How many bytes a regular file holds. Throws for a file that could not be read.
  static std::optional<std::uint64_t> measure(const std::string& path);

  /// A second reader of the same text, from its start, which must not outlive this one. Null unless
  /// the file is regular. Any thread may call it.
  std::unique_ptr<TextSource> from_start() const;

  const std::string& name() const { return name_; }
  bool has_ended() const { return has_ended_; }
  /// How much of the file `take` has handed out.
  std::uint64_t bytes_taken() const { return bytes_taken_; }

  /// Whether `take` has something to take, now or within this time.
  bool is_ready(std::chrono::milliseconds patience) const;
  /// Throws Cancelled if it is stopped first.
  void wait(const std::stop_token& stop) const;

  /// Takes what has arrived, up to a chunk, and waits only if nothing has. For most of a regular
  /// file it just reserves the bytes, which any thread can then read with `fill`.
  void take(TextChunk& chunk);
  void fill(TextChunk& chunk) const;
  /// Once all the text has been used: throws if the file holds more that could not be read.
  void check_rest() const;

 private:
  struct SameFile {};
  TextSource(const TextSource& other, SameFile /*tag*/);

  void read_arrived(TextBuffer& bytes);
  void read_compressed(TextBuffer& text);
  void check_end(std::string_view last_bytes) const;
  void decode(TextBuffer& text);

  std::string name_;
  int descriptor_;
  bool owns_descriptor_;
  std::size_t chunk_bytes_;
  /// For a regular file: its size when it was opened, and where reading began.
  std::uint64_t size_ = 0;
  std::uint64_t origin_ = 0;
  std::uint64_t bytes_taken_ = 0;
  std::uint64_t text_taken_ = 0;
  bool has_read_all_ = false;
  bool has_ended_ = false;
  /// Set for a `.gz` file, unless it turns out to hold plain text.
  std::optional<GzipDecoder> gzip_;
  TextBuffer compressed_;
  /// The end of `compressed_`.
  std::string_view undecoded_;
  std::optional<Utf16Decoder> decoder_;
  std::string decoded_;
};

}  // namespace strata::puzzles
