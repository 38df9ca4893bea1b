#include "screens/session.hpp"

#include "match/log.hpp"
#include "view/compose.hpp"

namespace toroids {

Session::Session(std::shared_ptr<const Content> content, const Setup& setup, const Pilots& pilots,
                 std::ostream* log)
    : match_(start_match(std::move(content), setup, pilots, report_)),
      autopilots_(pilots),
      is_for_two_people_(match_.pilots.size() > 1 && !pilots[1]),
      log_(log) {
    if (log_) *log_ << start_line(setup);
    publish({});
}

void Session::tick(std::span<const Command> commands, const Viewing& viewing) {
    toroids::tick(match_, commands, report_);
    publish(viewing);
}

void Session::publish(const Viewing& viewing) {
    if (!ended_) debrief_.note(match_, report_);
    if (log_ && !ended_) *log_ << event_lines(match_, report_) << std::flush;
    for (std::string& warning : warnings_in(match_, report_))
        warnings_.push_back(std::move(warning));
    if (match_.world.progress.outcome && !ended_) ended_ = match_.world.now;
    frame_ = compose(match_, report_, viewing.overlays);
    adapt(frame_, match_.content->assets, viewing.comfort);
    scene_.tick(frame_, match_.content->assets, viewing.quality);
    report_ = {};
}

void Session::refresh(const Viewing& viewing) {
    frame_ = compose(match_, {}, viewing.overlays);
    adapt(frame_, match_.content->assets, viewing.comfort);
}

void Session::toggle_autopilot(std::size_t seat) {
    if (seat >= match_.pilots.size()) return;
    const Assets& assets = match_.content->assets;
    const BrainId pilot = autopilots_.at(seat).value_or(assets.ships[assets.player_ship].brain);
    set_pilot(match_, static_cast<Seat>(seat),
              match_.pilots[seat] ? std::nullopt : std::optional(pilot), report_);
}

std::optional<Ticks> Session::time_since_end() const {
    return ended_ ? std::optional(match_.world.now - *ended_) : std::nullopt;
}

Pen Session::draw(Canvas& canvas, const SceneOptions& options) const {
    return scene_.draw(canvas, frame_, match_.content->assets, options);
}

}  // namespace toroids
