#include "puzzles/text/utf16.hpp"

#include <algorithm>
#include <array>

namespace strata::puzzles {
namespace {

constexpr char32_t kReplacementCharacter = 0xFFFD;
constexpr char32_t kFirstHighSurrogate = 0xD800;
constexpr char32_t kFirstLowSurrogate = 0xDC00;
constexpr char32_t kSurrogatesOfAKind = 0x400;
constexpr std::size_t kAsciiRunUnits = 64;

void append_utf8(char32_t code, std::string& out) {
  constexpr std::array<char32_t, 4> kLeadBits{0x00, 0xC0, 0xE0, 0xF0};
  const int continuations = int{code >= 0x80} + int{code >= 0x800} + int{code >= 0x10000};
  out += static_cast<char>(kLeadBits[continuations] | code >> (6 * continuations));
  for (int left = continuations - 1; left >= 0; --left) {
    out += static_cast<char>(0x80 | (code >> (6 * left) & 0x3F));
  }
}

/// Appends the first kAsciiRunUnits units if all are ASCII. No branches, so that it vectorises.
template <bool kBigEndian>
bool append_ascii_run(std::string_view bytes, std::string& out) {
  std::array<char, kAsciiRunUnits> run{};
  char other_bits = 0;
  for (std::size_t index = 0; index < kAsciiRunUnits; ++index) {
    run[index] = bytes[2 * index + (kBigEndian ? 1 : 0)];
    const char high = bytes[2 * index + (kBigEndian ? 0 : 1)];
    other_bits = static_cast<char>(other_bits | high | (run[index] & 0x80));
  }
  if (other_bits == 0) out.append(run.data(), run.size());
  return other_bits == 0;
}

}  // namespace

DetectedEncoding detect_encoding(std::string_view first_bytes) {
  if (first_bytes.starts_with("\xEF\xBB\xBF")) return {Encoding::utf8, 3};
  if (first_bytes.starts_with("\xFF\xFE")) return {Encoding::utf16_little, 2};
  if (first_bytes.starts_with("\xFE\xFF")) return {Encoding::utf16_big, 2};

  // Our inputs are mostly ASCII, which UTF-16 pads with a zero on one side. UTF-8 text has no
  // zeros, and a binary file has them on both sides.
  constexpr std::size_t kSampledUnits = 512;
  const std::size_t units = std::min(first_bytes.size() / 2, kSampledUnits);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t index = 0; index < 2 * units; ++index) {
    if (first_bytes[index] == '\0') ++zeros[index % 2];
  }
  const auto is_padding = [&](std::size_t side) {
    return 2 * zeros[side] > units && 16 * zeros[1 - side] <= units;
  };
  if (is_padding(1)) return {Encoding::utf16_little, 0};
  if (is_padding(0)) return {Encoding::utf16_big, 0};
  return {};
}

void Utf16Decoder::decode(std::string_view bytes, std::string& out) {
  if (split_byte_ && !bytes.empty()) {
    decode_unit(unit(*split_byte_, bytes.front()), out);
    split_byte_.reset();
    bytes.remove_prefix(1);
  }
  while (bytes.size() >= 2) {
    const std::size_t units = std::min(bytes.size() / 2, kAsciiRunUnits);
    const bool copied =
        units == kAsciiRunUnits && !high_surrogate_ &&
        (big_endian_ ? append_ascii_run<true>(bytes, out) : append_ascii_run<false>(bytes, out));
    for (std::size_t index = 0; !copied && index < units; ++index) {
      decode_unit(unit(bytes[2 * index], bytes[2 * index + 1]), out);
    }
    bytes.remove_prefix(2 * units);
  }
  if (!bytes.empty()) split_byte_ = bytes.front();
}

void Utf16Decoder::finish(std::string& out) {
  if (split_byte_ || high_surrogate_) append_utf8(kReplacementCharacter, out);
  split_byte_.reset();
  high_surrogate_.reset();
}

char32_t Utf16Decoder::unit(char first, char second) const {
  const char32_t a = static_cast<unsigned char>(first);
  const char32_t b = static_cast<unsigned char>(second);
  return big_endian_ ? a << 8 | b : b << 8 | a;
}

void Utf16Decoder::decode_unit(char32_t code, std::string& out) {
  const bool is_high = code - kFirstHighSurrogate < kSurrogatesOfAKind;
  const bool is_low = code - kFirstLowSurrogate < kSurrogatesOfAKind;
  if (high_surrogate_) {
    const char32_t page = *high_surrogate_ - kFirstHighSurrogate;
    high_surrogate_.reset();
    if (is_low) {
      append_utf8(0x10000 + page * kSurrogatesOfAKind + (code - kFirstLowSurrogate), out);
      return;
    }
    append_utf8(kReplacementCharacter, out);
  }
  if (is_high) {
    high_surrogate_ = code;
  } else {
    append_utf8(is_low ? kReplacementCharacter : code, out);
  }
}

}  // namespace strata::puzzles
