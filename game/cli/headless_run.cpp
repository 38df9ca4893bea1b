#include "cli/headless_run.hpp"

#include <chrono>
#include <numeric>

#include "client/render/offscreen_render.hpp"
#include "expedition/run_fights.hpp"
#include "replay/replay_recorder.hpp"
#include "view/compose_frame.hpp"
#include "view/spectator_camera.hpp"

namespace toroids {

HeadlessRun::HeadlessRun(const ChosenPilots& pilots, std::uint64_t seed, HeadlessOutputs outputs)
    : autopilots_(pilots.autopilots),
      outputs_(std::move(outputs)),
      programs_(pilots.programs, seed, PilotPacing::Lockstep, outputs_.warn),
      result_{.seed = seed} {
    log(start_line({.seed = seed}));
}

void HeadlessRun::log(const std::string& lines) const {
    if (outputs_.log) *outputs_.log << lines;
}

// A program's time counts as the AI's.
TickInput HeadlessRun::run_tick(Match& match, TickReport& report) {
    using Clock = std::chrono::steady_clock;
    using FloatMicroseconds = std::chrono::duration<float, std::micro>;
    const auto start = Clock::now();
    std::array<Command, max_seats> seat_commands;
    TickInput input{.annotations = programs_.fly(match, seat_commands)};
    std::ranges::transform(seat_commands, input.commands.begin(), RecordedCommand::of);
    annotate(match, input.annotations, report);
    const std::span<const Command> commands = think(match, seat_commands, report);
    ai_microseconds_ += FloatMicroseconds(Clock::now() - start).count();
    advance(match, commands, report);
    tick_microseconds_.push_back(FloatMicroseconds(Clock::now() - start).count());
    return input;
}

MatchSnapshot HeadlessRun::play(const std::shared_ptr<const GameContent>& content,
                                const MatchSetup& setup, Ticks limit) {
    std::ostream* replay = outputs_.next_replay();
    TickReport report;
    MatchSnapshot state{start_match(content, setup, autopilots_, report)};
    Match& match = state.match;
    programs_.begin_match();
    std::optional<ReplayRecorder> recorder;
    if (replay) recorder.emplace(ReplayHeader{content, setup, autopilots_}, replay);
    std::string first_line = start_line(setup);
    SpectatorCamera spectator;
    scene_ = {};
    TickInput input;
    while (true) {
        state.ploy_statistics.record(match, report);
        state.habits.record(match, report);
        const std::string lines =
            outputs_.log != nullptr || recorder ? event_lines(match, report) : "";
        log(lines);
        std::ranges::for_each(runtime_warnings(match, report), std::ref(outputs_.warn));
        if (outputs_.keeps_picture || recorder || outputs_.overlays.shown)
            frame_ = compose_frame(match, report, outputs_.overlays.active(), {},
                                   recorder ? std::nullopt : spectator.view(match.world));
        if (recorder) recorder->add(match, input, frame_, std::exchange(first_line, {}) + lines);
        if (outputs_.keeps_picture) {
            spectator.tick(match.world);
            scene_.tick(frame_, content->assets, {});
        }
        if (match.world.progress.outcome || result_.ticks + match.world.now >= limit) break;
        report.clear();
        try {
            input = run_tick(match, report);
        } catch (const PilotError&) {
            if (recorder) recorder->close();
            throw;
        }
    }
    if (recorder) recorder->close();
    if (outputs_.keeps_picture) last_match_ = match;
    result_.add(match);
    return state;
}

void HeadlessRun::play_expedition(const ExpeditionDef& def, const RunSetup& setup, Vec2 shift,
                                  Ticks limit) {
    Run run = start_run(def, setup);
    while (!run.is_over()) {
        if (run.phase != RunPhase::Fight) {
            const RunChoice choice = programs_.choose(def, run).value();
            apply_choice(def, run, choice);
            if (std::holds_alternative<run_choice::GoTo>(choice)) log(sector_line(def, run));
            continue;
        }
        MatchSetup match_setup = sector_match_setup(def, run);
        match_setup.shift = shift;
        const MatchSnapshot end = play(load_sector(def, run), match_setup, limit);
        if (!end.match.world.progress.outcome) break;
        finish_fight(def, run, end.match, end.ploy_statistics, end.habits);
    }
    add_run_to_result(run, result_);
}

std::string HeadlessRun::screenshot(const Settings& settings) const {
    const Match& match = last_match_.value();
    const Assets& assets = match.content->assets;
    const OverlaySwitches& overlays = outputs_.overlays;
    const SceneOptions options{
        .banner = false,
        .captions = settings.captions,
        .legend = overlays.shown ? std::optional(OverlayLegend{overlays.chosen}) : std::nullopt,
        .side_panel = side_panel_of(match, frame_, overlays.active(), {}),
        .keys = settings.bindings.labels(KeyBindingLayout::Solo)};
    return encode_png(render_offscreen(
        static_cast<int>(default_ui_size.x), static_cast<int>(default_ui_size.y), assets.font,
        [&](Canvas& canvas) { scene_.draw(canvas, frame_, assets, options); }));
}

TickTimeStatistics HeadlessRun::tick_times() {
    if (tick_microseconds_.empty()) return {};
    const auto count = static_cast<double>(tick_microseconds_.size());
    const auto p99 = tick_microseconds_.begin() + std::ssize(tick_microseconds_) * 99 / 100;
    std::ranges::nth_element(tick_microseconds_, p99);
    return {std::accumulate(tick_microseconds_.begin(), tick_microseconds_.end(), 0.0) / count,
            *p99, ai_microseconds_ / count};
}

std::string HeadlessRun::finish() {
    std::string line = result_line(result_, tick_times());
    programs_.end(line);
    programs_.wait_for_exit();
    return line;
}

}  // namespace toroids
