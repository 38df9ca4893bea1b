#include "content/mods/bark_files.hpp"

#include <algorithm>

#include "content/mods/mod_sources.hpp"
#include "content/mods/mod_stack.hpp"
#include "content/mods/toml_entries.hpp"
#include "content/toml/toml_writer.hpp"

namespace toroids {
namespace {

void collect_bark_lines(const TomlNode& node, std::set<std::string>& lines) {
    if (node.kind == TomlNode::Kind::Text && has_key_in(node, {"lines", "jokes"}))
        lines.insert(node.text());
    for (const TomlNode& entry : node.children) collect_bark_lines(entry, lines);
}

// Whether `file` has more than half of the lines of `original`.
bool is_copy_of_barks(const TomlNode& file, const TomlNode& original) {
    std::set<std::string> own;
    std::set<std::string> originals;
    collect_bark_lines(file, own);
    collect_bark_lines(original, originals);
    const auto repeated = std::ranges::count_if(
        originals, [&](const std::string& line) { return own.contains(line); });
    return 2 * repeated > std::ssize(originals);
}

}  // namespace

StackedBarkFiles parse_bark_files(const AssetSources& sources, const std::string& name) {
    std::optional<TomlNode> original;
    if (std::ranges::count(sources.files, name, &ContentSourceFile::name) > 0)
        original = sources.parse_unmodded(name);
    const auto is_copy = [&](const TomlNode& file) {
        return original && is_copy_of_barks(file, *original);
    };
    StackedBarkFiles files;
    bool keeps_original = true;
    std::vector<ModFileVersion> kept;
    for (ModFileVersion& version : parse_mod_versions(sources, name)) {
        const bool replaces_all = asks_to_replace(version.root);
        std::erase_if(version.root.children,
                      [](const TomlNode& entry) { return has_key_in(entry, {"replace"}); });
        if (replaces_all || is_copy(version.root)) {
            keeps_original = false;
            std::erase_if(kept, [&](const ModFileVersion& earlier) {
                if (!replaces_all && !is_copy(earlier.root)) return false;
                if (!has_same_value(earlier.root, version.root))
                    files.overwritten.push_back({"", earlier.root.location, version.root.location});
                return true;
            });
        }
        kept.push_back(std::move(version));
    }
    if (keeps_original) files.from_assets = std::move(original);
    if (kept.empty()) return files;
    for (const ModDef* mod : mods_in_id_order(sources)) {
        const auto own = std::ranges::find(kept, mod, &ModFileVersion::mod);
        if (own != kept.end()) files.from_mods.push_back(std::move(own->root));
    }
    return files;
}

}  // namespace toroids
