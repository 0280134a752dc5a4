#include "puzzles/cases/gzip_decoder.hpp"

#include <algorithm>
#include <new>

#include <zlib.h>

namespace strata::puzzles {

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

}  // namespace strata::puzzles
