// Plays a replay's frames, which need no simulation. Meanwhile it checks whether this version's
// simulation would make the same game, as the lab needs it to.
#pragma once

#include "input/request.hpp"
#include "replay/audit.hpp"
#include "screens/session.hpp"

namespace toroids {

/// Whatever moves it may throw ReplayError.
class Projector {
public:
    /// Of its controls, along the foot of the page.
    static constexpr float strip_height = 66;

    Projector(std::shared_ptr<const Replay> replay, const Viewing& viewing);

    /// Returns whether there is a new frame.
    bool tick(const Viewing& viewing);
    void seek(Ticks tick, const Viewing& viewing);
    /// `page` is where it was last drawn.
    void handle(const Request& request, const Viewport& page, const Viewing& viewing);
    /// Checks that many more ticks.
    void audit_some(int ticks);

    const Audit& audit() const { return audit_; }
    const Frame& frame() const { return frame_; }
    const Assets& assets() const { return reel_->props->assets; }
    Ticks now() const { return now_; }
    bool is_at_end() const { return now_ == replay_->end(); }
    bool is_moving() const { return !is_paused && !is_at_end(); }

    Pen draw(Canvas& canvas, const SceneOptions& options) const;

    bool is_paused = false;
    float speed = 1;

private:
    void load_frame(const Viewing& viewing);
    void draw_bar(const Pen& page) const;
    std::string lab_note() const;

    std::shared_ptr<const Replay> replay_;
    Audit audit_;
    Ticks now_;
    const Reel* reel_ = nullptr;
    std::vector<Frame> frames_;  // of that reel
    Frame frame_;
    Scene scene_;
};

/// A replay that is on.
struct Screening {
    Projector projector;
    std::vector<std::filesystem::path> coming;  ///< the rest of its run
    std::optional<Session> review;              ///< its match, while the lab is open on it
    bool wants_lab = false;
    bool has_told_of_change = false;
};

}  // namespace toroids
