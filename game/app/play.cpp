#include <random>

#include "app/commands.hpp"
#include "app/output_file.hpp"
#include "app/window.hpp"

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
    if (options.pilot) programme.pilot = library.pilot(*options.pilot);
    if (options.partner) programme.partner = library.pilot(*options.partner, "--partner");
    return programme;
}

ExitStatus play(const Options& options) {
    Library library(options.assets);
    Store store(Store::usual_folder());
    Programme programme = programme_for(options, library, store);
    Window window(library.assets());
    OutputFile events(options.events);
    programme.log = events.stream();
    Shell shell(std::move(programme), store);
    window.run(shell);
    events.check();
    return ExitStatus::Done;
}

}  // namespace toroids
