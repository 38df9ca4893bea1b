// Content as the text that it was read from. A replay carries this, and a reload compares it.
//
// A user's folder of assets is laid over the shipped one. A file that it lacks is inherited. So is
// any key that its rules.toml lacks, and any entry (a sound, a pose, a concept) that its other
// top-level files lack.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "content/toml/toml_node.hpp"

namespace toroids {

struct SourceFile {
    std::string name;
    std::string text;

    friend bool operator==(const SourceFile&, const SourceFile&) = default;
};

struct AssetSources {
    std::filesystem::path folder;
    /// Named from the folder: "brains/hunter.toml". The shipped "rules.toml" that lies under a
    /// user's is "defaults/rules.toml".
    std::vector<SourceFile> files;
    std::filesystem::path shipped;    ///< the folder under this one, if there is one
    std::set<std::string> inherited;  ///< the names of the files that came from it

    std::filesystem::path path_of(const std::string& name) const;
    /// With its defaults filled in. Throws ContentError, also if there is no such file.
    TomlNode parse(const std::string& name) const;
    /// The names of the files that only one of the two has, or that differ.
    std::vector<std::string> differences(const AssetSources& other) const;
    /// The same, less the ships, brains and so on that it inherits. The top-level files stay.
    AssetSources without_inherited_definitions() const;
};

/// Every file that the assets in a folder are made of. The top-level ones may not be there.
std::vector<std::filesystem::path> asset_files(const std::filesystem::path& folder);
std::span<const std::string> top_level_files();
/// The folders of assets that hold one definition to a file.
std::span<const std::string> definition_folders();

/// Both throw ContentError.
AssetSources read_sources(const std::filesystem::path& folder);
AssetSources read_sources(const std::filesystem::path& folder,
                          const std::filesystem::path& shipped);

/// Every .toml file under a folder, sorted. Hidden files and folders are left out.
std::vector<std::filesystem::path> toml_files(const std::filesystem::path& folder);

}  // namespace toroids
