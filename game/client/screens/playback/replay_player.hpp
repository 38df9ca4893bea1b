// Plays a replay's frames, which need no simulation. The player also verifies that this version's
// simulation makes the same game, because the lab can open only on a replay for which it does.
#pragma once

#include "client/input/ui_input.hpp"
#include "client/screens/match_session.hpp"
#include "replay/replay_verifier.hpp"

namespace toroids {

/// The constructor, and every method that changes the position, may throw ReplayError.
class ReplayPlayer {
public:
    /// The height of the controls along the bottom of the UI.
    static constexpr float strip_height = 66;

    ReplayPlayer(std::shared_ptr<const Replay> replay, const ViewOptions& view);

    /// Returns whether there is a new frame.
    bool tick(const ViewOptions& view);
    void seek(Ticks tick, const ViewOptions& view);
    /// `ui` is the viewport in which the controls are drawn.
    void handle(const UiInput& input, const Viewport& ui, const ViewOptions& view);
    /// Shows or hides what the programs drew. Returns false if they drew nothing.
    bool toggle_annotations(const ViewOptions& view);
    /// Verifies up to `ticks` more ticks.
    void verify(int ticks);

    const ReplayVerifier& verifier() const { return verifier_; }
    const Frame& frame() const { return frame_; }
    const Assets& assets() const { return segment_->assets->assets; }
    Ticks now() const { return now_; }
    bool is_at_end() const { return now_ == replay_->end(); }
    bool is_moving() const { return !is_paused && !is_at_end(); }

    Painter draw(Canvas& canvas, const SceneOptions& options) const;

    bool is_paused = false;
    float speed = 1;

private:
    void load_frame(const ViewOptions& view);
    void add_annotations();
    void draw_bar(const Painter& ui, bool on_touch) const;
    std::string lab_hint(bool on_touch) const;

    std::shared_ptr<const Replay> replay_;
    ReplayVerifier verifier_;
    Ticks now_;
    const ReplaySegment* segment_ = nullptr;
    std::vector<Frame> frames_;  // The decoded frames of `segment_`.
    std::vector<AnnotationsBySeat> annotations_;
    bool shows_annotations_ = true;
    Frame frame_;
    SceneRenderer scene_;
};

}  // namespace toroids
