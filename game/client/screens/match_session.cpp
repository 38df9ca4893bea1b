// Steps, rewinds and edits a match, and keeps its log, replay and scene up to date.
#include "client/screens/match_session.hpp"

#include "match/event_log.hpp"
#include "view/compose_frame.hpp"
#include "view/spectator_camera.hpp"

namespace toroids {
namespace {

// A replay goes on for this long after the match is decided.
constexpr Ticks recorded_after_end{2 * ticks_per_second};

}  // namespace

MatchSession::MatchSession(const ReplayHeader& header,
                           const std::optional<LogAndReplayStreams>& streams)
    : MatchSession(header, streams, {}) {}

MatchSession::MatchSession(const ReplayHeader& header,
                           const std::optional<LogAndReplayStreams>& streams, TickReport report)
    : history_(header.content, header.setup, header.pilots, report),
      latest_content_(header.content),
      autopilots_(header.pilots),
      has_two_players_(match().pilots.size() > 1 && !header.pilots[1]),
      unrecorded_lines_(start_line(header.setup)) {
    if (streams) {
        log_ = streams->log;
        if (streams->replay != nullptr || !SpectatorCamera::is_needed(match().world))
            recorder_.emplace(header, streams->replay);
    }
    if (streams && !streams->continues_log) write_log(unrecorded_lines_);
    frame_ = compose_frame(match(), report, {}, {}, SpectatorCamera().view(match().world));
    record_tick(report);
    update_scene({});
}

MatchSession::MatchSession(MatchHistory history)
    : history_(std::move(history)), latest_content_(match().content), has_jumped_(true) {
    std::ranges::copy(match().pilots, autopilots_.begin());
    refresh({});
}

void MatchSession::tick(std::span<const Command> commands, const ViewOptions& view,
                        const AnnotationsBySeat& annotations) {
    RecordedCommands recorded;
    std::ranges::transform(commands.first(std::min(commands.size(), recorded.size())),
                           recorded.begin(), RecordedCommand::of);
    const bool is_new = history_.is_live();
    if (is_new) apply_pending_reload();
    const std::shared_ptr<const GameContent> content = match().content;
    const ai::Planner::SearchStats search_stats = match().planner.stats();
    TickReport report;
    report.timings.start();
    history_.advance(recorded, report, annotations);
    // The tick included a reload, so the report may refer to states that no longer exist.
    if (match().content != content) report = {};

    frame_ = compose_frame(match(), report, view.overlays, view.only_ship, view.spectator_view);
    report.timings.end("frame and overlays");
    if (is_new) record_tick(report);
    report.timings.end("log and replay");
    update_scene(view);
    report.timings.end("cosmetics");
    profile_.record(report.timings, search_stats, match().planner.stats());
}

void MatchSession::record_tick(const TickReport& report) {
    for (std::string& warning : runtime_warnings(match(), report))
        warnings_.push_back(std::move(warning));
    if ((!recorder_ && log_ == nullptr) || time_since_end() > recorded_after_end) return;
    const Ticks now = history_.now();
    const std::string lines = event_lines(match(), report);
    write_log(lines);
    if (!recorder_) return;
    // A replay has all of the arena, and not only the part that is being watched.
    const auto full_frame =
        frame_.spectator_view ? std::optional(compose_frame(match(), report, {})) : std::nullopt;
    recorder_->add(match(), now > Ticks{} ? history_.input_at(now - Ticks{1}) : TickInput{},
                   full_frame ? *full_frame : frame_, std::exchange(unrecorded_lines_, {}) + lines);
    has_new_replay_ = true;
}

void MatchSession::write_log(const std::string& lines) {
    if (log_ != nullptr && time_since_end() <= Ticks{}) *log_ << lines << std::flush;
}

void MatchSession::update_scene(const ViewOptions& view) {
    apply_accessibility(frame_, match().content->assets, view.accessibility);
    scene_.tick(frame_, match().content->assets, view.quality);
}

void MatchSession::refresh(const ViewOptions& view) {
    frame_ = compose_frame(match(), {}, view.overlays, view.only_ship, view.spectator_view);
    apply_accessibility(frame_, match().content->assets, view.accessibility);
    if (std::exchange(has_jumped_, false)) scene_.jump_to(frame_, match().content->assets);
}

void MatchSession::seek(Ticks tick) {
    const Ticks before = history_.now();
    history_.seek(tick);
    has_jumped_ = has_jumped_ || history_.now() != before;
}

void MatchSession::log_rewind() {
    unrecorded_lines_.clear();
    write_log(rewind_line(match()));
}

// No new tick is played on content that has since been replaced.
void MatchSession::apply_pending_reload() {
    if (match().content != latest_content_) apply(edit::ReloadContent{latest_content_});
}

void MatchSession::resume_from_here() {
    if (history_.is_live()) return;
    history_.discard_future();
    log_rewind();
    apply_pending_reload();
}

std::string MatchSession::edit(const MatchEdit& edit) {
    std::string description = apply(edit);
    apply_pending_reload();
    return description;
}

void MatchSession::undo() {
    if (!history_.can_undo()) return;
    history_.undo();
    log_rewind();
    apply_pending_reload();
    has_jumped_ = true;
}

std::string MatchSession::reload(std::shared_ptr<const GameContent> content) {
    latest_content_ = std::move(content);
    if (!history_.is_live())
        return "Reloaded. It takes effect when you go on from here, or from the present.";
    return apply(edit::ReloadContent{latest_content_});
}

std::string MatchSession::apply(const MatchEdit& edit) {
    const bool rewinds = !history_.is_live();
    TickReport report;
    std::string description = history_.edit(edit, report);
    if (rewinds) log_rewind();
    const std::string lines = edit_lines(match(), description, report);
    write_log(lines);
    unrecorded_lines_ += lines;
    has_jumped_ = has_jumped_ || !std::holds_alternative<edit::SetPilot>(edit);
    return description;
}

void MatchSession::toggle_autopilot(std::size_t seat) {
    if (seat >= match().pilots.size()) return;
    const Assets& assets = match().content->assets;
    const Autopilot pilot = autopilots_.at(seat).value_or(assets.ships[assets.player_ship].brain);
    edit(edit::SetPilot{static_cast<PlayerSeat>(seat),
                        match().pilots[seat] ? std::nullopt : std::optional(pilot)});
}

std::optional<std::string> MatchSession::take_replay() {
    if (!std::exchange(has_new_replay_, false)) return std::nullopt;
    return recorder_->file_bytes();
}

void MatchSession::close_recording() {
    if (recorder_) recorder_->close();
}

std::optional<Ticks> MatchSession::time_since_end() const {
    const std::optional<Ticks>& ended = history_.snapshot().ended_at;
    return ended ? std::optional(history_.now() - *ended) : std::nullopt;
}

bool MatchSession::has_finished() const {
    // The player has this long to watch the last explosion, and to let go of the fire button.
    constexpr Ticks wind_down{130};
    return time_since_end() >= wind_down;
}

Painter MatchSession::draw(Canvas& canvas, const SceneOptions& options) const {
    return scene_.draw(canvas, frame_, match().content->assets, options);
}

}  // namespace toroids
