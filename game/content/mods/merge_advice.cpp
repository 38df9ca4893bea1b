#include "content/mods/merge_advice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "content/file_in_folder.hpp"
#include "content/mods/mod_folder.hpp"
#include "content/mods/mod_sources.hpp"
#include "content/mods/toml_entries.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

std::string misspelling_advice(const std::string& name, std::span<const std::string> known) {
    const auto meant = std::ranges::find_if(
        known, [&](const std::string& other) { return ai::looks_like(name, other); });
    if (meant == known.end() || ai::find_name(known, name)) return "";
    return fmt::format(" ('{}' is new; did you mean '{}'?)", name, *meant);
}

// `change` is a part of a mod's file, and `original` is the same part of the assets' file. A reader
// reports a missing key at the start of its table.
std::string advice_on_new_entry(const std::string& error, const TomlNode& change,
                                const TomlNode& original) {
    if (change.kind != original.kind || !merges_by_entry(original)) return "";
    const EntryIndex originals(&original);
    for (const TomlNode& entry : change.children) {
        const std::string name = identity_of(entry, change);
        if (const TomlNode* same = originals.find(name)) {
            if (std::string advice = advice_on_new_entry(error, entry, *same); !advice.empty())
                return advice;
        } else if (change.kind == TomlNode::Kind::List &&
                   error.starts_with(ai::printable(entry.location.format_message("")))) {
            std::vector<std::string> known;
            known.reserve(original.children.size());
            for (const TomlNode& each : original.children)
                known.push_back(identity_of(each, original));
            return misspelling_advice(name, known);
        }
    }
    return "";
}

std::string advice_on_own_file(const std::string& error, const ModDef& mod,
                               const ContentSourceFile& file, const AssetSources& base) try {
    const std::string key = definition_key(file.name);
    const std::string folder = key.substr(0, key.find('/') + 1);
    std::vector<std::string> known;
    for (const ContentSourceFile& original : base.files) {
        const std::string other = definition_key(original.name);
        if (other == key)
            return advice_on_new_entry(
                error, parse_toml(file.text, file_in_folder(mod.folder, file.name).string()),
                base.parse_unmodded(original.name));
        if (other.starts_with(folder)) known.push_back(other.substr(folder.size()));
    }
    return folder == "barks/" ? "" : misspelling_advice(key.substr(folder.size()), known);
} catch (const ContentError&) {
    return "";  // The error is that the file is not TOML.
}

}  // namespace

std::string merge_advice(const std::string& error, const ModDef& mod,
                         std::span<const ContentSourceFile> files, const AssetSources& base) {
    // Every error begins with the path of its file.
    const std::string path = error.substr(0, error.find(".toml:")) + ".toml";
    for (const ContentSourceFile& file : files) {
        if (path == ai::printable(file_in_folder(mod.folder, file.name).string()))
            return advice_on_own_file(error, mod, file, base);
    }
    const bool is_merged_into = std::ranges::any_of(files, [&](const ContentSourceFile& file) {
        return file.name != mod_file_name &&
               path.ends_with(file_in_folder({}, '/' + file.name).string());
    });
    return is_merged_into ? " (the mod's file is merged into that one; to drop what it leaves out, "
                            "put 'replace = true' in the table, or at the top of the file)"
                          : "";
}

}  // namespace toroids
