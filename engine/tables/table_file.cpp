#include "engine/tables/table_file.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/mman.h>

#include "engine/core/file.hpp"
#include "engine/tables/dense_table.hpp"

namespace strata::detail {

void TableFile::Unmap::operator()(void* mapping) const { munmap(mapping, bytes); }

TableFile::TableFile(const std::filesystem::path& path) : name_(path.string()) {
  try {
    const File file(path, O_RDONLY | O_NONBLOCK);
    check_header(file.read(0, std::as_writable_bytes(std::span(&header_, 1))), file.size());
    const std::size_t bytes = header_.file_bytes();
    void* mapping = mmap(nullptr, bytes, PROT_READ, MAP_SHARED, file.descriptor(), 0);
    if (mapping == MAP_FAILED) {
      throw std::system_error(errno, std::generic_category(), "cannot map " + name_);
    }
    mapping_ = {mapping, Unmap{bytes}};
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::not_enough_memory) throw OutOfMemory(error.what());
    throw std::invalid_argument(error.what());
  }

  body_ = {static_cast<const Word*>(mapping_.get()) + sizeof header_ / sizeof(Word),
           header_.body_words};
  const std::span trailer(body_.data() + body_.size(), header_.layers + header_.blocks());
  if (checksum(trailer) != header_.trailer_checksum) {
    refuse("the table is damaged: its layer counts and checksums are not as they were written");
  }
  checksums_ = trailer.subspan(header_.layers);
  census_ = {.layers = {trailer.data(), checksums_.data()},
             .complete = header_.complete != 0,
             .method = static_cast<Method>(header_.method)};
  is_checked_ = std::vector<std::atomic<bool>>(checksums_.size());
}

void TableFile::check_header(std::size_t bytes_read, std::uint64_t file_bytes) const {
  const std::string magic = header_.magic.str();
  if (magic == TableHeader::kPartialMagic) refuse("the table was never finished");
  if (magic != TableHeader::kMagic.substr(0, bytes_read)) refuse("not a strata table");
  if (bytes_read < sizeof header_) refuse("the table is truncated: it has no whole header");
  if (header_.own_checksum != header_.expected_checksum()) {
    refuse("the table is damaged: its header is not as it was written");
  }
  if (header_.version > TableHeader::kVersion) {
    throw std::invalid_argument(name_ + ": the table is from a newer version of strata (format " +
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

void TableFile::check_block(std::size_t block) const {
  const std::size_t first = block * TableHeader::kBlockWords;
  const auto words = body_.subspan(first, std::min(TableHeader::kBlockWords, body_.size() - first));
  if (checksum(words) != checksums_[block]) {
    refuse("the table is damaged: the block at byte " +
           std::to_string(TableHeader::offset_of(first)) + " is not as it was written");
  }
  is_checked_[block].store(true, std::memory_order_relaxed);
}

void TableFile::verify(const Context& context) const {
  constexpr std::size_t kBlocksPerTask = 256;
  for_each_chunk(context, {"verify", checksums_.size(), kBlocksPerTask},
                 [&](std::size_t begin, std::size_t end) {
                   for (std::size_t block = begin; block < end; ++block) check_block(block);
                 });
}

void TableFile::refuse(const std::string& cause) const { throw DamagedTable(name_ + ": " + cause); }

}  // namespace strata::detail
