#include <random>

#include "app/commands.hpp"
#include "app/output_file.hpp"
#include "app/window.hpp"

namespace toroids {

Programme programme_for(const Options& options, Library& library) {
    constexpr std::uint64_t easy_to_type = 1000000;
    Programme programme{
        .endless = library.level("endless"),
        .first = options.verb == Options::Verb::Play ? library.level(options.level) : nullptr,
        .setup = {options.seed.value_or(std::random_device()() % easy_to_type), options.difficulty},
        .fixed_seed = options.seed.has_value(),
        .overlays = options.overlays,
        .preferences = options.preferences};
    for (const std::string& name : library.level_names()) {
        if (name.starts_with("campaign/")) programme.campaign.push_back(library.level(name));
    }
    if (programme.campaign.empty())
        throw ContentError("levels/campaign:1:1: there are no campaign levels; restore the folder");
    if (options.pilot) programme.pilot = library.pilot(*options.pilot);
    return programme;
}

ExitStatus play(const Options& options) {
    Library library(options.assets);
    Programme programme = programme_for(options, library);
    Window window(library.assets());
    OutputFile events(options.events);
    programme.log = events.stream();
    Shell shell(std::move(programme));
    window.run(shell);
    events.check();
    return ExitStatus::Done;
}

}  // namespace toroids
