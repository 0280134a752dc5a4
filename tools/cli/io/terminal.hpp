// Standard error, where messages share the terminal with answers and with one line of status.
#pragma once

#include <cstddef>
#include <mutex>
#include <string_view>

namespace strata::cli {

/// If one was closed, keeps the next file that is opened from taking its place.
void reserve_standard_streams();

/// Writes it all, through signals and full pipes. Returns 0, or the error number.
int write_fully(int fd, std::string_view bytes);

/// One line on standard error, as it is. Any thread may call it.
void print_message(std::string_view line);

/// The descriptor is a terminal that understands escapes.
bool is_capable_terminal(int fd);
/// 80 if the descriptor is not a terminal.
std::size_t terminal_columns(int fd);

bool has_status_line();
/// Does nothing soon after other output, which may still be on its way through a pipe.
void draw_status_line(std::string_view text);
/// The line stays away at least while the lock is held.
std::unique_lock<std::mutex> clear_status_line();
/// Erases it for good. For a signal handler.
void abandon_status_line();

}  // namespace strata::cli
