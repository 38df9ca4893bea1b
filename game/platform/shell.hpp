// How the system's users write commands and paths.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace toroids::platform {

/// Splits a command into words, with the quotes of the system's shell. Nothing is expanded. Throws
/// std::invalid_argument if a quote is not closed.
std::vector<std::string> split_command(std::string_view command);

/// Returns a path as it must be typed in a shell.
std::string shell_word(const std::filesystem::path& path);

/// Returns whether two absolute, normal paths are the same but for what the system ignores, which
/// on Windows is letter case. The files need not exist.
bool is_same_path(const std::filesystem::path& a, const std::filesystem::path& b);

/// What help and advice tell a user to type.
struct ShellExamples {
    std::filesystem::path data_folder;  ///< The default of user_data_folder().
    std::string data_variable;          ///< The environment variable that moves that folder.
    std::string python_pilot;           ///< A value for --pilot, with its quotes.
};

ShellExamples shell_examples();

}  // namespace toroids::platform
