#include "engine/tables/partial_file.hpp"

#include <cerrno>
#include <stdexcept>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "engine/core/file_replacement.hpp"

namespace strata::detail {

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

}  // namespace strata::detail
