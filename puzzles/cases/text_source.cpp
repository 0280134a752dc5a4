#include "puzzles/cases/text_source.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "puzzles/model/input_error.hpp"
#include "strata/options.hpp"

namespace strata::puzzles {
namespace {

[[noreturn]] void fail_to_read(const std::string& name, int error) {
  throw InputError("cannot read " + name + ": " + std::generic_category().message(error));
}

}  // namespace

void refuse_if_overlong(std::size_t bytes, const std::string& file, std::uint64_t line) {
  if (bytes <= kLongestRecord) return;
  throw InputError(
      file, line,
      "this line or case is longer than " + std::to_string(kLongestRecord >> 20) + " MiB");
}

TextSource::TextSource(const std::string& path, std::size_t block_bytes)
    : name_(path == "-" ? "<stdin>" : path),
      // Opening a named pipe must not wait for its writer, where Ctrl-C could not end the wait.
      descriptor_(path == "-" ? STDIN_FILENO
                              : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)),
      owns_descriptor_(path != "-"),
      block_bytes_(block_bytes) {
  struct stat status{};
  if (descriptor_ < 0 || ::fstat(descriptor_, &status) != 0) fail_to_read(name_, errno);
  if (path.ends_with(".gz")) {
    ::fcntl(descriptor_, F_SETFL, 0);
    compressed_ = gzdopen(descriptor_, "rb");
    if (compressed_ == nullptr) throw std::bad_alloc();
    gzbuffer(compressed_, 1U << 16);
  }
  if (!S_ISREG(status.st_mode) || compressed_ != nullptr) return;
  size_ = status.st_size;
  origin_ = std::max<off_t>(::lseek(descriptor_, 0, SEEK_CUR), 0);
}

TextSource::~TextSource() {
  if (compressed_ != nullptr) {
    gzclose(compressed_);
  } else if (owns_descriptor_) {
    ::close(descriptor_);
  }
}

std::optional<std::uint64_t> TextSource::measure(const std::string& path) {
  struct stat status{};
  if (path == "-") {
    if (::fstat(STDIN_FILENO, &status) != 0) fail_to_read("<stdin>", errno);
  } else if (::stat(path.c_str(), &status) != 0 || ::access(path.c_str(), R_OK) != 0) {
    fail_to_read(path, errno);
  }
  if (S_ISDIR(status.st_mode)) fail_to_read(path, EISDIR);
  if (!S_ISREG(status.st_mode)) return std::nullopt;
  return status.st_size;
}

bool TextSource::is_ready(std::chrono::milliseconds patience) const {
  if (size_ > 0) return true;
  pollfd request{.fd = descriptor_, .events = POLLIN};
  return ::poll(&request, 1, static_cast<int>(patience.count())) > 0;
}

void TextSource::wait(const std::stop_token& stop) const {
  while (!is_ready(std::chrono::milliseconds(50))) {
    if (stop.stop_requested()) throw Cancelled();
  }
}

void TextSource::take(TextBlock& block) {
  block.text.clear();
  block.offset = text_taken_;
  block.bytes_due = 0;
  if (bytes_taken_ > 0 && !decoder_ && origin_ + bytes_taken_ + block_bytes_ < size_) {
    block.bytes_due = block_bytes_;
    bytes_taken_ += block_bytes_;
  } else {
    compressed_ != nullptr ? read_compressed(block.text) : read_arrived(block.text);
    decode(block.text);
    if (has_ended_) check_end(block.text.view());
  }
  text_taken_ += block.bytes_due + block.text.size();
  block.is_last = has_ended_;
}

void TextSource::fill(TextBlock& block) const {
  while (block.bytes_due > 0) {
    const ssize_t got = ::pread(descriptor_, block.text.room(block.bytes_due), block.bytes_due,
                                static_cast<off_t>(origin_ + block.offset + block.text.size()));
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) fail_to_read(name_, errno);
    if (got == 0) throw InputError(name_ + " shrank while it was being read");
    block.text.extend(got);
    block.bytes_due -= got;
  }
}

void TextSource::read_arrived(TextBuffer& text) {
  std::size_t most = std::max<std::size_t>(block_bytes_, 2);
  if (size_ > 0) {
    // A file ends where it did when it was opened, even if the answers are appended to it.
    most = std::min(most, size_ - std::min(size_, origin_ + bytes_taken_));
    ::lseek(descriptor_, static_cast<off_t>(origin_ + bytes_taken_), SEEK_SET);
  }
  const auto is_half_a_mark = [&] { return bytes_taken_ == 1 && text.view() >= "\xFE"; };
  do {
    wait({});
    const ssize_t got = ::read(descriptor_, text.room(most - text.size()), most - text.size());
    if (got < 0 && (errno == EINTR || errno == EAGAIN)) return;
    if (got < 0) fail_to_read(name_, errno);
    text.extend(got);
    bytes_taken_ += got;
    has_ended_ = got == 0 || (size_ > 0 && origin_ + bytes_taken_ >= size_);
  } while (!has_ended_ && text.size() < most && (is_ready({}) || is_half_a_mark()));
}

void TextSource::read_compressed(TextBuffer& text) {
  wait({});
  const std::size_t most = std::max<std::size_t>(block_bytes_, 2);
  const int got = gzread(compressed_, text.room(most), static_cast<unsigned>(most));
  int error = Z_OK;
  const std::string_view cause = gzerror(compressed_, &error);
  // zlib puts the descriptor's number before the cause.
  if (error != Z_OK)
    throw InputError("cannot read " + name_ + ":" +
                     std::string(cause.substr(cause.rfind(':') + 1)));
  text.extend(got);
  bytes_taken_ = std::max<z_off_t>(gzoffset(compressed_), 0);
  has_ended_ = static_cast<std::size_t>(got) < most;
}

/// The end of a file that has changed its size may be the middle of a line.
void TextSource::check_end(std::string_view last_bytes) const {
  struct stat status{};
  if (size_ == 0 || ::fstat(descriptor_, &status) != 0) return;
  const auto size = static_cast<std::uint64_t>(status.st_size);
  if (size < size_) throw InputError(name_ + " shrank while it was being read");
  if (size > size_ && !last_bytes.ends_with('\n') && !last_bytes.ends_with('\r')) {
    throw InputError(name_ + " grew while it was being read, and its last line is not whole");
  }
}

void TextSource::decode(TextBuffer& text) {
  constexpr std::size_t kSampledBytes = 8192;
  if (text_taken_ == 0 && !decoder_ && has_utf16_mark(text.view())) decoder_.emplace();
  if (decoder_) {
    decoded_.clear();
    if (!decoder_->decode(text.view(), has_ended_, decoded_)) {
      throw InputError(name_ + " has a UTF-16 character that is cut or broken");
    }
    text.clear();
    text.append(decoded_);
  }
  if (text_taken_ == 0 && text.view().substr(0, kSampledBytes).find('\0') != std::string::npos) {
    throw InputError(name_ + " is a binary file, or UTF-16 with no byte order mark");
  }
}

}  // namespace strata::puzzles
