// The source text of the asset files. A replay stores this text, and hot reloading compares it.
//
// A user's assets folder overlays the shipped one. The user's folder inherits any file that it
// lacks, any key that its rules.toml lacks, and any entry (a sound, a pose, a concept) that its
// other top-level files lack.
//
// Mods are stacked over both. Their files hold only what they add or change, and are merged into
// the files below them when those are parsed (mods/mod_stack.hpp).
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "content/mods/mod_def.hpp"
#include "content/toml/toml_node.hpp"

namespace toroids {

struct ContentSourceFile {
    std::string name;
    std::string text;

    friend bool operator==(const ContentSourceFile&, const ContentSourceFile&) = default;
};

struct AssetSources {
    std::filesystem::path folder;
    /// Names are relative to the folder: "brains/hunter.toml". When the user has a "rules.toml",
    /// the shipped one is named "defaults/rules.toml". A mod's is named "mods/ID/rules.toml".
    std::vector<ContentSourceFile> files;
    std::filesystem::path shipped;    ///< the shipped folder that `folder` overlays, or empty
    std::set<std::string> inherited;  ///< the names of the files that came from `shipped`
    /// The real path of each brain that was named on the command line, by its name in `files`.
    std::map<std::string, std::filesystem::path> pilot_paths;
    std::vector<ModDef> mods;  ///< The mods in use, in stack order. The last one wins.

    std::filesystem::path path_of(const std::string& name) const;
    /// Parses a file, fills in its defaults, and applies the mods' changes to it. Throws
    /// ContentError if it is invalid or missing.
    TomlNode parse(const std::string& name) const;
    /// Like parse(), without the mods' changes.
    TomlNode parse_unmodded(const std::string& name) const;
    /// Returns the names of the files that differ from `other`'s, or that only one side has.
    std::vector<std::string> differences(const AssetSources& other) const;
    /// Returns a copy without the inherited ships, brains and so on. The top-level files are kept.
    AssetSources without_inherited_definitions() const;
};

/// Returns the paths of all asset files in a folder. Top-level files are listed even if missing.
std::vector<std::filesystem::path> asset_files(const std::filesystem::path& folder);
std::span<const std::string> top_level_files();
/// Returns the names of the asset subfolders that hold one definition per file.
std::span<const std::string> definition_folders();

/// Reads an assets folder, alone or as an overlay on `shipped`. Both throw ContentError.
AssetSources read_sources(const std::filesystem::path& folder);
AssetSources read_sources(const std::filesystem::path& folder,
                          const std::filesystem::path& shipped);

/// Returns every .toml file under a folder, sorted. Hidden files and folders are skipped.
std::vector<std::filesystem::path> toml_files(const std::filesystem::path& folder);

}  // namespace toroids
