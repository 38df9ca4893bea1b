#include "cli/editor_library.hpp"

#include "content/mods/mod_folder.hpp"

namespace toroids {

EditorLibrary make_editor_library(const ContentLoader& loader) {
    EditorLibrary library{.assets = std::make_shared<const Assets>(loader.assets()),
                          .folders = {{"In your levels", loader.user_levels_folder()}}};
    const auto add = [&](const std::vector<LevelFile>& levels, bool are_shipped) {
        for (const auto& [name, file] : levels) library.levels.push_back({name, file, are_shipped});
    };
    add(loader.user_levels(), false);
    for (const ModDef& mod : loader.assets().sources->mods) {
        add(loader.mod_levels(mod.id), loader.is_shipped(mod));
        if (!loader.is_shipped(mod))
            library.folders.push_back({"In the mod " + mod.id, mod.folder / "levels"});
    }
    add(loader.shipped_levels(), true);
    return library;
}

LevelToEdit find_level_to_edit(const ContentLoader& loader, const std::string& level) {
    if (level.empty() || has_toml_extension(level)) return {level, level};
    return make_editor_library(loader).entry_for(loader.find(level));
}

}  // namespace toroids
