// Where results go.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <sys/types.h>

#include "engine/core/file_replacement.hpp"

namespace strata::cli {

/// A regular file is written out of sight, and takes the place of the old one only in `finish`.
/// A device or a pipe is written directly. Nothing is buffered. Failures are std::system_error.
class OutputFile {
 public:
  /// An empty path, or `-`, is standard output.
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// False if it is a pipe whose reader has left, which is no failure.
  bool write(std::string_view bytes);

  void finish();
  void finish_with(std::string_view bytes);

 private:
  void reserve_ahead();
  [[noreturn]] void fail(int error) const;

  std::string name_;
  int fd_ = -1;
  bool owns_fd_ = false;
  /// A terminal, or a pipe that may lead to one.
  bool may_reach_terminal_ = false;
  /// Not when it replaces a file: ext4 would then no longer flush the new text before the rename.
  bool may_reserve_ = false;
  off_t written_ = 0;
  off_t reserved_ = 0;
  /// Empty when writing directly.
  std::optional<detail::FileReplacement> replacement_;
};

/// Nothing for an empty path.
std::optional<OutputFile> output_if_named(const std::string& path);

/// Writes to standard output.
void print(std::string_view text);

}  // namespace strata::cli
