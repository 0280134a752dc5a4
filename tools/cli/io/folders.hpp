// Folders of cases, and folders of their answers. A failure throws std::invalid_argument.
#pragma once

#include <string>
#include <vector>

namespace strata::cli {

bool is_folder(const std::string& path);

/// Each folder gives way to its files, in name order, without hidden ones or subfolders.
std::vector<std::string> files_in(const std::vector<std::string>& paths);

/// Where each file's answers lie: `a.txt` and `a.txt.gz` give `FOLDER/a.out`. No two may collide.
std::vector<std::string> answer_files(const std::vector<std::string>& files,
                                      const std::string& folder);

}  // namespace strata::cli
