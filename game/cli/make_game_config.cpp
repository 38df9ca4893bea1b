// Builds the GameConfig from the command line, the content and the saves.
#include <random>

#include "cli/commands.hpp"
#include "cli/editor_library.hpp"
#include "cli/pilot_option.hpp"
#include "client/saves/lenient_toml.hpp"
#include "client/screens/mods/mods_in_use.hpp"

namespace toroids {
namespace {

// Returns the mods that a level's file names in `needs`, and that are not in use.
std::vector<std::string> mods_missing_for(const std::filesystem::path& file,
                                          const Assets& assets) try {
    const TomlNode root = read_toml(file);
    std::vector<std::string> needs;
    if (const TomlNode* list = root.peek("needs")) {
        for (const TomlNode& name : one_or_list(*list)) needs.push_back(name.text());
    }
    return missing_mods(needs, assets);
} catch (const ContentError&) {
    return {};
}

// A level that fails to load is listed with its error, and the other levels stay playable. The
// error names its file from `folder`.
ListedLevel list_level(const LevelFile& level, const std::filesystem::path& folder,
                       const Assets& assets, const std::function<SharedLevelContent()>& load) try {
    return {level.name, load()};
} catch (const ContentError& error) {
    std::string message = error.what();
    if (const std::string prefix = (folder / "").string(); message.starts_with(prefix))
        message.erase(0, prefix.size());
    return {level.name, nullptr, message, mods_missing_for(level.file, assets)};
}

// The files are read anew, as they may have changed since the loader was made.
LevelList read_level_list(const std::filesystem::path& folder, std::span<const LevelFile> files,
                          std::size_t count, const Assets& assets) {
    LevelList list{folder.string()};
    for (const LevelFile& level : files.first(std::min(count, files.size())))
        list.entries.push_back(list_level(level, folder, assets, [&] {
            return std::make_shared<const GameContent>(read_level(read_toml(level.file), assets));
        }));
    return list;
}

ModLevels read_mod_levels(const ModDef& mod, const std::shared_ptr<ContentLoader>& loader) {
    const std::filesystem::path folder = mod.folder / "levels";
    const auto is_in_campaign = [prefix =
                                     ai::fold_case(mod.id + "/campaign/")](const LevelFile& level) {
        return ai::fold_case(level.name).starts_with(prefix);
    };
    ModLevels levels{mod};
    for (const LevelFile& level : loader->mod_levels(mod.id)) {
        if (is_in_campaign(level)) {
            levels.campaign.push_back(list_level(level, folder, loader->assets(),
                                                 [&] { return loader->load(level.file); }));
        } else {
            ++levels.other_count;
        }
    }
    levels.load_others = [loader, id = mod.id, folder, is_in_campaign](std::size_t count) {
        std::vector<LevelFile> files = loader->mod_levels(id);
        std::erase_if(files, is_in_campaign);
        return read_level_list(folder, files, count, loader->assets());
    };
    return levels;
}

ModsConfig make_mods_config(const CliOptions& options,
                            const std::shared_ptr<ContentLoader>& loader) {
    ModsConfig mods{.known = loader->mods(), .folder = loader->mods_folder().string()};
    for (const ModDef& mod : loader->assets().sources->mods) {
        ModLevels levels = read_mod_levels(mod, loader);
        if (!levels.campaign.empty() || levels.other_count > 0)
            mods.levels.push_back(std::move(levels));
    }
    if (options.mods.uses_installed)
        mods.save_list = [loader](std::span<const ModSwitch> list) { loader->save_mod_list(list); };
    return mods;
}

std::vector<SharedLevelContent> load_trials(ContentLoader& loader) {
    std::vector<SharedLevelContent> trials;
    for (const auto& [name, file] : loader.shipped_levels()) {
        if (name.starts_with("trials/")) trials.push_back(loader.load(file));
    }
    return trials;
}

// The saved run is resumed unless the command line asks for a different one, or would give it a
// mark that it lacks.
bool can_resume(const SavedRun& saved, const RunSetup& wanted, const CliOptions& options) {
    const RunSetup& setup = saved.run.setup;
    Settings as_saved;
    as_saved.difficulty = setup.difficulty;
    if (saved.run.seats.size() > 1)
        as_saved.players =
            saved.has_autopilot_partner ? CoopMode::WithAutopilot : CoopMode::TwoPlayers;
    const Settings asked = options.applied_to(as_saved);
    return asked.difficulty == as_saved.difficulty && asked.players == as_saved.players &&
           (!options.pilot || saved.marks.autopilot) && (!options.assets || saved.marks.lab) &&
           (!options.daily || (saved.is_daily && setup.seed == wanted.seed)) &&
           (!options.seed || setup.seed == wanted.seed) &&
           (!options.hull || setup.hulls.front() == wanted.hulls.front()) &&
           (!options.rank || setup.rank == wanted.rank);
}

void add_first_game(GameConfig& config, const CliOptions& options, ContentLoader& loader,
                    const SaveStore& store) {
    if (options.is_expedition()) {
        const std::uint64_t seed = options.seed.value_or(config.random_seed());
        const RunSetup setup = loader.run_setup(options, seed, config.settings);
        const SavedRun* saved = store.expedition();
        config.first_expedition = {setup, options.daily,
                                   saved != nullptr && can_resume(*saved, setup, options),
                                   options.asks_first};
        return;
    }
    config.first_level = loader.level(options.level);
    if (!options.hull && !options.arena) return;
    // A level that cannot take the hull or the arena is reported before the window opens.
    make_level_variant(*loader.expedition(), config.first_level,
                       loader.level_variant(options, options.seed.value_or(1)));
    config.first_variant = {options.hull.value_or(""), options.arena.value_or("")};
}

}  // namespace

GameConfig make_game_config(const CliOptions& options, ContentLoader& loader,
                            const SaveStore& store) {
    const ChosenPilots pilots = choose_pilots(options, loader);
    std::random_device entropy;
    GameConfig config{.endless = loader.level("endless"),
                      .seed = options.seed,
                      .random = {std::uint64_t{entropy()} << 32U | entropy()},
                      .pilot = pilots.autopilots[0],
                      .partner = pilots.autopilots[1],
                      .programs = pilots.programs,
                      .is_edited = options.assets.has_value(),
                      .overlays = options.overlays,
                      .settings = options.applied_to(store.settings())};
    if (options.subcommand == CliOptions::Subcommand::Play)
        add_first_game(config, options, loader, store);
    if (options.subcommand == CliOptions::Subcommand::Edit)
        config.first_edit = find_level_to_edit(loader, options.level);
    for (const auto& [name, file] : loader.shipped_levels()) {
        if (name.starts_with("campaign/")) config.campaign.push_back({name, loader.load(file)});
    }
    if (config.campaign.empty())
        throw ContentError("levels/campaign:1:1: there are no campaign levels; restore the folder");
    // After a reload, the config outlives the loader that it was built from, so it keeps a copy.
    const auto shared_loader = std::make_shared<ContentLoader>(loader);
    config.load_gallery = [shared_loader] { return load_trials(*shared_loader); };
    config.load_editor_library = [shared_loader] { return make_editor_library(*shared_loader); };
    config.load_expedition = [shared_loader] { return shared_loader->expedition(); };
    config.load_user_levels = [shared_loader](std::size_t count) {
        return read_level_list(shared_loader->user_levels_folder(), shared_loader->user_levels(),
                               count, shared_loader->assets());
    };
    config.mods = make_mods_config(options, shared_loader);
    CliOptions title_options = options;
    title_options.subcommand = CliOptions::Subcommand::Title;
    config.reread = [shared_loader, title_options] {
        ContentLoader fresh = shared_loader->reread();
        return make_game_config(title_options, fresh, SaveStore());
    };
    return config;
}

}  // namespace toroids
