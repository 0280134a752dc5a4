// A signal ends the process at once, wherever it is, so nothing may rely on unwinding.
#pragma once

#include <string>

namespace strata::cli {

inline constexpr int kExitInterrupted = 130;

/// Ctrl-C exits with 130. A closed pipe and a file size limit become failed writes.
void handle_signals();

/// Removes a file when the object is destroyed, or when a signal ends the process before that.
class TempFile {
 public:
  explicit TempFile(std::string path);
  TempFile(const TempFile&) = delete;
  TempFile& operator=(const TempFile&) = delete;
  ~TempFile();

  const char* path() const { return path_.c_str(); }

 private:
  std::string path_;
};

}  // namespace strata::cli
