// Content as the text that it was read from. A replay carries this, and a reload compares it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "content/node.hpp"

namespace toroids {

struct Source {
    std::string name;
    std::string text;

    friend bool operator==(const Source&, const Source&) = default;
};

struct AssetSources {
    std::filesystem::path folder;
    std::vector<Source> files;  ///< named from the folder: "brains/hunter.toml"

    /// Throws ContentError, also if there is no such file.
    Node parse(const std::string& name) const;
    /// The names of the files that only one of the two has, or that differ.
    std::vector<std::string> differences(const AssetSources& other) const;
};

/// Every file that the assets are made of, whether or not it is there.
std::vector<std::filesystem::path> asset_files(const std::filesystem::path& folder);
/// Throws ContentError.
AssetSources read_sources(const std::filesystem::path& folder);

/// Every .toml file under a folder, sorted. Hidden files and folders are left out.
std::vector<std::filesystem::path> toml_files(const std::filesystem::path& folder);

}  // namespace toroids
