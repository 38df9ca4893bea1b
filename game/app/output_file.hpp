// A file that the user asked for. A failure to write it is an error, never a silent loss.
#pragma once

#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <system_error>

namespace toroids {

class OutputFile {
public:
    /// Opens it at once, so that a bad path is found before the work and not after.
    explicit OutputFile(std::optional<std::filesystem::path> path) : path_(std::move(path)) {
        if (path_) stream_.open(*path_, std::ios::binary);
        check();
    }

    /// Null if no file was asked for.
    std::ostream* stream() { return path_ ? &stream_ : nullptr; }

    /// Throws unless everything so far has been written.
    void check() {
        if (path_ && !stream_.flush())
            throw std::system_error(errno, std::generic_category(),
                                    "cannot write " + path_->string());
    }

private:
    std::optional<std::filesystem::path> path_;
    std::ofstream stream_;
};

/// To standard output, on the same terms.
inline void print_result(const std::string& line) {
    if (!(std::cout << line << std::flush))
        throw std::runtime_error("cannot write the results to standard output");
}

}  // namespace toroids
