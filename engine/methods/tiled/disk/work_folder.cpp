#include "engine/methods/tiled/disk/work_folder.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <chrono>
#include <numeric>
#include <stdexcept>
#include <system_error>
#include <thread>

#include <fcntl.h>
#include <sys/stat.h>

#include "engine/core/context.hpp"
#include "engine/core/file_replacement.hpp"
#include "engine/core/hash.hpp"
#include "engine/core/invariant.hpp"

namespace strata::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "files hold words as memory does");

constexpr std::uint64_t kManifestVersion = 1;

class ManifestWriter {
 public:
  void operator()(std::uint64_t number) { append(std::span(&number, 1)); }
  template <std::ranges::contiguous_range List>
  void operator()(const List& list) {
    (*this)(list.size());
    append(std::span(list));
  }

  std::string bytes{kWorkMagic};

 private:
  template <class T>
  void append(std::span<T> items) {
    bytes.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
  }
};

class ManifestReader {
 public:
  ManifestReader(std::string_view bytes, const std::string& file) : rest_(bytes), file_(file) {
    require(rest_.starts_with(kWorkMagic));
    rest_.remove_prefix(kWorkMagic.size());
  }

  void operator()(std::uint64_t& number) { take(std::span(&number, 1)); }
  template <std::ranges::contiguous_range List>
  void operator()(List& list) {
    const std::uint64_t size = number();
    require(size <= rest_.size() / sizeof(list[0]));
    list.resize(size);
    take(std::span(list));
  }
  std::uint64_t number() {
    std::uint64_t value = 0;
    (*this)(value);
    return value;
  }

  bool at_end() const { return rest_.empty(); }
  void require(bool sound) const {
    if (sound) return;
    throw std::invalid_argument(file_ + ": the checkpoint is damaged. Remove it to start again");
  }

 private:
  template <class T>
  void take(std::span<T> items) {
    require(items.size_bytes() <= rest_.size());
    std::copy_n(rest_.begin(), items.size_bytes(), reinterpret_cast<char*>(items.data()));
    rest_.remove_prefix(items.size_bytes());
  }

  std::string_view rest_;
  const std::string& file_;
};

void for_each_field(auto& manifest, auto& field) {
  field(manifest.fingerprint);
  field(manifest.layout.name);
  field(manifest.layout.tiles);
  field(manifest.layout.tile_words);
  field(manifest.layout.part_words);
  field(manifest.layout.section_tiles);
  field(manifest.progress.layers);
  field(manifest.progress.least_states);
  field(manifest.counts);
  field(manifest.grew);
  field(manifest.sections);
}

bool is_consistent(const Manifest& manifest) {
  const auto sum = [](const auto& list) {
    return std::accumulate(list.begin(), list.end(), std::uint64_t{0});
  };
  const PlaneLayout& layout = manifest.layout;
  return layout.part_words > 0 && layout.section_tiles > 0 && !manifest.progress.layers.empty() &&
         manifest.counts.size() == layout.tiles * divide_up(layout.tile_words, layout.part_words) &&
         manifest.grew.size() == layout.tiles &&
         manifest.sections.size() == divide_up(layout.tiles, layout.section_tiles) &&
         std::ranges::all_of(manifest.sections,
                             [](auto section) { return section.slot <= kSlots; }) &&
         sum(manifest.counts) == sum(manifest.progress.layers);
}

constexpr const char* kLockName = "strata.lock";
constexpr const char* kManifestName = "strata.manifest";
constexpr const char* kDraftName = "strata.manifest.new";
constexpr std::array<const char*, kSlots> kSlotNames{"strata.slot0", "strata.slot1",
                                                     "strata.slot2"};

/// A file is made empty, and its first write is the magic number.
void refuse_if_foreign(const std::filesystem::path& path) {
  const auto status = std::filesystem::symlink_status(path);
  if (!std::filesystem::exists(status)) return;
  if (std::filesystem::is_regular_file(status)) {
    std::string start(kWorkMagic.size(), '\0');
    start.resize(File(path, O_RDONLY).read(0, std::as_writable_bytes(std::span(start))));
    if (kWorkMagic.starts_with(start)) return;
  }
  throw std::invalid_argument(path.string() +
                              ": this is not a file that strata made, or it is damaged. Move it, "
                              "or choose another work folder");
}

/// The kernel drops the lock when the process ends, however it ends.
bool try_lock(const File& file, short kind) {
  struct flock whole_file{.l_type = kind, .l_whence = SEEK_SET};
  if (fcntl(file.descriptor(), F_OFD_SETLK, &whole_file) == 0) return true;
  if (errno == EAGAIN || errno == EACCES) return false;
  fail_to("lock", file.path());
}

/// The room that a file takes on the disk, which leaves out its holes.
double allocated(const std::filesystem::path& file) {
  constexpr double kSector = 512;
  struct stat status{};
  return stat(file.c_str(), &status) == 0 ? static_cast<double>(status.st_blocks) * kSector : 0;
}

/// What is free where the folder is, or would be made.
std::uint64_t space_for(const std::filesystem::path& folder) {
  std::error_code error;
  for (auto place = std::filesystem::absolute(folder);; place = place.parent_path()) {
    const std::uint64_t free = std::filesystem::space(place, error).available;
    if (!error || !place.has_relative_path()) return free;
  }
}

}  // namespace

