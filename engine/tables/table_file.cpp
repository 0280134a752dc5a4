#include "engine/tables/table_file.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <system_error>

#include <fcntl.h>

#include "engine/tables/dense_table.hpp"

namespace strata::detail {

TableFile::TableFile(const std::filesystem::path& path) {
  try {
    file_ = File(path, O_RDONLY | O_NONBLOCK);
    check_header(file_.read(0, std::as_writable_bytes(std::span(&header_, 1))), file_.size());
    read_trailer();
  } catch (const std::system_error& error) {
    throw std::invalid_argument(error.what());
  }
}

void TableFile::read_trailer() {
  checksums_.resize(header_.layers + header_.pages());
  const std::span trailer(checksums_);
  file_.read(TableHeader::offset_of(header_.body_words), std::as_writable_bytes(trailer));
  if (checksum(trailer) != header_.trailer_checksum) {
    refuse("the table is damaged: its layer counts and checksums are not as they were written");
  }
  census_ = {.layers = {trailer.data(), trailer.data() + header_.layers},
             .complete = header_.complete != 0,
             .method = static_cast<Method>(header_.method)};
  checksums_.erase(checksums_.begin(), checksums_.begin() + std::ssize(census_.layers));
}

void TableFile::check_header(std::size_t bytes_read, std::uint64_t file_bytes) const {
  const std::string magic = header_.magic.str();
  const bool is_intact = header_.own_checksum == header_.expected_checksum();
  // Pattern tables begin with the same letters.
  if (magic == TableHeader::kPartialMagic && is_intact) refuse("the table was never finished");
  if (magic != TableHeader::kMagic.substr(0, bytes_read)) refuse("not a strata table");
  if (bytes_read < sizeof header_) refuse("the table is truncated: it has no whole header");
  if (!is_intact) refuse("the table is damaged: its header is not as it was written");
  if (header_.version > TableHeader::kVersion) {
    throw std::invalid_argument(name() + ": the table is from a newer version of strata (format " +
                                std::to_string(header_.version) + ", and this one reads " +
                                std::to_string(TableHeader::kVersion) + ")");
  }
  if (!sizes_agree()) refuse("the table is damaged: its header contradicts itself");
  if (file_bytes != header_.file_bytes()) {
    refuse(std::string("the table is ") +
           (file_bytes < header_.file_bytes() ? "truncated" : "damaged") + ": it has " +
           std::to_string(file_bytes) + " bytes, and should have " +
           std::to_string(header_.file_bytes()));
  }
}

bool TableFile::sizes_agree() const {
  const auto within = [](std::uint64_t value, std::uint64_t most) {
    return value >= 1 && value <= most;
  };
  constexpr std::uint64_t kMostWords = std::uint64_t{1} << 56;
  const TableHeader& h = header_;
  if (!within(h.method, static_cast<std::uint64_t>(Method::tiled)) ||
      !within(h.width, UINT32_MAX) || !within(h.layers, UINT32_MAX) ||
      !within(h.modulus, kNoModulus) || !within(h.entries, kMostWords) ||
      !within(h.body_words, kMostWords)) {
    return false;
  }
  if (static_cast<Method>(h.method) == Method::hashed) {
    return h.body_words % (h.width + 1) == 0 && h.body_words / (h.width + 1) == h.entries;
  }
  const auto highest_code = static_cast<std::uint32_t>(std::min(h.layers, h.modulus));
  return h.body_words == slabs_for(highest_code) * slab_words(h.entries);
}

const Word* TableFile::read_page(std::size_t page, Word* out) const {
  const std::uint64_t first = page * TableHeader::kPageWords;
  const std::span words(out, std::min(TableHeader::kPageWords, header_.body_words - first));
  if (file_.read(TableHeader::offset_of(first), std::as_writable_bytes(words)) <
      words.size_bytes()) {
    refuse("the table was truncated while it was in use");
  }
  if (checksum(words) != checksums_[page]) {
    refuse("the table is damaged, or was rewritten while it was in use: the block at byte " +
           std::to_string(TableHeader::offset_of(first)) + " does not match its checksum");
  }
  return out;
}

void TableFile::verify(const Context& context) const {
  constexpr std::size_t kPagesPerTask = 256;
  for_each_index(context, {"verify", checksums_.size(), kPagesPerTask}, [&](std::size_t page) {
    std::array<Word, TableHeader::kPageWords> words;
    read_page(page, words.data());
  });
}

void TableFile::refuse(const std::string& cause) const {
  throw DamagedTable(name() + ": " + cause);
}

}  // namespace strata::detail
