#include "tools/cli/io/folders.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <stdexcept>

#include <fmt/format.h>

namespace strata::cli {

namespace fs = std::filesystem;

bool is_folder(const std::string& path) {
  std::error_code unknown;
  return path != "-" && fs::is_directory(path, unknown);
}

std::vector<std::string> files_in(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (!is_folder(path)) {
      files.push_back(path);
      continue;
    }
    const auto first = std::ssize(files);
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(path, error)) {
      // A broken link stays, so that reading it fails by name.
      if (!entry.path().filename().string().starts_with('.') && !is_folder(entry.path()))
        files.push_back(entry.path());
    }
    if (error)
      throw std::invalid_argument(fmt::format("cannot read {}: {}", path, error.message()));
    if (std::ssize(files) == first)
      throw std::invalid_argument(path + " is a folder with no files in it");
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

std::vector<std::string> answer_files(const std::vector<std::string>& files,
                                      const std::string& folder) {
  std::vector<std::string> answers;
  std::map<std::string, std::string> sources;
  for (const std::string& file : files) {
    if (file == "-")
      throw std::invalid_argument("standard input has no name to give to a file in " + folder);
    fs::path name = fs::path(file).filename();
    if (name.extension() == ".gz") name.replace_extension();
    answers.push_back(folder / name.replace_extension(".out"));
    if (const auto [earlier, is_new] = sources.emplace(answers.back(), file); !is_new) {
      throw std::invalid_argument(
          fmt::format("the answers to {} and to {} would be the same file, {}", earlier->second,
                      file, answers.back()));
    }
  }
  return answers;
}

}  // namespace strata::cli
