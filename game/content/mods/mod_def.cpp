#include "content/mods/mod_def.hpp"

#include <algorithm>

#include "toroids/ai/core/names.hpp"

namespace toroids {

bool ModDef::is_called(std::string_view id_or_name) const {
    return ai::same_name(id, id_or_name) || ai::same_name(name, id_or_name);
}

const ModDef* find_mod(std::span<const ModDef> mods, std::string_view id_or_name) {
    auto found = std::ranges::find_if(
        mods, [&](const ModDef& mod) { return ai::same_name(mod.id, id_or_name); });
    if (found == mods.end())
        found = std::ranges::find_if(mods,
                                     [&](const ModDef& mod) { return mod.is_called(id_or_name); });
    return found == mods.end() ? nullptr : &*found;
}

}  // namespace toroids
