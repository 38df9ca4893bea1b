// One file of a player's, and the care that is taken of it.
//
// It is TOML that opens with its `format` and closes with an empty `[end]`, so that one which has
// been cut short is known even where the cut leaves good TOML. It is only ever replaced whole.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <stdexcept>

#include "content/table.hpp"

namespace toroids {

/// what() is a sentence for the player.
class SaveError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// An exclusive lock on a file, until it is destroyed or its process dies.
class FileLock {
public:
    enum class State : std::uint8_t { Held, Taken, Unavailable };

    /// Tries for a second if `waits`, and otherwise once.
    FileLock(const std::filesystem::path& file, bool waits);
    ~FileLock();
    FileLock(const FileLock&) = delete;
    FileLock(FileLock&&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    FileLock& operator=(FileLock&&) = delete;

    State state() const { return state_; }

private:
    int descriptor_;
    State state_ = State::Unavailable;
};

struct SavedFile {
    static constexpr int format = 1;

    std::filesystem::path path;

    /// Runs `reader` on it, if it exists. If it is damaged, it is moved aside and this returns a
    /// notice; `reader` may have seen part of it. Throws SaveError if it must be left as it is: it
    /// is from a newer version, or cannot be read or moved.
    std::optional<std::string> read(const Table::Reader& reader) const;

    /// By replace_file().
    void write(const std::string& fields) const;
};

/// Whatever happens, the file is afterwards either all as it was or all new. Throws SaveError.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace toroids
