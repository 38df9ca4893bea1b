// `toroids sim`: runs a level or an Expedition with no window, and prints a JSON result line for
// each run.
#include <iostream>
#include <set>

#include "cli/commands.hpp"
#include "cli/headless_run.hpp"
#include "cli/output_file.hpp"
#include "cli/pilot_option.hpp"
#include "cli/replay_output_files.hpp"
#include "platform/environment.hpp"

namespace toroids {
namespace {

// With no --partner, --pilot flies both seats.
ChosenPilots choose_sim_pilots(CliOptions options, ContentLoader& loader) {
    options.pilot = options.pilot.value_or("fsm");
    options.partner = options.partner.value_or(*options.pilot);
    return choose_pilots(options, loader);
}

}  // namespace

ExitStatus run_sim_command(const CliOptions& options) {
    ContentLoader loader = ContentLoader::for_command(options);
    const ChosenPilots pilots = choose_sim_pilots(options, loader);
    const Settings settings = options.applied_to({});
    // A mistake in the options or the content is reported before any output is touched.
    std::uint64_t first_seed = options.seed.value_or(1);
    print_warnings(loader.assets().warnings);
    if (options.is_expedition()) {
        first_seed = loader.run_setup(options, first_seed, settings).seed;
    } else {
        const SharedLevelContent content =
            loader.load_with_variant(loader.find(options.level), options, first_seed);
        check_output_paths(options, content->source.name);
        print_warnings(content->warnings);
    }
    OutputFile events(options.events, OutputFileKind::EventLog, options.force);
    OutputFile screenshot(options.screenshot, OutputFileKind::Screenshot, options.force);
    ReplayOutputFiles recordings(options.record, options.force);
    const auto next_replay = [&] {
        std::ostream* replay = recordings.next();
        recordings.flush_or_throw();
        return replay;
    };
    std::set<std::string> warnings;
    const auto warn_once = [&](const std::string& warning) {
        if (warnings.insert(warning).second) print_warnings({warning});
    };
    const bool show_progress = options.runs > 1 && platform::is_stderr_a_terminal();
    for (std::uint64_t run = 1; run <= options.runs; ++run) {
        if (show_progress) std::cerr << "run " << run << " of " << options.runs << std::flush;
        const std::uint64_t seed = first_seed + run - 1;
        const bool takes_screenshot = screenshot.is_requested() && run == options.runs;
        HeadlessRun headless(
            pilots, seed,
            {events.start(), next_replay, warn_once, options.overlays, takes_screenshot});
        if (options.is_expedition()) {
            RunSetup setup = loader.run_setup(options, seed, settings);
            setup.seed = seed;
            headless.play_expedition(*loader.expedition(), setup, options.shift,
                                     options.sim_duration());
        } else {
            const MatchSetup setup{seed, settings.difficulty, options.shift,
                                   settings.players == CoopMode::Solo ? 1U : 2U};
            headless.play(loader.load_with_variant(loader.find(options.level), options, seed),
                          setup, options.sim_duration());
        }
        if (takes_screenshot) {
            const std::string png = headless.screenshot(settings);
            *screenshot.start() << png;
        }
        if (show_progress) std::cerr << "\r\033[K";
        print_result(headless.finish());
        events.flush_or_throw();
        recordings.flush_or_throw();
    }
    screenshot.flush_or_throw();
    return ExitStatus::Done;
}

}  // namespace toroids
