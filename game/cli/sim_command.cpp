// `toroids sim`: runs a level with no window, and prints a JSON result line for each run.
#include <chrono>
#include <iostream>
#include <numeric>

#include "cli/commands.hpp"
#include "cli/output_file.hpp"
#include "cli/replay_output_files.hpp"
#include "client/render/offscreen_render.hpp"
#include "match/event_log.hpp"
#include "platform/environment.hpp"
#include "replay/replay_recorder.hpp"
#include "view/compose_frame.hpp"
#include "view/spectator_camera.hpp"

namespace toroids {
namespace {

// Runs ticks and measures how long each takes.
class Stopwatch {
public:
    void tick(Match& match, TickReport& report) {
        using Clock = std::chrono::steady_clock;
        using Microseconds = std::chrono::duration<float, std::micro>;
        const auto start = Clock::now();
        const std::span<const Command> commands = think(match, {}, report);
        thinking_ += Microseconds(Clock::now() - start).count();
        advance(match, commands, report);
        ticks_.push_back(Microseconds(Clock::now() - start).count());
    }

    TickTiming timing() {
        if (ticks_.empty()) return {};
        const auto count = static_cast<double>(ticks_.size());
        const auto p99 = ticks_.begin() + std::ssize(ticks_) * 99 / 100;
        std::ranges::nth_element(ticks_, p99);
        return {std::accumulate(ticks_.begin(), ticks_.end(), 0.0) / count, *p99,
                thinking_ / count};
    }

private:
    std::vector<float> ticks_;
    double thinking_ = 0;
};

std::string screenshot_of(const SceneRenderer& scene, const Frame& frame, const Assets& assets,
                          const CliOptions& asked) {
    const OverlaySwitches& overlays = asked.overlays;
    const SceneOptions options{
        .banner = false,
        .captions = asked.applied_to({}).captions,
        .legend = overlays.shown ? std::optional(OverlayLegend{overlays.chosen}) : std::nullopt};
    return encode_png(
        take_picture(static_cast<int>(usual_page.x), static_cast<int>(usual_page.y), assets.font,
                     [&](Canvas& canvas) { scene.draw(canvas, frame, assets, options); }));
}

struct Outputs {
    std::ostream* log;       // Null if no event log is wanted.
    std::ostream* replay;    // Null if no replay is wanted.
    OutputFile* screenshot;  // May be null. It is started only when the image is ready.
};

// Returns the run's result line.
std::string run_once(const ReplayHeader& opening, const CliOptions& options,
                     const Outputs& outputs) {
    const auto& [content, setup, pilots] = opening;
    const auto [log, replay, screenshot] = outputs;
    TickReport report;
    Match match = start_match(content, setup, pilots, report);
    std::optional<ReplayRecorder> recorder;
    if (replay) recorder.emplace(opening, replay);
    std::string lines = start_line(setup);
    Stopwatch stopwatch;
    SceneRenderer scene;
    SpectatorCamera spectator;
    Frame frame;
    while (true) {
        if (log != nullptr || recorder) lines += event_lines(match, report);
        if (log) *log << lines;
        print_warnings(warnings_in(match, report));
        if (screenshot != nullptr || recorder || options.overlays.shown)
            frame = compose(match, report, options.overlays.active(), {},
                            recorder ? std::nullopt : spectator.gaze(match.world));
        if (recorder) recorder->add(match, {}, frame, lines);
        lines.clear();
        if (screenshot) {
            spectator.tick(match.world);
            scene.tick(frame, content->assets, {});
        }
        if (match.world.progress.outcome || match.world.now >= options.duration) break;
        report.clear();
        stopwatch.tick(match, report);
    }
    if (recorder) recorder->close();
    if (screenshot) {
        const std::string png = screenshot_of(scene, frame, content->assets, options);
        *screenshot->start() << png;
    }
    return result_line(match, setup, stopwatch.timing());
}

}  // namespace

ExitStatus simulate(const CliOptions& options) {
    ContentLoader library(options.assets);
    const BrainId pilot = library.pilot(options.pilot.value_or("fsm"));
    const SeatPilots pilots{pilot,
                            options.partner ? library.pilot(*options.partner, "--partner") : pilot};
    const Settings settings = options.applied_to({});
    const LevelRef content = library.level(options.level);
    check_outputs(options, content->source.name);
    print_warnings(content->assets.warnings);
    print_warnings(content->warnings);
    OutputFile events(options.events, OutputKind::EventLog, options.force);
    OutputFile screenshot(options.screenshot, OutputKind::Screenshot, options.force);
    ReplayOutputFiles recordings(options.record, options.force);
    const bool show_progress = options.runs > 1 && platform::is_stderr_a_terminal();
    for (std::uint64_t run = 1; run <= options.runs; ++run) {
        if (show_progress) std::cerr << "run " << run << " of " << options.runs << std::flush;
        const MatchSetup setup{options.seed.value_or(1) + run - 1, settings.difficulty,
                               options.shift, settings.crew == PlayerSetup::Solo ? 1U : 2U};
        const bool is_pictured = screenshot.is_wanted() && run == options.runs;
        std::ostream* replay = recordings.next();
        recordings.check();
        const std::string result =
            run_once({content, setup, pilots}, options,
                     {events.start(), replay, is_pictured ? &screenshot : nullptr});
        if (show_progress) std::cerr << "\r\033[K";
        print_result(result);
        events.check();
        recordings.check();
    }
    screenshot.check();
    return ExitStatus::Done;
}

}  // namespace toroids
