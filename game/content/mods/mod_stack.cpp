#include "content/mods/mod_stack.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "content/mods/bark_files.hpp"
#include "content/mods/mod_folder.hpp"
#include "content/mods/mod_sources.hpp"
#include "content/mods/toml_entries.hpp"

namespace toroids {
namespace {

bool is_in_assets(const AssetSources& sources, const std::string& name) {
    return std::ranges::count(sources.files, name, &ContentSourceFile::name) > 0;
}

// Returns one name for each file that any mod has. It is the assets' name, if they have the file.
std::vector<std::string> modded_file_names(const AssetSources& sources) {
    std::map<std::string, std::string> names_in_assets;
    for (const ContentSourceFile& file : sources.files) {
        if (split_source_name(file.name).mod.empty())
            names_in_assets.emplace(definition_key(file.name), file.name);
    }
    std::set<std::string> seen;
    std::vector<std::string> names;
    for (const ModDef* mod : mods_in_id_order(sources)) {
        for (const ContentSourceFile& file : sources.files) {
            const auto [id, asset] = split_source_name(file.name);
            if (id != mod->id || asset == mod_file_name) continue;
            const std::string key = definition_key(asset);
            if (seen.insert(key).second)
                names.push_back(names_in_assets.try_emplace(key, asset).first->second);
        }
    }
    return names;
}

// Whether the mod has a whole ship with the same name as the file, and not only changes to one.
bool defines_ship_named_like(const AssetSources& sources, const ModDef& mod,
                             const std::string& name) {
    const std::string ship = "ships/" + std::filesystem::path(name).filename().string();
    return std::ranges::any_of(parse_mod_versions(sources, ship), [&](const ModFileVersion& each) {
        const TomlNode* hull = each.root.peek("hull");
        return each.mod == &mod && hull != nullptr && hull->peek("outline") != nullptr &&
               each.root.peek("art") != nullptr &&
               (each.root.peek("brain") != nullptr || each.root.peek("handling") != nullptr);
    });
}

// Two unrelated mods may each add a definition with one name. A mixture would suit neither, so this
// drops the versions before the last whole one, and returns them as overwritten.
std::vector<OverwrittenValue> drop_replaced_versions(const AssetSources& sources,
                                                     const std::string& name,
                                                     std::vector<ModFileVersion>& versions) {
    for (auto later = versions.end() - 1; later != versions.begin(); --later) {
        if (depends_on(sources, *later->mod, *versions.front().mod) ||
            !(asks_to_replace(later->root) || defines_ship_named_like(sources, *later->mod, name)))
            continue;
        std::vector<OverwrittenValue> overwritten;
        for (auto earlier = versions.begin(); earlier != later; ++earlier) {
            if (!has_same_value(earlier->root, later->root))
                overwritten.push_back({"", earlier->root.location, later->root.location});
        }
        versions.erase(versions.begin(), later);
        return overwritten;
    }
    return {};
}

// `base` is an empty table if the file exists only in mods.
StackedFile merge_versions(const AssetSources& sources, TomlNode base,
                           std::span<const ModFileVersion> versions) {
    StackedFile file{.root = std::move(base)};
    if (file.root.location.file) file.parts.push_back(file.root.location.file);
    if (versions.empty()) return file;

    const std::vector<const ModDef*> id_order = mods_in_id_order(sources);
    std::map<const ParsedTomlFile*, int> ranks;  // The base's files have rank 0.
    TomlMerger merger(std::move(file.root));
    for (const auto& [mod, root] : versions) {
        merger.add(root);
        file.parts.push_back(root.location.file);
        ranks[root.location.file.get()] =
            1 + static_cast<int>(std::ranges::find(id_order, mod) - id_order.begin());
    }
    file.root = merger.finish([&](const SourceLocation& at) { return ranks[at.file.get()]; });
    file.overwritten = merger.overwritten();
    return file;
}

ModConflict describe_conflict(const std::string& name, const OverwrittenValue& value,
                              const ModDef& winner, const ModDef& loser) {
    const std::string file = std::filesystem::path(name).replace_extension().generic_string();
    return {value.key.empty() ? file : file + ": " + value.key, winner.id, loser.id,
            value.after.format_message(fmt::format(
                "conflict: {} is also set at {}:{}; the mod '{}' wins, because it is after '{}'",
                value.key.empty() ? "this whole file" : "'" + value.key + "'",
                value.before.file->name, value.before.line, winner.id, loser.id))};
}

ModConflict describe_mixed_file(const std::string& name, const OverwrittenValue& value,
                                const ModDef& winner, const ModDef& loser) {
    return {
        std::filesystem::path(name).replace_extension().generic_string() + " (mixed)", winner.id,
        loser.id,
        value.after.format_message(fmt::format(
            "conflict: the mod '{0}' has this file too, as {1}, so the two are mixed, and '{2}' "
            "wins where they differ; rename one, or begin this one with 'replace = true', or "
            "add '{0}' to the 'needs' of '{2}'",
            loser.id, value.before.file->name, winner.id))};
}

// If only mods have the file, two mods that differ in several of its values have one conflict.
void report_on_file(const AssetSources& sources, const std::string& name, ModStackReport& report) {
    const bool is_barks = name.starts_with("barks/");
    const bool is_new = !is_in_assets(sources, name) && name != endless_file_name && !is_barks;
    std::map<std::pair<const ModDef*, const ModDef*>, std::size_t> first_conflicts;
    for (const OverwrittenValue& value : is_barks ? parse_bark_files(sources, name).overwritten
                                                  : parse_with_mods(sources, name).overwritten) {
        const ModDef* loser = mod_at(sources, value.before);
        const ModDef* winner = mod_at(sources, value.after);
        if (loser == nullptr) report.may_break_levels = true;
        if (loser == nullptr || winner == nullptr || depends_on(sources, *winner, *loser)) continue;
        const auto [first, is_first] =
            first_conflicts.try_emplace({winner, loser}, report.conflicts.size());
        if (is_new && !is_first) {
            report.conflicts[first->second] = describe_mixed_file(name, value, *winner, *loser);
        } else {
            report.conflicts.push_back(describe_conflict(name, value, *winner, *loser));
        }
    }
}

}  // namespace

std::vector<ModFileVersion> parse_mod_versions(const AssetSources& sources,
                                               const std::string& name) {
    std::vector<ModFileVersion> versions;
    const std::string key = definition_key(name);
    const std::string_view kind = std::string_view(name).substr(0, name.find('/'));
    for (const ContentSourceFile& file : sources.files) {
        const auto [id, asset] = split_source_name(file.name);
        if (id.empty() || !asset.starts_with(kind) || definition_key(asset) != key) continue;
        ModFileVersion version{mod_with_id(sources, id),
                               parse_toml(file.text, sources.path_of(file.name).string())};
        if (!versions.empty() && versions.back().mod == version.mod)
            version.root.fail(fmt::format("'{}' is also defined by {}; rename one", key,
                                          versions.back().root.location.file->name));
        if (version.mod != nullptr) versions.push_back(std::move(version));
    }
    return versions;
}

StackedFile parse_with_mods(const AssetSources& sources, const std::string& name) {
    std::vector<ModFileVersion> versions = parse_mod_versions(sources, name);
    if (versions.empty() || is_in_assets(sources, name))
        return merge_versions(sources, sources.parse_unmodded(name), versions);
    const std::vector<OverwrittenValue> replaced =
        name == endless_file_name ? std::vector<OverwrittenValue>()
                                  : drop_replaced_versions(sources, name, versions);
    StackedFile file = merge_versions(sources, {}, versions);
    file.overwritten.insert(file.overwritten.begin(), replaced.begin(), replaced.end());
    return file;
}

StackedFile level_with_mods(const AssetSources& sources, const TomlNode& level) {
    const TomlNode* is_extended = level.peek("extended_by_mods");
    return merge_versions(sources, level,
                          is_extended != nullptr && is_extended->boolean()
                              ? parse_mod_versions(sources, endless_file_name)
                              : std::vector<ModFileVersion>());
}

std::vector<std::string> definition_names(const AssetSources& sources, const std::string& folder) {
    std::vector<std::string> names;
    for (const ContentSourceFile& file : sources.files) {
        if (file.name.starts_with(folder + '/')) names.push_back(file.name);
    }
    if (sources.mods.empty()) return names;
    for (const std::string& name : modded_file_names(sources)) {
        if (name.starts_with(folder + '/') && !is_in_assets(sources, name)) names.push_back(name);
    }
    return names;
}

ModStackReport report_on_mods(const AssetSources& sources) {
    ModStackReport report;
    for (const std::string& name : modded_file_names(sources)) {
        if (is_in_assets(sources, name) && (name.starts_with("ships/") || name == "rules.toml"))
            report.may_break_levels = true;
        report_on_file(sources, name, report);
    }
    return report;
}

}  // namespace toroids
