#include "cli/mods/mod_list_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "content/toml/table_reader.hpp"
#include "platform/files.hpp"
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

std::error_code keep_damaged_list(const fs::path& file) {
    std::error_code error;
    fs::path copy = file.string() + ".bad";
    for (int number = 2; fs::exists(copy, error); ++number)
        copy = fmt::format("{}.bad{}", file.string(), number);
    fs::copy_file(file, copy, error);
    return error;
}

}  // namespace

SavedModList read_mod_list(const fs::path& file) try {
    constexpr std::size_t max_entries = 5000;
    std::error_code ignored;
    if (!fs::exists(file, ignored)) return {};
    if (!fs::is_regular_file(file, ignored))
        SourceLocation::start_of(file.string()).fail("this is not a regular file; remove it");
    const TomlNode root = read_toml(file);
    SavedModList list;
    TableReader::open_leniently(root, [&](TableReader& top) {
        top.try_read([&] {
            if (const TomlNode* format = top.find("format"); format && format->value > 1)
                format->fail("this file is from a newer version of the game; update Toroids");
        });
        top.for_each_table("mod", max_entries, [&](TableReader& table) {
            ModSwitch entry{table.get("id").text()};
            table.read("on", entry.is_on);
            if (!has_switch_for(list.entries, entry.id)) list.entries.push_back(entry);
        });
    });
    list.faults = root.location.file->warnings;
    return list;
} catch (const ContentError& error) {
    return {.faults = {error.what()}};
}

void write_mod_list(const fs::path& file, std::span<const ModSwitch> list) {
    const SavedModList saved = read_mod_list(file);
    std::string text =
        "# The mods, in the order in which they stack. The last one wins.\nformat = 1\n";
    for (const ModSwitch& entry : with_absent_mods(list, saved.entries))
        text += fmt::format("\n[[mod]]\nid = {}\non = {}\n", toml_string(entry.id), entry.is_on);
    std::error_code error;
    fs::create_directories(file.parent_path(), error);
    if (!error && !saved.faults.empty()) error = keep_damaged_list(file);
    if (!error) error = platform::replace_atomically(file, text);
    if (error)
        throw std::runtime_error(fmt::format("cannot save {}: {}", file.string(), error.message()));
}

}  // namespace toroids
