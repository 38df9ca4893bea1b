#include "client/screens/match_session.hpp"

#include "match/event_log.hpp"
#include "view/compose_frame.hpp"
#include "view/spectator_camera.hpp"

namespace toroids {
namespace {

// A replay goes on for this long after the match is decided.
constexpr Ticks epilogue{2 * ticks_a_second};

}  // namespace

MatchSession::MatchSession(const ReplayHeader& opening, const std::optional<OutputStreams>& outlets)
    : MatchSession(opening, outlets, {}) {}

MatchSession::MatchSession(const ReplayHeader& opening, const std::optional<OutputStreams>& outlets,
                           TickReport report)
    : history_(opening.content, opening.setup, opening.pilots, report),
      latest_content_(opening.content),
      autopilots_(opening.pilots),
      is_for_two_people_(match().pilots.size() > 1 && !opening.pilots[1]),
      unrecorded_lines_(start_line(opening.setup)) {
    if (outlets) {
        log_ = outlets->log;
        if (outlets->replay != nullptr || !SpectatorCamera::is_needed(match().world))
            recorder_.emplace(opening, outlets->replay);
    }
    write_log(unrecorded_lines_);
    frame_ = compose(match(), report, {}, {}, SpectatorCamera().gaze(match().world));
    write_down(report);
    show({});
}

MatchSession::MatchSession(MatchHistory history)
    : history_(std::move(history)), latest_content_(match().content), has_jumped_(true) {
    std::ranges::copy(match().pilots, autopilots_.begin());
    refresh({});
}

void MatchSession::tick(std::span<const Command> commands, const ViewOptions& viewing) {
    RecordedCommands sticks;
    std::ranges::transform(commands.first(std::min(commands.size(), sticks.size())), sticks.begin(),
                           RecordedCommand::of);
    const bool is_new = history_.is_live();
    if (is_new) catch_up();
    const std::shared_ptr<const GameContent> content = match().content;
    const ai::Planner::SearchStats effort = match().planner.effort();
    TickReport report;
    report.laps.start();
    history_.advance(sticks, report);
    // It has played through a reload, and the report may speak of states that are no more.
    if (match().content != content) report = {};

    frame_ = compose(match(), report, viewing.overlays, viewing.only, viewing.gaze);
    report.laps.end("frame and overlays");
    if (is_new) write_down(report);
    report.laps.end("log and replay");
    show(viewing);
    report.laps.end("cosmetics");
    profile_.note(report.laps, effort, match().planner.effort());
}

void MatchSession::write_down(const TickReport& report) {
    for (std::string& warning : warnings_in(match(), report))
        warnings_.push_back(std::move(warning));
    if ((!recorder_ && log_ == nullptr) || time_since_end() > epilogue) return;
    const Ticks now = history_.now();
    const std::string lines = event_lines(match(), report);
    write_log(lines);
    if (!recorder_) return;
    // A replay has all of the arena, and not only the part that is being watched.
    const auto whole = frame_.gaze ? std::optional(compose(match(), report, {})) : std::nullopt;
    recorder_->add(match(), now > Ticks{} ? history_.turn(now - Ticks{1}) : TickInput{},
                   whole ? *whole : frame_, std::exchange(unrecorded_lines_, {}) + lines);
    has_new_replay_ = true;
}

void MatchSession::write_log(const std::string& lines) {
    if (log_ != nullptr && time_since_end() <= Ticks{}) *log_ << lines << std::flush;
}

void MatchSession::show(const ViewOptions& viewing) {
    adapt(frame_, match().content->assets, viewing.comfort);
    scene_.tick(frame_, match().content->assets, viewing.quality);
}

void MatchSession::refresh(const ViewOptions& viewing) {
    frame_ = compose(match(), {}, viewing.overlays, viewing.only, viewing.gaze);
    adapt(frame_, match().content->assets, viewing.comfort);
    if (std::exchange(has_jumped_, false)) scene_.cut_to(frame_, match().content->assets);
}

void MatchSession::seek(Ticks tick) {
    const Ticks before = history_.now();
    history_.seek(tick);
    has_jumped_ = has_jumped_ || history_.now() != before;
}

void MatchSession::note_rewind() {
    unrecorded_lines_.clear();
    write_log(rewind_line(match()));
}

// No new tick is played on content that has since been replaced.
void MatchSession::catch_up() {
    if (match().content != latest_content_) apply(edit::ReloadContent{latest_content_});
}

void MatchSession::go_on_from_here() {
    if (history_.is_live()) return;
    history_.forget_future();
    note_rewind();
    catch_up();
}

std::string MatchSession::edit(const MatchEdit& edit) {
    std::string what = apply(edit);
    catch_up();
    return what;
}

void MatchSession::undo() {
    if (!history_.can_undo()) return;
    history_.undo();
    note_rewind();
    catch_up();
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
    std::string what = history_.edit(edit, report);
    if (rewinds) note_rewind();
    const std::string lines = edit_lines(match(), what, report);
    write_log(lines);
    unrecorded_lines_ += lines;
    has_jumped_ = has_jumped_ || !std::holds_alternative<edit::SetPilot>(edit);
    return what;
}

void MatchSession::toggle_autopilot(std::size_t seat) {
    if (seat >= match().pilots.size()) return;
    const Assets& assets = match().content->assets;
    const BrainId pilot = autopilots_.at(seat).value_or(assets.ships[assets.player_ship].brain);
    edit(edit::SetPilot{static_cast<PlayerSeat>(seat),
                        match().pilots[seat] ? std::nullopt : std::optional(pilot)});
}

std::optional<std::string> MatchSession::take_replay() {
    if (!std::exchange(has_new_replay_, false)) return std::nullopt;
    return recorder_->file();
}

void MatchSession::leave() {
    if (recorder_) recorder_->close();
}

std::optional<Ticks> MatchSession::time_since_end() const {
    const std::optional<Ticks>& ended = history_.moment().ended;
    return ended ? std::optional(history_.now() - *ended) : std::nullopt;
}

Painter MatchSession::draw(Canvas& canvas, const SceneOptions& options) const {
    return scene_.draw(canvas, frame_, match().content->assets, options);
}

}  // namespace toroids
