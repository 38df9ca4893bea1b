#include "content/mods/mod_sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "content/mods/mod_folder.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

constexpr std::string_view mod_source_prefix = "mods/";

// Adds the mods that `mod` needs to `ordered`, and then `mod` itself.
void add_after_needs(const AssetSources& sources, const ModDef& mod, std::set<const ModDef*>& seen,
                     std::vector<const ModDef*>& ordered) {
    if (!seen.insert(&mod).second) return;
    for (const std::string& name : mod.needs) {
        if (const ModDef* needed = find_mod(sources.mods, name))
            add_after_needs(sources, *needed, seen, ordered);
    }
    ordered.push_back(&mod);
}

}  // namespace

void add_mod(AssetSources& sources, const ModDef& mod, std::span<const ContentSourceFile> files) {
    sources.mods.push_back(mod);
    for (const ContentSourceFile& file : files)
        sources.files.push_back(
            {fmt::format("{}{}/{}", mod_source_prefix, mod.id, file.name), file.text});
}

void restore_mods(AssetSources& sources) {
    for (const ContentSourceFile& file : sources.files) {
        const auto [id, asset] = split_source_name(file.name);
        if (id.empty() || asset != mod_file_name) continue;
        sources.mods.push_back(read_mod_def(parse_toml(file.text, file.name), "",
                                            std::filesystem::path(file.name).parent_path()));
        sources.mods.back().id = id;  // It may have been given a number, which mod.toml lacks.
    }
}

SourceName split_source_name(std::string_view name) {
    const std::size_t slash = name.find('/', mod_source_prefix.size());
    if (!name.starts_with(mod_source_prefix) || slash == std::string_view::npos)
        return {.asset = name};
    return {name.substr(0, slash).substr(mod_source_prefix.size()), name.substr(slash + 1)};
}

const ModDef* mod_with_id(const AssetSources& sources, std::string_view id) {
    const auto found = std::ranges::find(sources.mods, id, &ModDef::id);
    return found == sources.mods.end() ? nullptr : &*found;
}

const ModDef* mod_at(const AssetSources& sources, const SourceLocation& location) {
    const std::string& path = location.file->name;
    for (const ContentSourceFile& file : sources.files) {
        const auto [id, asset] = split_source_name(file.name);
        const std::string_view file_name = asset.substr(asset.rfind('/') + 1);
        if (!id.empty() && path.ends_with(file_name) && sources.path_of(file.name).string() == path)
            return mod_with_id(sources, id);
    }
    return nullptr;
}

bool depends_on(const AssetSources& sources, const ModDef& mod, const ModDef& other) {
    std::set<const ModDef*> seen;
    std::vector<const ModDef*> ordered;
    add_after_needs(sources, mod, seen, ordered);
    return seen.contains(&other);
}

std::vector<const ModDef*> mods_in_id_order(const AssetSources& sources) {
    std::map<std::string, const ModDef*> by_id;
    for (const ModDef& mod : sources.mods) by_id.emplace(ai::fold_case(mod.id), &mod);
    std::set<const ModDef*> seen;
    std::vector<const ModDef*> ordered;
    for (const auto& [id, mod] : by_id) add_after_needs(sources, *mod, seen, ordered);
    return ordered;
}

std::string definition_key(std::string_view asset) {
    const std::string_view file = asset.substr(asset.rfind('/') + 1);
    return ai::fold_case(
        fmt::format("{}/{}", asset.substr(0, asset.find('/')), file.substr(0, file.rfind('.'))));
}

}  // namespace toroids
