// A saved table. Each page is checked when it is read, so a table opens at once and yet damage
// never reaches an answer.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/context.hpp"
#include "engine/core/file.hpp"
#include "engine/core/hash.hpp"
#include "engine/tables/depth_map.hpp"

namespace strata::detail {

// The first bytes of a saved table. docs/formats.md gives the whole format.

static_assert(std::endian::native == std::endian::little, "files hold words as memory does");

/// Text padded with zeros.
template <std::size_t kSize>
struct FixedText {
  FixedText() = default;
  /// Cuts what does not fit.
  explicit FixedText(std::string_view text) { text.copy(bytes.data(), kSize); }

  std::string str() const {
    const std::string_view all(bytes.data(), kSize);
    return std::string(all.substr(0, all.find('\0')));
  }
  bool operator==(const FixedText&) const = default;

  std::array<char, kSize> bytes{};
};

struct TableHeader {
  static constexpr std::string_view kMagic = "STRATATB";
  /// The magic number of a table that is still being written.
  static constexpr std::string_view kPartialMagic = "STRATAPT";
  static constexpr std::uint64_t kVersion = 1;
  static constexpr std::string_view kSortedLayout = "sorted-1";
  /// A page is the unit that is read and checked. Messages and the manual call it a block.
  static constexpr std::size_t kPageWords = 2048;

  FixedText<8> magic;
  std::uint64_t version = kVersion;
  std::uint64_t fingerprint = 0;
  std::uint64_t method = 0;
  FixedText<32> layout;
  /// The words of a state.
  std::uint64_t width = 0;
  /// The indices of a dense table, or the states of a sorted one.
  std::uint64_t entries = 0;
  std::uint64_t modulus = 0;
  /// In a partial table, the layers that would outlast a crash.
  std::uint64_t layers = 0;
  std::uint64_t complete = 0;
  /// Only in a partial table: no deeper layer has been begun.
  std::uint64_t depth_limit = 0;
  std::uint64_t body_words = 0;
  /// The checksum of what follows the body: the size of each layer, and the checksum of each page.
  std::uint64_t trailer_checksum = 0;
  FixedText<376> puzzle;
  std::uint64_t own_checksum = 0;

  std::uint64_t expected_checksum() const {
    return checksum(std::as_bytes(std::span(this, 1)).first(sizeof *this - sizeof own_checksum));
  }
  std::uint64_t pages() const { return divide_up(body_words, kPageWords); }
  /// Where in the file a word of the body is, or of the trailer that follows it.
  static std::uint64_t offset_of(std::uint64_t word) {
    return sizeof(TableHeader) + word * sizeof(Word);
  }
  std::uint64_t file_bytes() const { return offset_of(body_words + layers + pages()); }
};

static_assert(sizeof(TableHeader) == 512);

/// The file is not a table as it was written.
class DamagedTable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Threads may share it. Every message names the file.
class TableFile {
 public:
  /// Checks all but the body. Throws DamagedTable, or std::invalid_argument for a file that
  /// cannot be read or that comes from a newer version.
  explicit TableFile(const std::filesystem::path& path);

  std::string name() const { return file_.path().string(); }
  const TableHeader& header() const { return header_; }
  const Census& census() const { return census_; }

  /// Fills and returns `out`. Throws DamagedTable unless the page is as it was when opened.
  const Word* read_page(std::size_t page, Word* out) const;
  /// Throws DamagedTable unless the whole body is sound.
  void verify(const Context& context) const;

 private:
  void read_trailer();
  void check_header(std::size_t bytes_read, std::uint64_t file_bytes) const;
  bool sizes_agree() const;
  [[noreturn]] void refuse(const std::string& cause) const;

  File file_;
  TableHeader header_;
  Census census_;
  std::vector<Word> checksums_;
};

/// Throws what TableFile does, and std::invalid_argument for a table of another space or layout.
/// The map keeps a reference to the space, and a look-up throws DamagedTable if it meets damage.
std::unique_ptr<DepthMap> open_table(const std::filesystem::path& path, const Space& space,
                                     std::uint64_t fingerprint, const Context& context);

}  // namespace strata::detail
