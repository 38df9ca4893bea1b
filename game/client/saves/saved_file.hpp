// One file of a player's, and the care that is taken of it.
//
// It is TOML that opens with its `format` and closes with an empty `[end]`. Either may be missing
// from a file that was edited by hand. It is only ever replaced whole.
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
    static constexpr int format = 1;

    std::filesystem::path path;

    /// Runs `reader` on a lenient Table of it, if it exists, and returns what had to be dropped. It
    /// changes nothing. Throws SaveError if the file is from a newer version, or cannot be read.
    Warnings read(const TableReader::ReadFunction& reader) const;

    /// Copies it to NAME.bad-1, or the first such name that is free, and returns that name. Throws
    /// SaveError.
    std::string back_up() const;

    /// By replace_file().
    void write(const std::string& fields) const;
};

/// Whatever happens, the file is afterwards either all as it was or all new. Throws SaveError.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace toroids
