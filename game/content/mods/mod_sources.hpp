// How mods' files are kept in AssetSources. They follow the assets, in stack order, with names such
// as "mods/owl/ships/owl.toml". A replay stores that list, and so has all that it needs of its
// mods.
#pragma once

#include "content/asset_sources.hpp"

namespace toroids {

/// Puts a mod on top of the stack. The names of `files` are relative to the mod's folder.
void add_mod(AssetSources& sources, const ModDef& mod, std::span<const ContentSourceFile> files);

/// Sets `sources.mods` from the files, which is all that a replay stores. Throws ContentError.
void restore_mods(AssetSources& sources);

/// A name in AssetSources::files, in its two parts.
struct SourceName {
    std::string_view mod;    ///< The mod's id. Empty if the file is not a mod's.
    std::string_view asset;  ///< Such as "ships/owl.toml".
};

SourceName split_source_name(std::string_view name);

/// Returns the mod with exactly this id, or null.
const ModDef* mod_with_id(const AssetSources& sources, std::string_view id);

/// Returns the mod that a location is in, or null.
const ModDef* mod_at(const AssetSources& sources, const SourceLocation& location);

/// Whether `mod` needs `other`, directly or through a third.
bool depends_on(const AssetSources& sources, const ModDef& mod, const ModDef& other);

/// Returns the mods in the order in which their new definitions get ids: by id, with each after
/// those that it needs. The order of the stack has no part in this.
std::vector<const ModDef*> mods_in_id_order(const AssetSources& sources);

/// Returns a case-folded "kind/name". A definition is named after its file, whichever subfolder of
/// its kind's folder the file is in.
std::string definition_key(std::string_view asset);

}  // namespace toroids
