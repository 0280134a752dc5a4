#include "engine/tables/partial_file.hpp"

#include <cerrno>
#include <cstdio>
#include <stdexcept>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace strata::detail {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const fs::path& path, int error) {
  throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
}

/// A rename must replace neither a link nor a device.
fs::path regular_file_behind(const fs::path& table) {
  std::error_code error;
  const fs::file_status status = fs::status(table, error);
  if (!table.has_filename() || fs::is_directory(status)) fail_to_write(table, EISDIR);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    throw std::system_error(std::make_error_code(std::errc::not_supported),
                            "cannot write " + table.string() + ": a table must be a regular file");
  }
  if (fs::exists(status) && access(table.c_str(), W_OK) != 0) fail_to_write(table, errno);
  if (error && error != std::errc::no_such_file_or_directory) fail_to_write(table, error.value());
  return behind_links(table);
}

}  // namespace

PartialFile::PartialFile(const fs::path& table, Cluster& cluster)
    : table_(regular_file_behind(table)) {
  const fs::path path = table_.string() + ".partial";
  if (cluster.leads()) claim(path);
  cluster.meet();
  if (!cluster.leads()) file_ = File(path, O_RDWR);
}

PartialFile::~PartialFile() {
  if (is_ours_ && header_.layers == 0) unlink(file_.path().c_str());
}

void PartialFile::claim(const fs::path& path) {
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
  TableHeader sealed = header;
  sealed.own_checksum = sealed.expected_checksum();
  file_.write(0, std::as_bytes(std::span(&sealed, 1)));
  file_.sync();
  header_ = sealed;
}

void PartialFile::resize(std::uint64_t bytes) const {
  if (ftruncate(file_.descriptor(), static_cast<off_t>(bytes)) != 0) fail_to_write(table_, errno);
}

void PartialFile::reserve(std::uint64_t bytes) const {
  if (fallocate(file_.descriptor(), 0, 0, static_cast<off_t>(bytes)) == 0) return;
  const int error = errno;
  if (error != ENOSPC && error != EDQUOT && error != EFBIG) return;  // it cannot tell
  throw std::system_error(error, std::generic_category(),
                          "cannot write " + table_.string() + ", which needs " +
                              describe_bytes(static_cast<double>(bytes)));
}

void PartialFile::replace_table() {
  if (std::rename(file_.path().c_str(), table_.c_str()) != 0) fail_to_write(table_, errno);
  is_ours_ = false;
  sync_folder(table_.parent_path());
}

}  // namespace strata::detail
