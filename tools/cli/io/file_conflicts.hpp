// Keeps a run from writing over its own inputs, or two results over each other.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace strata::cli {

/// An empty path stands for a flag that was not given, and `-` for the standard stream.
struct NamedFile {
  /// The flag or the argument that named it.
  std::string_view role;
  std::string path;
};

std::vector<NamedFile> named(std::string_view role, const std::vector<std::string>& paths);

struct RunFiles {
  std::vector<NamedFile> inputs;
  std::vector<NamedFile> outputs;
};

/// Throws std::invalid_argument if an output is the same regular file as an input or another
/// output, by any path or link.
void refuse_conflicts(const RunFiles& files);

}  // namespace strata::cli
