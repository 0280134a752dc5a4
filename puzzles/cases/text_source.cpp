#include "puzzles/cases/text_source.hpp"

#include <algorithm>
#include <cerrno>
#include <new>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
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

GzipDecoder::GzipDecoder() : stream_(std::make_unique<z_stream>()) {
  constexpr int kGzipWrapper = 16;
  if (inflateInit2(stream_.get(), MAX_WBITS + kGzipWrapper) != Z_OK) throw std::bad_alloc();
}

GzipDecoder::~GzipDecoder() { inflateEnd(stream_.get()); }

std::optional<std::string> GzipDecoder::decode(std::string_view& bytes, TextBuffer& text,
                                               std::size_t most) {
  z_stream& stream = *stream_;
  while (!bytes.empty() && text.size() < most) {
    if (!is_within_member_) {
      bytes.remove_prefix(std::min(bytes.find_first_not_of('\0'), bytes.size()));
      has_met_stray_bytes_ = !bytes.empty() && !starts_member(bytes);
      if (!starts_member(bytes)) break;
      inflateReset(&stream);
    }
    const std::size_t room = most - text.size();
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(text.room(room));
    stream.avail_out = static_cast<uInt>(room);
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status != Z_OK && status != Z_STREAM_END) {
      return stream.msg != nullptr ? stream.msg : zError(status);
    }
    bytes.remove_prefix(bytes.size() - stream.avail_in);
    text.extend(room - stream.avail_out);
    is_within_member_ = status == Z_OK;
  }
  return std::nullopt;
}

void refuse_if_overlong(std::size_t bytes, const std::string& file, std::uint64_t line) {
  if (bytes <= kLongestRecord) return;
  throw InputError(
      file, line,
      "this line or case is longer than " + std::to_string(kLongestRecord >> 20) + " MiB");
}

TextSource::TextSource(const std::string& path, std::size_t chunk_bytes)
    : name_(path == "-" ? "<stdin>" : path),
      // Opening a named pipe must not wait for its writer, where Ctrl-C could not end the wait.
      descriptor_(path == "-" ? STDIN_FILENO
                              : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)),
      owns_descriptor_(path != "-"),
      chunk_bytes_(std::max<std::size_t>(chunk_bytes, 2)) {
  struct stat status{};
  if (descriptor_ < 0 || ::fstat(descriptor_, &status) != 0) fail_to_read(name_, errno);
  if (name_.ends_with(".gz")) gzip_.emplace();
  if (!S_ISREG(status.st_mode)) return;
  size_ = status.st_size;
  origin_ = std::max<off_t>(::lseek(descriptor_, 0, SEEK_CUR), 0);
}

TextSource::TextSource(const TextSource& other, SameFile /*tag*/)
    : name_(other.name_),
      descriptor_(other.descriptor_),
      owns_descriptor_(false),
      chunk_bytes_(other.chunk_bytes_),
      size_(other.size_),
      origin_(other.origin_) {
  if (name_.ends_with(".gz")) gzip_.emplace();
}

TextSource::~TextSource() {
  if (owns_descriptor_) ::close(descriptor_);
}

std::unique_ptr<TextSource> TextSource::from_start() const {
  return std::unique_ptr<TextSource>(size_ > 0 ? new TextSource(*this, SameFile{}) : nullptr);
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
  if (size_ > 0 || !undecoded_.empty()) return true;
  pollfd request{.fd = descriptor_, .events = POLLIN};
  return ::poll(&request, 1, static_cast<int>(patience.count())) > 0;
}

void TextSource::wait(const std::stop_token& stop) const {
  while (!is_ready(std::chrono::milliseconds(50))) {
    if (stop.stop_requested()) throw Cancelled();
  }
}

void TextSource::take(TextChunk& chunk) {
  chunk.text.clear();
  chunk.offset = text_taken_;
  chunk.bytes_due = 0;
  if (bytes_taken_ > 0 && !decoder_ && !gzip_ && origin_ + bytes_taken_ + chunk_bytes_ < size_) {
    chunk.bytes_due = chunk_bytes_;
    bytes_taken_ += chunk_bytes_;
  } else {
    gzip_ ? read_compressed(chunk.text) : read_arrived(chunk.text);
    has_ended_ = (has_read_all_ && undecoded_.empty()) || (gzip_ && gzip_->has_met_stray_bytes());
    decode(chunk.text);
    if (has_ended_) check_end(chunk.text.view());
  }
  text_taken_ += chunk.bytes_due + chunk.text.size();
  chunk.is_last = has_ended_;
}

void TextSource::fill(TextChunk& chunk) const {
  while (chunk.bytes_due > 0) {
    const ssize_t got = ::pread(descriptor_, chunk.text.room(chunk.bytes_due), chunk.bytes_due,
                                static_cast<off_t>(origin_ + chunk.offset + chunk.text.size()));
    if (got < 0 && errno == EINTR) continue;
    if (got < 0) fail_to_read(name_, errno);
    if (got == 0) throw InputError(name_ + " shrank while it was being read");
    chunk.text.extend(got);
    chunk.bytes_due -= got;
  }
}

void TextSource::check_rest() const {
  if (!gzip_ || !gzip_->has_met_stray_bytes()) return;
  throw InputError(fmt::format("cannot read {}: what follows its first {} bytes is not gzip data",
                               name_, bytes_taken_ - undecoded_.size()));
}

void TextSource::read_arrived(TextBuffer& bytes) {
  std::size_t most = chunk_bytes_;
  // A file ends where it did when it was opened, even if the answers are appended to it.
  if (size_ > 0) most = std::min(most, size_ - std::min(size_, origin_ + bytes_taken_));
  const auto is_half_a_mark = [&] { return bytes_taken_ == 1 && bytes.view() >= "\xFE"; };
  do {
    wait({});
    const std::size_t room = most - bytes.size();
    const auto place = static_cast<off_t>(origin_ + bytes_taken_);
    const ssize_t got = size_ > 0 ? ::pread(descriptor_, bytes.room(room), room, place)
                                  : ::read(descriptor_, bytes.room(room), room);
    if (got < 0 && (errno == EINTR || errno == EAGAIN)) return;
    if (got < 0) fail_to_read(name_, errno);
    bytes.extend(got);
    bytes_taken_ += got;
    has_read_all_ = got == 0 || (size_ > 0 && origin_ + bytes_taken_ >= size_);
    // Whoever shares standard input finds it used up.
    if (has_read_all_ && size_ > 0) ::lseek(descriptor_, place + got, SEEK_SET);
  } while (!has_read_all_ && bytes.size() < most && (is_ready({}) || is_half_a_mark()));
}

void TextSource::read_compressed(TextBuffer& text) {
  do {
    if (undecoded_.empty()) {
      const bool is_first = bytes_taken_ == 0;
      compressed_.clear();
      read_arrived(compressed_);
      // A browser may unpack a file and leave its name.
      if (is_first && bytes_taken_ > 0 && !GzipDecoder::starts_member(compressed_.view())) {
        gzip_.reset();
        return text.append(compressed_.view());
      }
      undecoded_ = compressed_.view();
    }
    if (const std::optional<std::string> fault = gzip_->decode(undecoded_, text, chunk_bytes_)) {
      throw InputError("cannot read " + name_ + ": " + *fault);
    }
  } while (text.size() < chunk_bytes_ && !has_read_all_ && !gzip_->has_met_stray_bytes() &&
           is_ready({}));
  if (has_read_all_ && undecoded_.empty() && gzip_->is_within_member()) {
    throw InputError("cannot read " + name_ + ": unexpected end of file");
  }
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
