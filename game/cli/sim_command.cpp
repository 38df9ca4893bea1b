// `toroids sim`: runs a level or an Expedition with no window, and prints a JSON result line for
// each run.
#include <iostream>

#include "cli/commands.hpp"
#include "cli/headless_run.hpp"
#include "expedition/run_autopilot.hpp"
#include "expedition/run_fights.hpp"
#include "platform/environment.hpp"

namespace toroids {
namespace {

void simulate_expedition(const ExpeditionDef& def, const RunSetup& setup,
                         const AutopilotsBySeat& pilots, const CliOptions& options,
                         HeadlessRun& headless) {
    const Ticks limit = options.duration.value_or(Ticks{INT32_MAX});
    Run run = start_run(def, setup);
    while (!run.is_over()) {
        if (run.phase != RunPhase::Fight) {
            const RunChoice choice = autopilot_choice(def, run);
            apply_choice(def, run, choice);
            if (std::holds_alternative<run_choice::GoTo>(choice))
                headless.log(sector_line(def, run));
            continue;
        }
        MatchSetup match_setup = sector_match_setup(def, run);
        match_setup.shift = options.shift;
        const MatchSnapshot end =
            headless.play({load_sector(def, run), match_setup, pilots}, limit);
        if (!end.match.world.progress.outcome) break;
        finish_fight(def, run, end.match, end.ploy_statistics, end.habits);
    }
    SimResult& result = headless.result();
    if (run.phase == RunPhase::Lost) result.outcome = MatchOutcome::Lost;
    result.expedition = {setup.hulls.front(), run.sectors_cleared, run.seats.front().upgrades};
}

SharedLevelContent level_with_variant(ContentLoader& loader, const CliOptions& options,
                                      std::uint64_t seed) {
    const SharedLevelContent level = loader.level(options.level);
    return options.hull || options.arena ? make_level_variant(*loader.expedition(), level,
                                                              loader.level_variant(options, seed))
                                         : level;
}

}  // namespace

ExitStatus run_sim_command(const CliOptions& options) {
    constexpr Ticks default_duration{300 * ticks_per_second};
    ContentLoader loader(options.assets);
    const BrainId pilot = loader.find_pilot(options.pilot.value_or("fsm"));
    const AutopilotsBySeat pilots{
        pilot, options.partner ? loader.find_pilot(*options.partner, "--partner") : pilot};
    const Settings settings = options.applied_to({});
    // A mistake in the options or the content is reported before any output is touched.
    std::uint64_t first_seed = options.seed.value_or(1);
    print_warnings(loader.assets().warnings);
    if (options.is_expedition()) {
        first_seed = loader.run_setup(options, first_seed, settings).seed;
    } else {
        const SharedLevelContent content = level_with_variant(loader, options, first_seed);
        check_output_paths(options, content->source.name);
        print_warnings(content->warnings);
    }
    OutputFile events(options.events, OutputFileKind::EventLog, options.force);
    OutputFile screenshot(options.screenshot, OutputFileKind::Screenshot, options.force);
    ReplayOutputFiles recordings(options.record, options.force);
    const bool show_progress = options.runs > 1 && platform::is_stderr_a_terminal();
    for (std::uint64_t run = 1; run <= options.runs; ++run) {
        if (show_progress) std::cerr << "run " << run << " of " << options.runs << std::flush;
        const std::uint64_t seed = first_seed + run - 1;
        const bool takes_screenshot = screenshot.is_requested() && run == options.runs;
        HeadlessRun headless(options, seed, events.start(), recordings, takes_screenshot);
        if (options.is_expedition()) {
            RunSetup setup = loader.run_setup(options, seed, settings);
            setup.seed = seed;
            simulate_expedition(*loader.expedition(), setup, pilots, options, headless);
        } else {
            const MatchSetup setup{seed, settings.difficulty, options.shift,
                                   settings.players == CoopMode::Solo ? 1U : 2U};
            headless.play({level_with_variant(loader, options, seed), setup, pilots},
                          options.duration.value_or(default_duration));
        }
        if (takes_screenshot) {
            const std::string png = headless.screenshot();
            *screenshot.start() << png;
        }
        if (show_progress) std::cerr << "\r\033[K";
        print_result(headless.result_line());
        events.flush_or_throw();
        recordings.flush_or_throw();
    }
    screenshot.flush_or_throw();
    return ExitStatus::Done;
}

}  // namespace toroids
