#include "tools/cli/io/file_conflicts.hpp"

#include <cerrno>
#include <filesystem>
#include <map>
#include <stdexcept>

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/core/file.hpp"

namespace strata::cli {
namespace {

/// The same for every name of a regular file, even of one that is yet to be made. Empty for
/// anything else. `-` is the stream.
std::string file_identity(const std::string& path, int stream) {
  if (path.empty()) return {};
  struct stat file{};
  if ((path == "-" ? fstat(stream, &file) : stat(path.c_str(), &file)) == 0) {
    return S_ISREG(file.st_mode) ? fmt::format("{}:{}", file.st_dev, file.st_ino) : "";
  }
  if (errno != ENOENT) return {};
  std::error_code unknown;
  return weakly_canonical(absolute(detail::behind_links(path)), unknown);
}

/// These write to a descriptor as the shell opened it, and replace nothing.
bool names_a_stream(std::string_view path) {
  return path == "-" || path == "/dev/stdout" || path == "/dev/stderr" || path == "/dev/fd/1" ||
         path == "/dev/fd/2";
}

}  // namespace

std::vector<NamedFile> named(std::string_view role, const std::vector<std::string>& paths) {
  std::vector<NamedFile> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) files.push_back({role, path});
  return files;
}

void refuse_conflicts(const RunFiles& files) {
  std::map<std::string, NamedFile> taken;
  for (const NamedFile& input : files.inputs) {
    taken.emplace(file_identity(input.path, STDIN_FILENO), input);
  }
  for (const NamedFile& output : files.outputs) {
    if (output.path == "-")
      taken.emplace(file_identity("-", STDOUT_FILENO), NamedFile{"standard output", "-"});
  }
  for (const NamedFile& output : files.outputs) {
    const std::string identity = file_identity(output.path, STDOUT_FILENO);
    if (identity.empty() || names_a_stream(output.path)) continue;
    if (const auto same = taken.find(identity); same != taken.end()) {
      const NamedFile& other = same->second;
      throw std::invalid_argument(fmt::format("{} {} would overwrite {} {}: they are the same file",
                                              output.role, output.path, other.role, other.path));
    }
    taken.emplace(identity, output);
  }
}

}  // namespace strata::cli
