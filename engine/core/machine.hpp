// What this process may use of the machine, container limits included.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace strata::detail {

/// `root` stands for `/`, so that tests can describe a container.
std::uint64_t free_memory(const std::filesystem::path& root = "/");

/// The most that the process has held since it was started.
std::uint64_t peak_resident_bytes();

/// The cores that the process may run on, or its CPU quota if that is less.
unsigned usable_cores(const std::filesystem::path& root = "/");

std::string cpu_name();

}  // namespace strata::detail