std::string encode_manifest(const Manifest& manifest) {
  invariant(is_consistent(manifest), "a checkpoint's tiles hold the states of its layers");
  ManifestWriter write;
  write(kManifestVersion);
  for_each_field(manifest, write);
  write(checksum(std::span(write.bytes)));
  return std::move(write.bytes);
}

Manifest decode_manifest(std::string_view bytes, const std::string& file) {
  ManifestReader read(bytes, file);
  const std::uint64_t version = read.number();
  if (version > kManifestVersion) {
    throw std::invalid_argument(file +
                                ": the checkpoint is from a newer version of strata (format " +
                                std::to_string(version) + ")");
  }
  Manifest manifest;
  for_each_field(manifest, read);
  const std::uint64_t stated = read.number();
  read.require(version == kManifestVersion && read.at_end() &&
               stated == checksum(std::span(bytes).first(bytes.size() - sizeof stated)) &&
               is_consistent(manifest));
  return manifest;
}

WorkFolder::WorkFolder(std::filesystem::path path, Cluster& cluster) : path_(std::move(path)) {
  if (cluster.leads()) claim();
  cluster.barrier();
  if (!cluster.leads()) join();
}

void WorkFolder::claim() {
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  if (error == std::errc::not_a_directory || error == std::errc::file_exists) {
    throw std::invalid_argument(path_.string() + ": the work folder is not a folder");
  }
  if (error) throw std::system_error(error, "cannot make the work folder " + path_.string());
  for (const std::string& file : files_in(path_)) refuse_if_foreign(file);

  // A run that has just been killed takes a moment to let go. One that finishes removes its lock.
  constexpr auto kPause = std::chrono::milliseconds(20);
  constexpr double kSecondsToWaitForLock = 1;
  for (const Stopwatch waited;; std::this_thread::sleep_for(kPause)) {
    lock_ = open_own(kLockName, O_CREAT);
    if (try_lock(lock_, F_WRLCK) && lock_.has_its_name()) break;
    if (waited.seconds() > kSecondsToWaitForLock) {
      throw std::invalid_argument(path_.string() + ": another run is using this work folder");
    }
  }
  try_lock(lock_, F_RDLCK);  // shared, so that the folder is held until the last rank has gone
  for (std::size_t slot = 0; slot < kSlots; ++slot)
    slots_[slot] = open_own(kSlotNames[slot], O_CREAT);
  // The manifest that this run goes on from must be the one that a power cut would leave.
  sync_folder(path_);
}

void WorkFolder::join() {
  if (!std::filesystem::exists(path_ / kLockName)) {
    throw std::invalid_argument(path_.string() + ": the ranks do not all see this work folder");
  }
  lock_ = open_own(kLockName, 0);
  try_lock(lock_, F_RDLCK);
  for (std::size_t slot = 0; slot < kSlots; ++slot) slots_[slot] = open_own(kSlotNames[slot], 0);
}

File WorkFolder::open_own(const std::filesystem::path& name, int flags) const {
  File file(path_ / name, O_RDWR | O_NOFOLLOW | flags);
  if (file.size() < kWorkMagic.size()) file.write(0, std::as_bytes(std::span(kWorkMagic)));
  return file;
}

std::vector<std::string> WorkFolder::files_in(const std::filesystem::path& path) {
  std::vector<std::string> files{path / kLockName, path / kManifestName, path / kDraftName};
  for (const char* name : kSlotNames) files.push_back(path / name);
  return files;
}

std::filesystem::path WorkFolder::manifest_path() const { return path_ / kManifestName; }

std::optional<Manifest> WorkFolder::read_manifest(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path / kManifestName)) return std::nullopt;
  const File file(path / kManifestName, O_RDONLY);
  std::string bytes(file.size(), '\0');
  file.read(0, std::as_writable_bytes(std::span(bytes)));
  return decode_manifest(bytes, file.path().string());
}

void WorkFolder::require_space(const std::filesystem::path& path, std::size_t slots, double bytes) {
  double needed = bytes;
  for (std::size_t slot = 0; slot < slots; ++slot) needed -= allocated(path / kSlotNames[slot]);
  const std::uint64_t free = space_for(path);
  if (needed <= static_cast<double>(free)) return;
  throw std::system_error(std::make_error_code(std::errc::no_space_on_device),
                          path.string() + ": the search needs " + describe_bytes(needed) +
                              " of disk, and " + describe_bytes(static_cast<double>(free)) +
                              " is free");
}

void WorkFolder::write_manifest(const Manifest& manifest) const {
  const std::string bytes = encode_manifest(manifest);
  const File draft = open_own(kDraftName, O_CREAT | O_TRUNC);
  draft.write(0, std::as_bytes(std::span(bytes)));
  replace_file(manifest_path(), draft.path(), draft, Durability::synced);
}

void WorkFolder::remove_manifest() const {
  if (std::filesystem::remove(manifest_path())) sync_folder(path_);
}

void WorkFolder::remove_files() const {
  remove_manifest();
  for (const char* name : kSlotNames) std::filesystem::remove(path_ / name);
  for (const char* name : {kDraftName, kLockName}) std::filesystem::remove(path_ / name);
}

}  // namespace strata::detail
