#include "client/screens/mods/mods_in_use.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "content/mods/mod_folder.hpp"
#include "content/mods/mod_sources.hpp"

namespace toroids {

std::vector<std::string> game_changing_mods(const Assets& assets) {
    std::vector<std::string> ids;
    for (const ContentSourceFile& file : assets.sources->files) {
        const auto [id, asset] = split_source_name(file.name);
        if (!id.empty() && asset != mod_file_name && (ids.empty() || ids.back() != id))
            ids.emplace_back(id);
    }
    return ids;
}

RunMarks mod_marks(const Assets& assets) {
    const std::vector<std::string> ids = game_changing_mods(assets);
    return {.mods = {ids.begin(), ids.end()}};
}

std::vector<std::string> missing_mods(std::span<const std::string> needs, const Assets& assets) {
    std::vector<std::string> missing;
    std::ranges::copy_if(needs, std::back_inserter(missing), [&](const std::string& name) {
        return find_mod(assets.sources->mods, name) == nullptr;
    });
    return missing;
}

std::string describe_missing_mods(std::span<const std::string> missing,
                                  std::span<const KnownMod> known) {
    std::vector<std::string> parts;
    for (const std::string& name : missing) {
        const auto mod = std::ranges::find_if(
            known, [&](const KnownMod& each) { return each.def.is_called(name); });
        if (mod == known.end()) {
            parts.push_back(name + ", which is not installed");
        } else {
            parts.push_back(mod->def.name +
                            (mod->is_on ? ", which has an error" : ", which is off"));
        }
    }
    return fmt::format("{}", fmt::join(parts, ", and "));
}

}  // namespace toroids
