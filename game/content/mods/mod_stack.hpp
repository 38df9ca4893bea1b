// Stacks the mods in AssetSources over the assets: finds each file's versions, merges them, and
// reports where mods disagree.
#pragma once

#include "content/asset_sources.hpp"
#include "content/mods/known_mod.hpp"
#include "content/mods/toml_merge.hpp"

namespace toroids {

/// One mod's version of a file.
struct ModFileVersion {
    const ModDef* mod = nullptr;
    TomlNode root;
};

/// Parses the mods' versions of the file with this name, in stack order. Throws ContentError.
std::vector<ModFileVersion> parse_mod_versions(const AssetSources& sources,
                                               const std::string& name);

struct StackedFile {
    TomlNode root;
    std::vector<OverwrittenValue> overwritten;
    /// The files that it was merged from. Reading `root` adds warnings to these.
    std::vector<std::shared_ptr<const ParsedTomlFile>> parts;
};

/// Parses a file, such as "ships/raider.toml", with the mods' changes. Throws ContentError.
StackedFile parse_with_mods(const AssetSources& sources, const std::string& name);

/// Merges each mod's endless.toml into a level that has `extended_by_mods = true`. Any other level
/// is returned as it is. Throws ContentError.
StackedFile level_with_mods(const AssetSources& sources, const TomlNode& level);

/// Returns a name for parse_with_mods() for each definition in a folder, such as "ships": those of
/// the assets, and then those that only mods have.
std::vector<std::string> definition_names(const AssetSources& sources, const std::string& folder);

struct ModStackReport {
    std::vector<ModConflict> conflicts;
    /// Whether a mod changes the assets' ships or rules, or overwrites any value in the assets. If
    /// none does, the shipped levels load as they do without mods.
    bool may_break_levels = false;
};

/// Throws ContentError.
ModStackReport report_on_mods(const AssetSources& sources);

}  // namespace toroids
