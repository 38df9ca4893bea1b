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
class TickTimer {
public:
    void tick(Match& match, TickReport& report) {
        using Clock = std::chrono::steady_clock;
        using FloatMicroseconds = std::chrono::duration<float, std::micro>;
        const auto start = Clock::now();
        const std::span<const Command> commands = think(match, {}, report);
        ai_microseconds_ += FloatMicroseconds(Clock::now() - start).count();
        advance(match, commands, report);
        tick_microseconds_.push_back(FloatMicroseconds(Clock::now() - start).count());
    }

    TickTimeStatistics timing() {
        if (tick_microseconds_.empty()) return {};
        const auto count = static_cast<double>(tick_microseconds_.size());
        const auto p99 = tick_microseconds_.begin() + std::ssize(tick_microseconds_) * 99 / 100;
        std::ranges::nth_element(tick_microseconds_, p99);
        return {std::accumulate(tick_microseconds_.begin(), tick_microseconds_.end(), 0.0) / count,
                *p99, ai_microseconds_ / count};
    }

private:
    std::vector<float> tick_microseconds_;
    double ai_microseconds_ = 0;
};

std::string render_screenshot(const SceneRenderer& scene, const Match& match, const Frame& frame,
                              const CliOptions& cli_options) {
    const Assets& assets = match.content->assets;
    const OverlaySwitches& overlays = cli_options.overlays;
    const Settings settings = cli_options.applied_to({});
    const SceneOptions options{
        .banner = false,
        .captions = settings.captions,
        .legend = overlays.shown ? std::optional(OverlayLegend{overlays.chosen}) : std::nullopt,
        .side_panel = side_panel_of(match, frame, overlays.active(), {}),
        .keys = settings.bindings.labels(KeyBindingLayout::Solo)};
    return encode_png(render_offscreen(
        static_cast<int>(default_ui_size.x), static_cast<int>(default_ui_size.y), assets.font,
        [&](Canvas& canvas) { scene.draw(canvas, frame, assets, options); }));
}

struct SimOutputStreams {
    std::ostream* log;       // Null if no event log is wanted.
    std::ostream* replay;    // Null if no replay is wanted.
    OutputFile* screenshot;  // May be null. It is started only when the image is ready.
};

// Returns the run's result line.
std::string run_once(const ReplayHeader& header, const CliOptions& options,
                     const SimOutputStreams& outputs) {
    const auto& [content, setup, pilots] = header;
    const auto [log, replay, screenshot] = outputs;
    TickReport report;
    Match match = start_match(content, setup, pilots, report);
    std::optional<ReplayRecorder> recorder;
    if (replay) recorder.emplace(header, replay);
    std::string lines = start_line(setup);
    TickTimer timer;
    SceneRenderer scene;
    SpectatorCamera spectator;
    Frame frame;
    while (true) {
        if (log != nullptr || recorder) lines += event_lines(match, report);
        if (log) *log << lines;
        print_warnings(runtime_warnings(match, report));
        if (screenshot != nullptr || recorder || options.overlays.shown)
            frame = compose_frame(match, report, options.overlays.active(), {},
                                  recorder ? std::nullopt : spectator.view(match.world));
        if (recorder) recorder->add(match, {}, frame, lines);
        lines.clear();
        if (screenshot) {
            spectator.tick(match.world);
            scene.tick(frame, content->assets, {});
        }
        if (match.world.progress.outcome || match.world.now >= options.duration) break;
        report.clear();
        timer.tick(match, report);
    }
    if (recorder) recorder->close();
    if (screenshot) {
        const std::string png = render_screenshot(scene, match, frame, options);
        *screenshot->start() << png;
    }
    return result_line(match, setup, timer.timing());
}

}  // namespace

ExitStatus run_sim_command(const CliOptions& options) {
    ContentLoader loader(options.assets);
    const BrainId pilot = loader.find_pilot(options.pilot.value_or("fsm"));
    const AutopilotsBySeat pilots{
        pilot, options.partner ? loader.find_pilot(*options.partner, "--partner") : pilot};
    const Settings settings = options.applied_to({});
    const SharedLevelContent content = loader.level(options.level);
    check_output_paths(options, content->source.name);
    print_warnings(content->assets.warnings);
    print_warnings(content->warnings);
    OutputFile events(options.events, OutputFileKind::EventLog, options.force);
    OutputFile screenshot(options.screenshot, OutputFileKind::Screenshot, options.force);
    ReplayOutputFiles recordings(options.record, options.force);
    const bool show_progress = options.runs > 1 && platform::is_stderr_a_terminal();
    for (std::uint64_t run = 1; run <= options.runs; ++run) {
        if (show_progress) std::cerr << "run " << run << " of " << options.runs << std::flush;
        const MatchSetup setup{options.seed.value_or(1) + run - 1, settings.difficulty,
                               options.shift, settings.players == CoopMode::Solo ? 1U : 2U};
        const bool takes_screenshot = screenshot.is_requested() && run == options.runs;
        std::ostream* replay = recordings.next();
        recordings.flush_or_throw();
        const std::string result =
            run_once({content, setup, pilots}, options,
                     {events.start(), replay, takes_screenshot ? &screenshot : nullptr});
        if (show_progress) std::cerr << "\r\033[K";
        print_result(result);
        events.flush_or_throw();
        recordings.flush_or_throw();
    }
    screenshot.flush_or_throw();
    return ExitStatus::Done;
}

}  // namespace toroids
