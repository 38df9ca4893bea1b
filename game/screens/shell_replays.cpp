// The shell's part in watching replays.
#include "screens/shell.hpp"

namespace toroids {

// A replay that turns out to be damaged is left, with a notice.
void Shell::project(const std::function<void()>& work) {
    try {
        work();
    } catch (const ReplayError& error) {
        notify(error.what());
        if (screen() == Screen::Replay) leave_replay();
    }
}

void Shell::watch(std::shared_ptr<const Replay> replay) {
    if (replay->is_cut) notify(replay->cut_notice());
    const float speed = projector_ ? projector_->speed : 1;
    projector_.emplace(std::move(replay), viewing());
    projector_->speed = speed;
    wants_lab_ = has_told_of_change_ = false;
    if (screen() != Screen::Replay) open(Screen::Replay);
}

void Shell::watch_next() {
    const std::filesystem::path file = coming_replays_.front();
    coming_replays_.erase(coming_replays_.begin());
    project([&] { watch(std::make_shared<const Replay>(read_replay(file))); });
}

void Shell::leave_replay() {
    pages_.pop_back();
    projector_.reset();
    coming_replays_.clear();
}

void Shell::run_replay() {
    // Enough to check a level in a few seconds, and too few to drop a frame.
    constexpr float ticks_checked = 24;
    constexpr float fastest_heard = 2;
    projector_->audit_some(static_cast<int>((wants_lab_ ? 8 : 1) * ticks_checked / speed()));
    const Audit& audit = projector_->audit();
    const bool enters_lab = audit.is_over() && std::exchange(wants_lab_, false);
    if (audit.fault() && (enters_lab || !has_told_of_change_)) {
        has_told_of_change_ = true;
        notify("This replay plays as it was filmed, but the lab cannot open in it: " +
               *audit.fault() + ".");
    } else if (enters_lab) {
        review_.emplace(audit.history());
        review_->seek(projector_->now());
        study_ = {};
        open_lab();
        return;
    }

    if (projector_->is_at_end() && !projector_->is_paused && !wants_lab_ &&
        !coming_replays_.empty()) {
        watch_next();
        return;
    }
    project([&] {
        if (projector_->tick(viewing()) && projector_->speed <= fastest_heard)
            collect_cues(projector_->frame(), projector_->assets());
    });
}

void Shell::press_in_replay(const Request& request) {
    using Kind = Request::Kind;
    if (request.kind == Kind::Pause || request.kind == Kind::Back) {
        leave_replay();
    } else if (request.kind == Kind::Overlays) {
        notify("In a replay, the overlays are in the lab: F2.");
    } else {
        const Viewport page = Viewport::page(surround.pixels, settings().text_factor());
        project([&] { projector_->handle(request, page, viewing()); });
    }
}

}  // namespace toroids
