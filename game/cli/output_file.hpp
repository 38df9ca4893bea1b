// A file that the user asked for. It replaces only an empty file or one of its own kind, and only
// once the run has started. A failure to write it is an error, never a silent loss.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>

#include "content/error.hpp"

namespace toroids {

enum class OutputKind : std::uint8_t { EventLog, Replay, Screenshot };

class OutputFile {
public:
    /// Opens it without changing it, so that a bad path is found before the work and not after.
    /// With `force` it may replace a file of any kind. Throws std::runtime_error.
    OutputFile(std::optional<std::filesystem::path> path, OutputKind kind, bool force);
    /// Removes a file that it made and never started.
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile(OutputFile&&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    OutputFile& operator=(OutputFile&&) = delete;

    bool is_wanted() const { return path_.has_value(); }

    /// The first call empties the file. Null if no file was asked for.
    std::ostream* start();

    /// Throws unless everything so far has been written.
    void check();

private:
    std::optional<std::filesystem::path> path_;
    std::ofstream file_;
    std::ostream* stream_ = nullptr;  // file_, or the standard stream that the path names
    bool is_new_ = false;
    bool has_started_ = false;
};

/// To standard output, on the same terms.
void print_result(const std::string& line);
/// To standard error, a line each.
void print_warnings(const Warnings& warnings);

}  // namespace toroids
