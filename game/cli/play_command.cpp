// The commands that open a window: builds the GameConfig and runs the GameClient.
#include <random>

#include "cli/commands.hpp"
#include "cli/hot_reloader.hpp"
#include "cli/output_file.hpp"
#include "cli/replay_output_files.hpp"
#include "client/window/game_window.hpp"
#include "platform/environment.hpp"

namespace toroids {
namespace {

// A level that fails to load is listed with its error, and the other levels stay playable.
UserLevels own_levels_in(const ContentLoader& library, std::size_t count) {
    UserLevels own{library.own_folder().string()};
    for (const auto& [name, file] : library.own_levels()) {
        if (own.entries.size() == count) break;
        UserLevels::UserLevel& entry = own.entries.emplace_back();
        entry.name = name.substr(name.find('/') + 1);
        try {
            entry.level =
                std::make_shared<const GameContent>(read_level(read_toml(file), library.assets()));
        } catch (const ContentError& error) {
            entry.fault = error.what();
            if (entry.fault.starts_with(own.folder)) entry.fault.erase(0, own.folder.size() + 1);
        }
    }
    return own;
}

std::vector<LevelRef> trials_in(ContentLoader& library) {
    std::vector<LevelRef> trials;
    for (const auto& [name, file] : library.shipped_levels()) {
        if (name.starts_with("trials/")) trials.push_back(library.load(file));
    }
    return trials;
}

}  // namespace

GameConfig programme_for(const CliOptions& options, ContentLoader& library,
                         const SaveStore& store) {
    std::random_device entropy;
    GameConfig programme{.endless = library.level("endless"),
                         .first_level = options.verb == CliOptions::Subcommand::Play
                                            ? library.level(options.level)
                                            : nullptr,
                         .seed = options.seed,
                         .random = {std::uint64_t{entropy()} << 32U | entropy()},
                         .is_edited = options.assets.has_value(),
                         .overlays = options.overlays,
                         .settings = options.applied_to(store.settings())};
    for (const auto& [name, file] : library.shipped_levels()) {
        if (name.starts_with("campaign/")) programme.campaign.push_back({name, library.load(file)});
    }
    if (programme.campaign.empty())
        throw ContentError("levels/campaign:1:1: there are no campaign levels; restore the folder");
    // After a reload, the config outlives the loader that it was built from, so it keeps a copy.
    const auto kept = std::make_shared<ContentLoader>(library);
    programme.load_gallery = [kept] { return trials_in(*kept); };
    programme.load_user_levels = [kept](std::size_t count) { return own_levels_in(*kept, count); };
    if (options.pilot) programme.pilot = library.pilot(*options.pilot);
    if (options.partner) programme.partner = library.pilot(*options.partner, "--partner");
    return programme;
}

ExitStatus play(const CliOptions& options) {
    const auto replay = options.verb == CliOptions::Subcommand::Replay
                            ? std::make_shared<const Replay>(replay_for(options))
                            : nullptr;
    ContentLoader library(options.assets);
    if (options.verb == CliOptions::Subcommand::Play)
        check_outputs(options, library.find(options.level));
    OutputFile events(options.events, OutputKind::EventLog, options.force);
    ReplayOutputFiles recordings(options.record, options.force);
    SaveStore store(platform::user_data_folder());
    HotReloader workshop(options, library, store);
    GameConfig programme = programme_for(options, library, store);
    GameWindow window(library.assets());
    programme.replay = replay;
    programme.next_log = [&] { return events.start(); };
    programme.next_recording = [&] { return recordings.next(); };
    GameClient shell(std::move(programme), store);
    // Repair the saves only now, when start-up can no longer fail and the notice will be seen.
    store.repair();
    window.run(shell, [&] {
        print_warnings(shell.take_warnings());
        workshop.poll(shell);
    });
    events.check();
    recordings.check();
    return ExitStatus::Done;
}

}  // namespace toroids
