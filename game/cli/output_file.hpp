// An output file named on the command line. It replaces only an empty file or a file of the same
// kind, and only once the run has started. A failed write is an error, never a silent loss.
#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>

#include "content/error.hpp"

namespace toroids {

enum class OutputFileKind : std::uint8_t { EventLog, Replay, Screenshot, TournamentPage };

class OutputFile {
public:
    /// Opens the file without changing it, so that a bad path is found before any work is done.
    /// With `force`, a file of any kind may be replaced. Throws std::runtime_error.
    OutputFile(std::optional<std::filesystem::path> path, OutputFileKind kind, bool force);
    /// Removes the file if the constructor created it and start() was never called.
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile(OutputFile&&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    OutputFile& operator=(OutputFile&&) = delete;

    bool is_requested() const { return path_.has_value(); }

    /// Returns the stream, or null if no file was requested. The first call empties the file.
    std::ostream* start();

    /// Throws unless everything so far has been written.
    void flush_or_throw();

private:
    std::optional<std::filesystem::path> path_;
    std::ofstream file_;
    std::ostream* stream_ = nullptr;  // Points to file_, or to a standard stream.
    bool is_new_ = false;
    bool has_started_ = false;
};

/// Writes `line` to standard output. Throws std::runtime_error if the write fails.
void print_result(const std::string& line);
/// Writes each warning to standard error, on its own line.
void print_warnings(const ContentWarnings& warnings);

}  // namespace toroids
