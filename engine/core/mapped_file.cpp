#include "engine/core/mapped_file.hpp"

#include <csignal>
#include <cstdint>
#include <utility>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "engine/core/memory.hpp"

namespace strata::detail {
namespace {

long page_faults_of_thread() {
  rusage usage{};
  getrusage(RUSAGE_THREAD, &usage);
  return usage.ru_minflt + usage.ru_majflt;
}

}  // namespace

std::shared_ptr<MappedFile> MappedFile::lease(File file) {
  const int descriptor = file.descriptor();
  // The usual signal for a waiting writer would end the process. This one is ignored.
  if (fcntl(descriptor, F_SETSIG, SIGURG) != 0 || fcntl(descriptor, F_SETLEASE, F_RDLCK) != 0)
    return nullptr;
  const std::size_t size = file.size();
  void* start = mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor, 0);
  if (start == MAP_FAILED) return nullptr;
  madvise(start, size, MADV_HUGEPAGE);
  return std::shared_ptr<MappedFile>(
      new MappedFile(std::move(file), {static_cast<const std::byte*>(start), size}));
}

MappedFile::MappedFile(File file, std::span<const std::byte> bytes)
    : file_(std::move(file)), bytes_(bytes) {}

MappedFile::~MappedFile() { munmap(const_cast<std::byte*>(bytes_.data()), bytes_.size()); }

void MappedFile::fetch(std::span<const std::byte> part) const {
  constexpr int kPopulateRead = 22;  // MADV_POPULATE_READ, which older headers lack
  const std::size_t before = reinterpret_cast<std::uintptr_t>(part.data()) % getpagesize();
  void* page = const_cast<std::byte*>(part.data()) - before;
  if (madvise(page, before + part.size(), kPopulateRead) != 0) fail_to("read", file_.path());
}

bool MappedFile::has_huge_pages() const {
  constexpr std::size_t kSamples = 8;
  const std::size_t step = bytes_.size() / kSamples / kHugePageBytes * kHugePageBytes;
  if (step == 0) return false;
  std::size_t small = 0;
  for (std::size_t sample = 0; sample < kSamples; ++sample) {
    const auto page = bytes_.subspan((sample + 1) * step - kHugePageBytes, kHugePageBytes);
    fetch(page.first(1));
    // If it is one page, its last byte has come with its first.
    const long faults = page_faults_of_thread();
    fetch(page.last(1));
    small += page_faults_of_thread() > faults ? 1 : 0;
  }
  return small <= kSamples / 4;
}

bool MappedFile::is_recalled() const { return fcntl(file_.descriptor(), F_GETLEASE) != F_RDLCK; }

}  // namespace strata::detail
