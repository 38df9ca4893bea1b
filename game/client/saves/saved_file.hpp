// Reads, backs up and writes one save file.
//
// A save file is TOML that opens with its `format` version and closes with an empty `[end]` table.
// Either may be missing from a file that was edited by hand. The file is only ever replaced whole.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>

#include "content/toml/table_reader.hpp"

namespace toroids {

/// what() is a sentence for the player.
class SaveError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct SavedFile {
    std::filesystem::path path;
    int format = 1;  ///< The version that is written, and the latest that can be read.

    /// If the file exists, runs `reader` on a lenient TableReader for it, and returns a warning for
    /// each dropped value. The file is not changed. Throws SaveError if the file is from a newer
    /// version or cannot be read.
    ContentWarnings read(const TableReader::TableReadCallback& reader) const;

    /// Copies the file to the first unused name of the form NAME.bad-N, and returns that name.
    /// Throws SaveError.
    std::string back_up() const;

    /// Replaces the file atomically. Throws SaveError.
    void write(const std::string& fields) const;
};

/// Replaces a file atomically: it is afterwards either unchanged or wholly new. Throws SaveError.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace toroids
