// The process's environment: its folders and its standard streams.
#pragma once

#include <filesystem>
#include <ostream>
#include <string>

namespace toroids::platform {

/// Returns the folder that holds the running program, or an empty path if that is unknown.
std::filesystem::path executable_folder();

/// Returns the folder for the user's saves and levels: $XDG_DATA_HOME/toroids, or
/// ~/.local/share/toroids.
std::filesystem::path user_data_folder();

/// Returns std::cout or std::cerr if `path` names that stream, as /dev/stdout does, and otherwise
/// null.
std::ostream* standard_stream_at(const std::filesystem::path& path);

bool is_stderr_a_terminal();

/// Returns today's date in the local time zone, as in "2026-12-31".
std::string local_date();

}  // namespace toroids::platform
