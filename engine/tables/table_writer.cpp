#include "engine/tables/table_writer.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <stdexcept>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <tbb/parallel_sort.h>
#include <unistd.h>

#include "engine/core/file_replacement.hpp"
#include "engine/tables/dense_table.hpp"

namespace strata::detail {
namespace {

/// Words beyond the end of the file are zero.
void read_words(const File& file, std::uint64_t first, std::span<Word> words) {
  const std::span<std::byte> bytes = std::as_writable_bytes(words);
  std::ranges::fill(bytes.subspan(file.read(TableHeader::offset_of(first), bytes)), std::byte{0});
}

void write_words(const File& file, std::uint64_t first, std::span<const Word> words) {
  file.write(TableHeader::offset_of(first), std::as_bytes(words));
}

std::uint64_t bits_in(std::span<const Word> words) {
  std::uint64_t bits = 0;
  for (const Word word : words) bits += std::popcount(word);
  return bits;
}

std::uint64_t bits_in_codes(const Census& census, std::uint32_t modulus) {
  std::uint64_t bits = 0;
  for (std::uint32_t depth = 0; depth < census.layers.size(); ++depth) {
    bits += census.layers[depth] * std::popcount(code_of(depth, modulus));
  }
  return bits;
}

}  // namespace

PartialFile::PartialFile(const std::filesystem::path& table, Cluster& cluster)
    : table_(replaceable_file(table)) {
  const std::filesystem::path path = table_.string() + ".partial";
  if (cluster.leads()) claim(path);
  cluster.barrier();
  if (!cluster.leads()) file_ = File(path, O_RDWR);
}

PartialFile::~PartialFile() {
  if (is_ours_ && header_.layers == 0) unlink(file_.path().c_str());
}

void PartialFile::claim(const std::filesystem::path& path) {
  file_ = File(path, O_RDWR | O_CREAT | O_NOFOLLOW);
  // Some shared file systems have no locks, which is no reason to refuse them.
  if ((flock(file_.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
      !file_.has_its_name()) {
    throw std::invalid_argument(table_.string() + ": another run is writing this table");
  }
  const std::size_t bytes = file_.read(0, std::as_writable_bytes(std::span(&header_, 1)));
  const std::string magic = header_.magic.str();
  if (bytes > 0 && magic != TableHeader::kPartialMagic && magic != TableHeader::kMagic) {
    throw std::invalid_argument(path.string() +
                                " is in the way, and is not strata's: move it, or save elsewhere");
  }
  if (magic != TableHeader::kPartialMagic || header_.own_checksum != header_.expected_checksum()) {
    header_ = {};
  }
  is_ours_ = true;
}

void PartialFile::write_header(const TableHeader& header) {
  TableHeader checked = header;
  checked.own_checksum = checked.expected_checksum();
  file_.write(0, std::as_bytes(std::span(&checked, 1)));
  file_.sync();
  header_ = checked;
}

void PartialFile::resize(std::uint64_t bytes) const {
  if (ftruncate(file_.descriptor(), static_cast<off_t>(bytes)) != 0) fail_to("write", table_);
}

void PartialFile::reserve(std::uint64_t bytes) const {
  if (fallocate(file_.descriptor(), 0, 0, static_cast<off_t>(bytes)) == 0) return;
  const int error = errno;
  if (error != ENOSPC && error != EDQUOT && error != EFBIG) return;  // it cannot tell
  fail_to("write", table_.string() + ", which needs " + describe_bytes(static_cast<double>(bytes)),
          error);
}

void PartialFile::replace_table() {
  if (!file_.has_its_name()) fail_to("write", file_.path(), ENOENT);
  replace_file(table_, file_.path(), file_, Durability::synced);
  is_ours_ = false;
}

TableWriter::TableWriter(std::filesystem::path path, const std::string& puzzle, const Space& space,
                         const SearchRequest& request, Context context)
    : path_(std::move(path)),
      cluster_(request.ranks()),
      context_(std::move(context)),
      header_{.magic = FixedText<8>(TableHeader::kPartialMagic),
              .fingerprint = request.fingerprint,
              .width = space.graph().width(),
              .modulus = modulus_for_walking(space.graph()),
              .depth_limit = request.max_depth.value_or(UINT32_MAX),
              .puzzle = FixedText<376>(puzzle)} {}

double TableWriter::bytes_for(const Plan& plan) const {
  if (plan.method == Method::hashed) {
    return plan.size * static_cast<double>((header_.width + 1) * sizeof(Word));
  }
  const auto modulus = static_cast<std::uint32_t>(header_.modulus);
  return plan.size / 4 * static_cast<double>(modulus == kNoModulus ? 1 : slabs_for(modulus));
}

const std::filesystem::path& TableWriter::claim() {
  if (!partial_) partial_.emplace(path_, cluster_);
  return partial_->file().path();
}

bool TableWriter::begin(const Plan& plan, const std::shared_ptr<const Indexing>& indexing,
                        std::uint32_t layers_done) {
  claim();
  header_.method = static_cast<std::uint64_t>(plan.method);
  header_.layout = FixedText<32>(is_sorted() ? TableHeader::kSortedLayout : plan.layout);
  header_.entries = is_sorted() ? 0 : indexing->size();
  if (is_sorted()) header_.modulus = kNoModulus;

  const bool goes_on = cluster_.leads() && can_go_on_from(partial_->header(), layers_done);
  header_.layers = goes_on ? layers_done : 0;
  if (cluster_.leads()) {
    partial_->write_header(header_);
    if (!goes_on) partial_->resize(sizeof header_);
    partial_->reserve(TableHeader::offset_of(slab_words(header_.entries)));
  }
  return cluster_.broadcast(goes_on);
}

/// A run with a deeper limit may have written layers that this one must not hold.
bool TableWriter::can_go_on_from(const TableHeader& earlier, std::uint32_t layers_done) const {
  return layers_done > 0 && earlier.layers >= layers_done && earlier.version == header_.version &&
         earlier.fingerprint == header_.fingerprint && earlier.layout == header_.layout &&
         earlier.entries == header_.entries && earlier.modulus == header_.modulus &&
         earlier.depth_limit <= header_.depth_limit &&
         partial_->file().size() >= TableHeader::offset_of(slab_words(header_.entries));
}

void TableWriter::record(LayerSearch& search, std::uint32_t depth) {
  if (is_sorted()) {
    append_records(search, depth);
  } else {
    const std::uint32_t code = code_of(depth, static_cast<std::uint32_t>(header_.modulus));
    dynamic_cast<DenseSearch&>(search).visit_bits(
        [&](std::uint64_t first, std::span<const Word> bits) { write_codes(first, bits, code); });
  }
  header_.layers = depth + 1;
}

void TableWriter::write_codes(std::uint64_t first_word, std::span<const Word> bits,
                              std::uint32_t code) const {
  constexpr std::size_t kMostWords = 4096;
  std::array<Word, 2 * kMostWords> buffer;
  for (std::size_t done = 0; done < bits.size(); done += kMostWords) {
    const auto part = bits.subspan(done, std::min(kMostWords, bits.size() - done));
    const auto pairs = std::span(buffer).first(2 * part.size());
    for (std::size_t slab = 0; slab < slabs_for(code); ++slab) {
      if (digit_of(code, slab) == 0) continue;
      const std::uint64_t place = slab * slab_words(header_.entries) + 2 * (first_word + done);
      read_words(partial_->file(), place, pairs);
      write_digit(part, digit_of(code, slab), pairs.data());
      write_words(partial_->file(), place, pairs);
    }
  }
}

void TableWriter::append_records(LayerSearch& search, std::uint32_t depth) {
  const std::size_t width = header_.width;
  search.visit_states([&](std::span<const Word> states) {
    std::vector<Word> records;
    for (std::size_t word = 0; word < states.size(); word += width) {
      records.insert(records.end(), &states[word], &states[word] + width);
      records.push_back(depth);
    }
    const std::uint64_t first = std::atomic_ref(header_.entries).fetch_add(states.size() / width);
    write_words(partial_->file(), first * (width + 1), records);
    bits_in_records_ += bits_in(records);
  });
}

/// By now the search has given back more memory than this takes.
void TableWriter::sort_records() const {
  struct Key {
    Word first_word;
    const Word* record;
  };
  const std::size_t size = header_.width + 1;
  const Buffer<Word> records(context_.memory, header_.body_words);
  const Buffer<Key> keys(context_.memory, header_.entries);
  read_words(partial_->file(), 0, records.span());
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = {records[i * size], &records[i * size]};
  tbb::parallel_sort(keys.data(), keys.data() + keys.size(), [size](Key a, Key b) {
    if (a.first_word != b.first_word) return a.first_word < b.first_word;
    return std::lexicographical_compare(a.record, a.record + size, b.record, b.record + size);
  });
  constexpr std::size_t kRecordsPerTask = 8192;
  for_each_chunk(context_, {"save", keys.size(), kRecordsPerTask},
                 [&](std::size_t begin, std::size_t end) {
                   std::vector<Word> sorted;
                   for (const Key key : keys.span().subspan(begin, end - begin)) {
                     sorted.insert(sorted.end(), key.record, key.record + size);
                   }
                   write_words(partial_->file(), begin * size, sorted);
                 });
}

void TableWriter::sync() {
  partial_->file().sync();
  cluster_.barrier();
  if (cluster_.leads()) partial_->write_header(header_);
}

void TableWriter::finish(const Census& census) {
  if (cluster_.size() > 1) partial_->file().sync();
  cluster_.barrier();
  if (cluster_.leads()) complete_file(census);
  cluster_.barrier();
}

void TableWriter::complete_file(const Census& census) {
  const TableHeader blank{.magic = header_.magic};
  header_.layers = census.layers.size();
  const auto highest_code = static_cast<std::uint32_t>(std::min(header_.layers, header_.modulus));
  header_.body_words = is_sorted() ? header_.entries * (header_.width + 1)
                                   : slabs_for(highest_code) * slab_words(header_.entries);
  if (is_sorted()) sort_records();
  const std::optional<std::vector<Word>> trailer = trailer_for(census);
  // No run may go on from a body that is wrong, or from a trailer where its next slab would be.
  if (!trailer || !census.complete) partial_->write_header(blank);
  if (!trailer) {
    throw std::system_error(std::make_error_code(std::errc::io_error),
                            "cannot write " + path_.string() + ": some of its states were lost");
  }
  write_words(partial_->file(), header_.body_words, *trailer);
  partial_->resize(header_.file_bytes());
  partial_->file().sync();

  header_.magic = FixedText<8>(TableHeader::kMagic);
  header_.complete = census.complete ? 1 : 0;
  header_.depth_limit = 0;
  header_.trailer_checksum = checksum(std::span(*trailer));
  partial_->write_header(header_);
  partial_->replace_table();
}

/// Empty if the body does not hold what was written, which a checksum made now would hide.
std::optional<std::vector<Word>> TableWriter::trailer_for(const Census& census) const {
  constexpr std::size_t kPagesPerTask = 64;
  std::vector<Word> trailer = census.layers;
  trailer.resize(header_.layers + header_.pages());
  std::atomic<std::uint64_t> bits = 0;
  const auto sum_pages = [&](std::size_t begin, std::size_t end) {
    std::array<Word, TableHeader::kPageWords> buffer;
    for (std::size_t page = begin; page < end; ++page) {
      const std::uint64_t first = page * buffer.size();
      const auto words =
          std::span(buffer).first(std::min(buffer.size(), header_.body_words - first));
      read_words(partial_->file(), first, words);
      trailer[header_.layers + page] = checksum(words);
      bits += bits_in(words);
    }
  };
  for_each_chunk(context_, {"checksum", header_.pages(), kPagesPerTask}, sum_pages);
  const auto modulus = static_cast<std::uint32_t>(header_.modulus);
  if (bits != (is_sorted() ? bits_in_records_.load() : bits_in_codes(census, modulus)))
    return std::nullopt;
  return trailer;
}

}  // namespace strata::detail
