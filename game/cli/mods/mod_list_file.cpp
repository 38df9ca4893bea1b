#include "cli/mods/mod_list_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/saves/saved_file.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

namespace fs = std::filesystem;

bool has_switch_for(std::span<const ModSwitch> list, const std::string& id) {
    return std::ranges::any_of(list,
                               [&](const ModSwitch& entry) { return ai::same_name(entry.id, id); });
}

// Puts the entries of `list` in the places that those mods have in `saved`, and the rest after.
std::vector<ModSwitch> with_absent_mods(std::span<const ModSwitch> list,
                                        std::span<const ModSwitch> saved) {
    std::vector<ModSwitch> all;
    auto next = list.begin();
    for (const ModSwitch& entry : saved)
        all.push_back(has_switch_for(list, entry.id) ? *next++ : entry);
    all.insert(all.end(), next, list.end());
    return all;
}

// Throws SaveError if the file must be left as it is.
SavedModList read_saved_mod_list(const fs::path& file) {
    constexpr std::size_t max_entries = 5000;
    SavedModList list;
    list.faults = SavedFile{file}.read([&](TableReader& top) {
        top.for_each_table("mod", max_entries, [&](TableReader& table) {
            ModSwitch entry{table.get("id").text()};
            table.read("on", entry.is_on);
            if (!has_switch_for(list.entries, entry.id)) list.entries.push_back(entry);
        });
    });
    return list;
}

}  // namespace

SavedModList read_mod_list(const fs::path& file) try {
    return read_saved_mod_list(file);
} catch (const SaveError& error) {
    return {.faults = {error.what()}};
}

void write_mod_list(const fs::path& file, std::span<const ModSwitch> list) {
    const SavedModList saved = read_saved_mod_list(file);
    std::string text = "# The mods stack in this order, and the last one wins.\n";
    for (const ModSwitch& entry : with_absent_mods(list, saved.entries))
        text += fmt::format("\n[[mod]]\nid = {}\non = {}\n", toml_string(entry.id), entry.is_on);
    std::error_code ignored;  // The write reports a folder that cannot be made.
    fs::create_directories(file.parent_path(), ignored);
    if (!saved.faults.empty()) SavedFile{file}.back_up();
    SavedFile{file}.write(text);
}

}  // namespace toroids
