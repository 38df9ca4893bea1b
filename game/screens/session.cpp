#include "screens/session.hpp"

#include "match/log.hpp"
#include "view/compose.hpp"
#include "view/spectator.hpp"

namespace toroids {
namespace {

// A replay goes on for this long after the match is decided.
constexpr Ticks epilogue{2 * ticks_a_second};

}  // namespace

Session::Session(const Opening& opening, const std::optional<Outlets>& outlets)
    : Session(opening, outlets, {}) {}

Session::Session(const Opening& opening, const std::optional<Outlets>& outlets, Report report)
    : history_(opening.content, opening.setup, opening.pilots, report),
      latest_content_(opening.content),
      autopilots_(opening.pilots),
      is_for_two_people_(match().pilots.size() > 1 && !opening.pilots[1]),
      unrecorded_lines_(start_line(opening.setup)) {
    if (outlets) {
        log_ = outlets->log;
        if (outlets->replay != nullptr || !Spectator::is_needed(match().world))
            recorder_.emplace(opening, outlets->replay);
    }
    write_log(unrecorded_lines_);
    frame_ = compose(match(), report, {}, {}, Spectator().gaze(match().world));
    write_down(report);
    show({});
}

Session::Session(History history)
    : history_(std::move(history)), latest_content_(match().content), has_jumped_(true) {
    std::ranges::copy(match().pilots, autopilots_.begin());
    refresh({});
}

void Session::tick(std::span<const Command> commands, const Viewing& viewing) {
    Sticks sticks;
    std::ranges::transform(commands.first(std::min(commands.size(), sticks.size())), sticks.begin(),
                           Stick::of);
    const bool is_new = history_.is_live();
    if (is_new) catch_up();
    const std::shared_ptr<const Content> content = match().content;
    const ai::Planner::Effort effort = match().planner.effort();
    Report report;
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

void Session::write_down(const Report& report) {
    for (std::string& warning : warnings_in(match(), report))
        warnings_.push_back(std::move(warning));
    if ((!recorder_ && log_ == nullptr) || time_since_end() > epilogue) return;
    const Ticks now = history_.now();
    const std::string lines = event_lines(match(), report);
    write_log(lines);
    if (!recorder_) return;
    // A replay has all of the arena, and not only the part that is being watched.
    const auto whole = frame_.gaze ? std::optional(compose(match(), report, {})) : std::nullopt;
    recorder_->add(match(), now > Ticks{} ? history_.turn(now - Ticks{1}) : Turn{},
                   whole ? *whole : frame_, std::exchange(unrecorded_lines_, {}) + lines);
    has_new_replay_ = true;
}

void Session::write_log(const std::string& lines) {
    if (log_ != nullptr && time_since_end() <= Ticks{}) *log_ << lines << std::flush;
}

void Session::show(const Viewing& viewing) {
    adapt(frame_, match().content->assets, viewing.comfort);
    scene_.tick(frame_, match().content->assets, viewing.quality);
}

void Session::refresh(const Viewing& viewing) {
    frame_ = compose(match(), {}, viewing.overlays, viewing.only, viewing.gaze);
    adapt(frame_, match().content->assets, viewing.comfort);
    if (std::exchange(has_jumped_, false)) scene_.cut_to(frame_, match().content->assets);
}

void Session::seek(Ticks tick) {
    const Ticks before = history_.now();
    history_.seek(tick);
    has_jumped_ = has_jumped_ || history_.now() != before;
}

void Session::note_rewind() {
    unrecorded_lines_.clear();
    write_log(rewind_line(match()));
}

// No new tick is played on content that has since been replaced.
void Session::catch_up() {
    if (match().content != latest_content_) apply(edit::Reload{latest_content_});
}

void Session::go_on_from_here() {
    if (history_.is_live()) return;
    history_.forget_future();
    note_rewind();
    catch_up();
}

std::string Session::edit(const Edit& edit) {
    std::string what = apply(edit);
    catch_up();
    return what;
}

void Session::undo() {
    if (!history_.can_undo()) return;
    history_.undo();
    note_rewind();
    catch_up();
    has_jumped_ = true;
}

std::string Session::reload(std::shared_ptr<const Content> content) {
    latest_content_ = std::move(content);
    if (!history_.is_live())
        return "Reloaded. It takes effect when you go on from here, or from the present.";
    return apply(edit::Reload{latest_content_});
}

std::string Session::apply(const Edit& edit) {
    const bool rewinds = !history_.is_live();
    Report report;
    std::string what = history_.edit(edit, report);
    if (rewinds) note_rewind();
    const std::string lines = edit_lines(match(), what, report);
    write_log(lines);
    unrecorded_lines_ += lines;
    has_jumped_ = has_jumped_ || !std::holds_alternative<edit::Pilot>(edit);
    return what;
}

void Session::toggle_autopilot(std::size_t seat) {
    if (seat >= match().pilots.size()) return;
    const Assets& assets = match().content->assets;
    const BrainId pilot = autopilots_.at(seat).value_or(assets.ships[assets.player_ship].brain);
    edit(edit::Pilot{static_cast<Seat>(seat),
                     match().pilots[seat] ? std::nullopt : std::optional(pilot)});
}

std::optional<std::string> Session::take_replay() {
    if (!std::exchange(has_new_replay_, false)) return std::nullopt;
    return recorder_->file();
}

void Session::leave() {
    if (recorder_) recorder_->close();
}

std::optional<Ticks> Session::time_since_end() const {
    const std::optional<Ticks>& ended = history_.moment().ended;
    return ended ? std::optional(history_.now() - *ended) : std::nullopt;
}

Pen Session::draw(Canvas& canvas, const SceneOptions& options) const {
    return scene_.draw(canvas, frame_, match().content->assets, options);
}

}  // namespace toroids
