#include <random>

#include "app/commands.hpp"
#include "app/output_file.hpp"
#include "app/recordings.hpp"
#include "app/window.hpp"
#include "app/workshop.hpp"

namespace toroids {
namespace {

// One that has a fault does not keep the others from being played.
OwnLevels own_levels_in(const Library& library, std::size_t count) {
    OwnLevels own{library.own_folder().string()};
    for (const auto& [name, file] : library.own_levels()) {
        if (own.entries.size() == count) break;
        OwnLevels::Entry& entry = own.entries.emplace_back();
        entry.name = name.substr(name.find('/') + 1);
        try {
            entry.level =
                std::make_shared<const Content>(read_level(read_toml(file), library.assets()));
        } catch (const ContentError& error) {
            entry.fault = error.what();
            if (entry.fault.starts_with(own.folder)) entry.fault.erase(0, own.folder.size() + 1);
        }
    }
    return own;
}

std::vector<LevelRef> trials_in(Library& library) {
    std::vector<LevelRef> trials;
    for (const auto& [name, file] : library.shipped_levels()) {
        if (name.starts_with("trials/")) trials.push_back(library.load(file));
    }
    return trials;
}

}  // namespace

Programme programme_for(const Options& options, Library& library, const Store& store) {
    std::random_device entropy;
    Programme programme{
        .endless = library.level("endless"),
        .first = options.verb == Options::Verb::Play ? library.level(options.level) : nullptr,
        .seed = options.seed,
        .luck = {std::uint64_t{entropy()} << 32U | entropy()},
        .is_edited = options.assets.has_value(),
        .overlays = options.overlays,
        .settings = options.applied_to(store.settings())};
    for (const auto& [name, file] : library.shipped_levels()) {
        if (name.starts_with("campaign/")) programme.campaign.push_back({name, library.load(file)});
    }
    if (programme.campaign.empty())
        throw ContentError("levels/campaign:1:1: there are no campaign levels; restore the folder");
    // After a reload, the programme outlives the library that it was made from.
    const auto kept = std::make_shared<Library>(library);
    programme.load_gallery = [kept] { return trials_in(*kept); };
    programme.load_own = [kept](std::size_t count) { return own_levels_in(*kept, count); };
    if (options.pilot) programme.pilot = library.pilot(*options.pilot);
    if (options.partner) programme.partner = library.pilot(*options.partner, "--partner");
    return programme;
}

ExitStatus play(const Options& options) {
    const auto replay = options.verb == Options::Verb::Replay
                            ? std::make_shared<const Replay>(replay_for(options))
                            : nullptr;
    Library library(options.assets);
    if (options.verb == Options::Verb::Play) check_outputs(options, library.find(options.level));
    OutputFile events(options.events, OutputKind::EventLog, options.force);
    Recordings recordings(options.record, options.force);
    Store store(Store::usual_folder());
    Workshop workshop(options, library, store);
    Programme programme = programme_for(options, library, store);
    Window window(library.assets());
    programme.replay = replay;
    programme.next_log = [&] { return events.start(); };
    programme.next_recording = [&] { return recordings.next(); };
    Shell shell(std::move(programme), store);
    // Only now, when nothing is left that could stop the player from being told.
    store.repair();
    window.run(shell, [&] { workshop.poll(shell); });
    events.check();
    recordings.check();
    return ExitStatus::Done;
}

}  // namespace toroids
