// The commands that open a window: builds the GameConfig and runs the GameClient.
#include <random>

#include "cli/commands.hpp"
#include "cli/hot_reloader.hpp"
#include "cli/output_file.hpp"
#include "cli/pilot_option.hpp"
#include "cli/replay_output_files.hpp"
#include "client/window/game_window.hpp"
#include "platform/environment.hpp"

namespace toroids {
namespace {

// A level that fails to load is listed with its error, and the other levels stay playable.
UserLevels read_user_levels(const ContentLoader& loader, std::size_t count) {
    UserLevels user_files{loader.user_levels_folder().string()};
    for (const auto& [name, file] : loader.user_levels()) {
        if (user_files.entries.size() == count) break;
        UserLevels::UserLevel& entry = user_files.entries.emplace_back();
        entry.name = name.substr(name.find('/') + 1);
        try {
            entry.level =
                std::make_shared<const GameContent>(read_level(read_toml(file), loader.assets()));
        } catch (const ContentError& error) {
            entry.error = error.what();
            if (entry.error.starts_with(user_files.folder))
                entry.error.erase(0, user_files.folder.size() + 1);
        }
    }
    return user_files;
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
                                   saved != nullptr && can_resume(*saved, setup, options)};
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
    for (const auto& [name, file] : loader.shipped_levels()) {
        if (name.starts_with("campaign/")) config.campaign.push_back({name, loader.load(file)});
    }
    if (config.campaign.empty())
        throw ContentError("levels/campaign:1:1: there are no campaign levels; restore the folder");
    // After a reload, the config outlives the loader that it was built from, so it keeps a copy.
    const auto shared_loader = std::make_shared<ContentLoader>(loader);
    config.load_gallery = [shared_loader] { return load_trials(*shared_loader); };
    config.load_expedition = [shared_loader] { return shared_loader->expedition(); };
    config.load_user_levels = [shared_loader](std::size_t count) {
        return read_user_levels(*shared_loader, count);
    };
    return config;
}

ExitStatus run_play_command(const CliOptions& options) {
    const auto replay = options.subcommand == CliOptions::Subcommand::Replay
                            ? std::make_shared<const Replay>(load_requested_replay(options))
                            : nullptr;
    ContentLoader loader = ContentLoader::for_command(options);
    if (options.subcommand == CliOptions::Subcommand::Play && !options.is_expedition())
        check_output_paths(options, loader.find(options.level));
    OutputFile events(options.events, OutputFileKind::EventLog, options.force);
    ReplayOutputFiles recordings(options.record, options.force);
    SaveStore store(platform::user_data_folder());
    GameConfig config = make_game_config(options, loader, store);
    HotReloader reloader(options, loader, store);
    GameWindow window(loader.assets());
    config.replay = replay;
    config.next_log = [&] { return events.start(); };
    config.next_recording = [&] { return recordings.next(); };
    GameClient client(std::move(config), store);
    // Repair the saves only now, when start-up can no longer fail and the notice will be seen.
    store.repair();
    window.run(client, [&] {
        print_warnings(client.take_warnings());
        reloader.poll(client);
    });
    events.flush_or_throw();
    recordings.flush_or_throw();
    return ExitStatus::Done;
}

}  // namespace toroids
