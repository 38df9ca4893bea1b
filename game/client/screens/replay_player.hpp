// Plays a replay's frames, which need no simulation. Meanwhile it checks whether this version's
// simulation would make the same game, as the lab needs it to.
#pragma once

#include "client/input/ui_input.hpp"
#include "client/screens/match_session.hpp"
#include "replay/replay_verifier.hpp"

namespace toroids {

/// Whatever moves it may throw ReplayError.
class ReplayPlayer {
public:
    /// Of its controls, along the foot of the page.
    static constexpr float strip_height = 66;

    ReplayPlayer(std::shared_ptr<const Replay> replay, const ViewOptions& viewing);

    /// Returns whether there is a new frame.
    bool tick(const ViewOptions& viewing);
    void seek(Ticks tick, const ViewOptions& viewing);
    /// `page` is where it was last drawn.
    void handle(const UiInput& request, const Viewport& page, const ViewOptions& viewing);
    /// Checks that many more ticks.
    void audit_some(int ticks);

    const ReplayVerifier& audit() const { return audit_; }
    const Frame& frame() const { return frame_; }
    const Assets& assets() const { return reel_->props->assets; }
    Ticks now() const { return now_; }
    bool is_at_end() const { return now_ == replay_->end(); }
    bool is_moving() const { return !is_paused && !is_at_end(); }

    Painter draw(Canvas& canvas, const SceneOptions& options) const;

    bool is_paused = false;
    float speed = 1;

private:
    void load_frame(const ViewOptions& viewing);
    void draw_bar(const Painter& page) const;
    std::string lab_note() const;

    std::shared_ptr<const Replay> replay_;
    ReplayVerifier audit_;
    Ticks now_;
    const ReplaySegment* reel_ = nullptr;
    std::vector<Frame> frames_;  // of that reel
    Frame frame_;
    SceneRenderer scene_;
};

/// A replay that is on.
struct ReplayPlayback {
    ReplayPlayer projector;
    std::vector<std::filesystem::path> coming;  ///< the rest of its run
    std::optional<MatchSession> review;         ///< its match, while the lab is open on it
    bool wants_lab = false;
    bool has_told_of_change = false;
};

}  // namespace toroids
