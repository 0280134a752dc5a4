#include "engine/core/file.hpp"

#include <cerrno>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace strata::detail {

void fail_to(std::string_view action, const std::filesystem::path& name, int cause) {
  throw std::system_error(cause, std::generic_category(),
                          "cannot " + std::string(action) + " " + name.string());
}

File::File(std::filesystem::path path, int flags)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail_to("open", path_);
}

File::File(const std::filesystem::path& draft, int flags, std::filesystem::path name)
    : path_(std::move(name)), descriptor_(open(draft.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail_to("write", path_);
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail_to("read", path_);
  return status.st_size;
}

bool File::has_its_name() const {
  struct stat opened{};
  struct stat named{};
  return fstat(descriptor_, &opened) == 0 && stat(path_.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

std::size_t File::read(std::uint64_t offset, std::span<std::byte> out) const {
  std::size_t done = 0;
  while (done < out.size()) {
    const ssize_t got =
        pread(descriptor_, &out[done], out.size() - done, static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail_to("read", path_);
    if (got > 0) done += got;
  }
  return done;
}

void File::write(std::uint64_t offset, std::span<const std::byte> data) const {
  for (std::size_t done = 0; done < data.size();) {
    const ssize_t put =
        pwrite(descriptor_, &data[done], data.size() - done, static_cast<off_t>(offset + done));
    if (put < 0 && errno != EINTR) fail_to("write", path_);
    if (put > 0) done += put;
  }
}

void File::sync() const {
  // Some file systems cannot sync a folder, and say so with EINVAL.
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail_to("write", path_);
}

std::filesystem::path behind_links(std::filesystem::path path) {
  std::error_code error;
  while (is_symlink(path, error)) path = path.parent_path() / read_symlink(path);
  return path;
}

void sync_folder(const std::filesystem::path& folder) {
  File(folder, O_RDONLY | O_DIRECTORY).sync();
}

}  // namespace strata::detail
