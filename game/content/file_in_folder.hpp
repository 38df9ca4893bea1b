// The game names a file of its content with '/' on every system, as in "ships/dart.toml". Those
// names are what a replay stores. A path, as in a message, has the system's own separator.
#pragma once

#include <filesystem>

namespace toroids {

inline std::filesystem::path file_in_folder(const std::filesystem::path& folder,
                                            std::filesystem::path name) {
    return folder / name.make_preferred();
}

}  // namespace toroids
