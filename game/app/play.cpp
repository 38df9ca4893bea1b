#include <random>

#include "app/commands.hpp"
#include "app/output_file.hpp"
#include "app/recordings.hpp"
#include "app/window.hpp"
#include "app/workshop.hpp"

namespace toroids {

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
    for (const std::string& name : library.level_names()) {
        if (name.starts_with("campaign/"))
            programme.campaign.push_back({name, library.level(name)});
    }
    if (programme.campaign.empty())
        throw ContentError("levels/campaign:1:1: there are no campaign levels; restore the folder");
    programme.load_gallery = [library]() mutable {
        std::vector<LevelRef> trials;
        for (const std::string& name : library.level_names()) {
            if (name.starts_with("trials/")) trials.push_back(library.level(name));
        }
        return trials;
    };
    if (options.pilot) programme.pilot = library.pilot(*options.pilot);
    if (options.partner) programme.partner = library.pilot(*options.partner, "--partner");
    return programme;
}

ExitStatus play(const Options& options) {
    const auto replay = options.verb == Options::Verb::Replay
                            ? std::make_shared<const Replay>(replay_for(options))
                            : nullptr;
    Library library(options.assets);
    Store store(Store::usual_folder());
    Workshop workshop(options, library, store);
    Programme programme = programme_for(options, library, store);
    Window window(library.assets());
    OutputFile events(options.events);
    Recordings recordings(options.record);
    programme.replay = replay;
    programme.log = events.stream();
    programme.next_recording = [&] { return recordings.next(); };
    Shell shell(std::move(programme), store);
    window.run(shell, [&] { workshop.poll(shell); });
    events.check();
    recordings.check();
    return ExitStatus::Done;
}

}  // namespace toroids
