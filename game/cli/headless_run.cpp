#include "cli/headless_run.hpp"

#include <chrono>
#include <numeric>

#include "cli/commands.hpp"
#include "client/render/offscreen_render.hpp"
#include "replay/replay_recorder.hpp"
#include "view/compose_frame.hpp"
#include "view/spectator_camera.hpp"

namespace toroids {

HeadlessRun::HeadlessRun(const CliOptions& options, std::uint64_t seed, std::ostream* log,
                         ReplayOutputFiles& recordings, bool keeps_picture)
    : options_(options),
      log_(log),
      recordings_(recordings),
      keeps_picture_(keeps_picture),
      result_{.seed = seed} {
    this->log(start_line({.seed = seed}));
}

void HeadlessRun::log(const std::string& lines) const {
    if (log_) *log_ << lines;
}

void HeadlessRun::timed_tick(Match& match, TickReport& report) {
    using Clock = std::chrono::steady_clock;
    using FloatMicroseconds = std::chrono::duration<float, std::micro>;
    const auto start = Clock::now();
    const std::span<const Command> commands = think(match, {}, report);
    ai_microseconds_ += FloatMicroseconds(Clock::now() - start).count();
    advance(match, commands, report);
    tick_microseconds_.push_back(FloatMicroseconds(Clock::now() - start).count());
}

MatchSnapshot HeadlessRun::play(const ReplayHeader& header, Ticks limit) {
    std::ostream* replay = recordings_.next();
    recordings_.flush_or_throw();
    TickReport report;
    MatchSnapshot state{start_match(header.content, header.setup, header.pilots, report)};
    Match& match = state.match;
    std::optional<ReplayRecorder> recorder;
    if (replay) recorder.emplace(header, replay);
    std::string first_line = start_line(header.setup);
    SpectatorCamera spectator;
    scene_ = {};
    while (true) {
        state.ploy_statistics.record(match, report);
        state.habits.record(match, report);
        const std::string lines = log_ != nullptr || recorder ? event_lines(match, report) : "";
        log(lines);
        print_warnings(runtime_warnings(match, report));
        if (keeps_picture_ || recorder || options_.overlays.shown)
            frame_ = compose_frame(match, report, options_.overlays.active(), {},
                                   recorder ? std::nullopt : spectator.view(match.world));
        if (recorder) recorder->add(match, {}, frame_, std::exchange(first_line, {}) + lines);
        if (keeps_picture_) {
            spectator.tick(match.world);
            scene_.tick(frame_, header.content->assets, {});
        }
        if (match.world.progress.outcome || result_.ticks + match.world.now >= limit) break;
        report.clear();
        timed_tick(match, report);
    }
    if (recorder) recorder->close();
    if (keeps_picture_) last_match_ = match;
    result_.add(match);
    return state;
}

std::string HeadlessRun::screenshot() const {
    const Match& match = last_match_.value();
    const Assets& assets = match.content->assets;
    const OverlaySwitches& overlays = options_.overlays;
    const Settings settings = options_.applied_to({});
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

std::string HeadlessRun::result_line() {
    if (tick_microseconds_.empty()) return toroids::result_line(result_, {});
    const auto count = static_cast<double>(tick_microseconds_.size());
    const auto p99 = tick_microseconds_.begin() + std::ssize(tick_microseconds_) * 99 / 100;
    std::ranges::nth_element(tick_microseconds_, p99);
    return toroids::result_line(
        result_,
        {std::accumulate(tick_microseconds_.begin(), tick_microseconds_.end(), 0.0) / count, *p99,
         ai_microseconds_ / count});
}

}  // namespace toroids
