#include "content/mods/bark_files.hpp"

#include <algorithm>
#include <utility>

#include "content/mods/mod_sources.hpp"
#include "content/mods/mod_stack.hpp"
#include "content/mods/toml_entries.hpp"
#include "content/toml/toml_writer.hpp"

namespace toroids {
namespace {

// A bark of a mod's file, and the same bark in the assets' file.
struct BarkChange {
    const ModDef* mod = nullptr;
    TomlNode* target = nullptr;
    TomlNode change;
};

TomlNode* entry_to_change(TomlNode& table, std::string_view key) {
    const auto found = std::ranges::find_if(
        table.children, [&](const TomlNode& entry) { return has_key_in(entry, {key}); });
    return found == table.children.end() ? nullptr : &*found;
}

// A key that both tables lack counts as the same.
bool have_same_keys(const TomlNode& a, const TomlNode& b,
                    std::initializer_list<std::string_view> keys) {
    return std::ranges::all_of(keys, [&](std::string_view key) {
        const TomlNode* in_a = a.peek(key);
        const TomlNode* in_b = b.peek(key);
        return in_a != nullptr && in_b != nullptr ? has_same_value(*in_a, *in_b) : in_a == in_b;
    });
}

bool have_one_bark_name(const TomlNode& a, const TomlNode& b) {
    return a.peek("name") != nullptr && have_same_keys(a, b, {"name"});
}

bool have_same_bark_lines(const TomlNode& a, const TomlNode& b) {
    return have_same_keys(a, b, {"name", "concept", "lines", "jokes"});
}

bool have_same_bark_conditions(const TomlNode& a, const TomlNode& b) {
    return have_same_keys(a, b, {"name", "concept", "when", "priority"});
}

// Moves each bark of the mod's file that `originals` has too into `changes`. The closest matches
// are made first, and each of the originals is matched once.
void take_bark_changes(const ModDef* mod, TomlNode& barks, TomlNode& originals,
                       std::vector<BarkChange>& changes) {
    std::set<const TomlNode*> matched;
    for (const auto is_same_bark :
         {has_same_value, have_one_bark_name, have_same_bark_lines, have_same_bark_conditions}) {
        std::vector<TomlNode> unmatched;
        for (TomlNode& bark : barks.children) {
            const auto target = std::ranges::find_if(originals.children, [&](const TomlNode& each) {
                return !matched.contains(&each) && is_same_bark(each, bark);
            });
            if (target == originals.children.end()) {
                unmatched.push_back(std::move(bark));
            } else {
                matched.insert(&*target);
                changes.push_back({mod, &*target, std::move(bark)});
            }
        }
        barks.children = std::move(unmatched);
    }
}

bool is_list_of_bark_lines(const TomlNode& entry) {
    return entry.kind == TomlNode::Kind::List && has_key_in(entry, {"lines", "jokes"});
}

void set_bark_value(TomlNode& table, const TomlNode& value,
                    std::vector<OverwrittenValue>& overwritten) {
    TomlNode* before = entry_to_change(table, value.key);
    if (before == nullptr) {
        table.children.push_back(value);
        return;
    }
    if (!has_same_value(*before, value))
        overwritten.push_back({value.key, before->location, value.location});
    *before = value;
}

void add_bark_lines(TomlNode& bark, const TomlNode& lines) {
    TomlNode* all = entry_to_change(bark, lines.key);
    if (all == nullptr) {
        bark.children.push_back(lines);
        return;
    }
    all->location = lines.location;
    for (const TomlNode& line : lines.children) {
        if (std::ranges::none_of(all->children,
                                 [&](const TomlNode& each) { return has_same_value(each, line); }))
            all->children.push_back(line);
    }
}

// Returns the barks that the mods' files share with `original`, in stack order.
std::vector<BarkChange> take_shared_barks(std::span<ModFileVersion> versions, TomlNode& originals,
                                          const TomlNode& original_file) {
    // A bark under another `when` cannot merge, so it takes the place of the one with its name.
    for (const auto& [mod, root] : versions) {
        const TomlNode* barks = root.peek("bark");
        if (barks == nullptr || have_same_keys(root, original_file, {"when"})) continue;
        for (const TomlNode& bark : barks->children)
            std::erase_if(originals.children,
                          [&](const TomlNode& each) { return have_one_bark_name(each, bark); });
    }
    std::vector<BarkChange> changes;
    for (auto& [mod, root] : versions) {
        TomlNode* barks = entry_to_change(root, "bark");
        if (barks != nullptr && have_same_keys(root, original_file, {"when"}))
            take_bark_changes(mod, *barks, originals, changes);
    }
    return changes;
}

// Values are set in stack order. Lines are added in id order, so the stack's has no part in theirs.
void merge_shared_barks(const AssetSources& sources, std::span<ModFileVersion> versions,
                        TomlNode& original, std::vector<OverwrittenValue>& overwritten) {
    TomlNode* originals = entry_to_change(original, "bark");
    if (originals == nullptr) return;
    const std::vector<BarkChange> changes = take_shared_barks(versions, *originals, original);
    for (const BarkChange& bark : changes) {
        for (const TomlNode& entry : bark.change.children) {
            if (!is_list_of_bark_lines(entry)) set_bark_value(*bark.target, entry, overwritten);
        }
    }
    for (const ModDef* mod : mods_in_id_order(sources)) {
        for (const BarkChange& bark : changes) {
            for (const TomlNode& entry : bark.change.children) {
                if (bark.mod == mod && is_list_of_bark_lines(entry))
                    add_bark_lines(*bark.target, entry);
            }
        }
    }
}

void set_joke_chance(std::span<const ModFileVersion> versions, TomlNode& original,
                     std::vector<OverwrittenValue>& overwritten) {
    for (const auto& [mod, root] : versions) {
        const TomlNode* chance = root.peek("joke_chance");
        if (chance != nullptr && have_same_keys(root, original, {"when"}))
            set_bark_value(original, *chance, overwritten);
    }
}

}  // namespace

StackedBarkFiles parse_bark_files(const AssetSources& sources, const std::string& name) {
    StackedBarkFiles files;
    if (std::ranges::count(sources.files, name, &ContentSourceFile::name) > 0)
        files.from_assets = sources.parse_unmodded(name);
    std::vector<ModFileVersion> kept;
    for (ModFileVersion& version : parse_mod_versions(sources, name)) {
        const bool replaces_all = asks_to_replace(version.root);
        std::erase_if(version.root.children,
                      [](const TomlNode& entry) { return has_key_in(entry, {"replace"}); });
        if (replaces_all) {
            files.from_assets.reset();
            for (const ModFileVersion& earlier : std::exchange(kept, {})) {
                if (!has_same_value(earlier.root, version.root))
                    files.overwritten.push_back({"", earlier.root.location, version.root.location});
            }
        }
        kept.push_back(std::move(version));
    }
    if (kept.empty()) return files;
    if (files.from_assets) {
        merge_shared_barks(sources, kept, *files.from_assets, files.overwritten);
        set_joke_chance(kept, *files.from_assets, files.overwritten);
    }
    for (const ModDef* mod : mods_in_id_order(sources)) {
        const auto own = std::ranges::find(kept, mod, &ModFileVersion::mod);
        if (own != kept.end()) files.from_mods.push_back(std::move(own->root));
    }
    return files;
}

}  // namespace toroids
