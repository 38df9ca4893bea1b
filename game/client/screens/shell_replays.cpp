// The shell's part in watching replays.
#include "client/screens/game_client.hpp"

namespace toroids {

// A replay that turns out to be damaged is left, with a notice.
void GameClient::project(const std::function<void()>& work) {
    try {
        work();
    } catch (const ReplayError& error) {
        notify(error.what());
        if (screen() == Screen::Replay) leave_replay();
    }
}

void GameClient::watch(std::shared_ptr<const Replay> replay,
                       std::vector<std::filesystem::path> coming) {
    if (replay->is_cut) notify(replay->cut_notice());
    ReplayPlayer next(std::move(replay), viewing());
    if (screening_) next.speed = projector().speed;
    screening_.emplace(ReplayPlayback{std::move(next), std::move(coming)});
    if (screen() != Screen::Replay) open(Screen::Replay);
}

void GameClient::watch(std::vector<std::filesystem::path> files) {
    project([&] {
        watch(std::make_shared<const Replay>(read_replay(files.front())),
              {files.begin() + 1, files.end()});
    });
}

void GameClient::leave_replay() {
    pages_.pop_back();
    screening_.reset();
}

void GameClient::run_replay() {
    // Enough to check a level in a few seconds, and too few to drop a frame.
    constexpr float ticks_checked = 24;
    auto& [film, coming, review, wants_lab, has_told_of_change] = *screening_;
    film.audit_some(static_cast<int>((wants_lab ? 8.0f : 1.0f) * ticks_checked / speed()));
    const ReplayVerifier& audit = film.audit();
    const bool enters_lab = audit.is_over() && std::exchange(wants_lab, false);
    if (audit.fault() && (enters_lab || !has_told_of_change)) {
        has_told_of_change = true;
        notify("This replay plays as it was filmed, but the lab cannot open in it: " +
               *audit.fault() + ".");
    } else if (enters_lab) {
        review.emplace(audit.history());
        review->seek(film.now());
        study_ = {};
        open_lab();
        return;
    }

    if (film.is_at_end() && !film.is_paused && !wants_lab && !coming.empty()) {
        watch(coming);
        return;
    }
    project([&] {
        if (screening_->projector.tick(viewing()))
            collect_cues(projector().frame(), projector().assets());
    });
}

void GameClient::press_in_replay(const UiInput& request) {
    using Kind = UiInput::Kind;
    if (request.kind == Kind::Pause || request.kind == Kind::Back) {
        leave_replay();
    } else if (request.kind == Kind::Overlays) {
        notify("In a replay, the overlays are in the lab: F2.");
    } else {
        const Viewport page = Viewport::page(surround.pixels, settings().text_factor());
        project([&] { screening_->projector.handle(request, page, viewing()); });
    }
}

}  // namespace toroids
