// Shows radio lines as text: a caption beside the ship that speaks, a short log, and a bar for the
// lines of the level's script.
#pragma once

#include <deque>

#include "client/render/camera.hpp"
#include "client/render/hud/field_labels.hpp"
#include "client/render/hud/text_notices.hpp"

namespace toroids {

class RadioCaptions {
public:
    void tick(const Frame& frame, const Assets& assets);

    /// Returns a caption for each ship that is speaking in view. `shown` is the size of the visible
    /// part of the arena.
    std::vector<FieldLabel> captions(const Painter& ui, const Camera& camera, Vec2 shown) const;
    /// draw_log() and draw_script_line() return the UI area covered.
    ai::Box draw_log(const Painter& ui, float top) const;
    ai::Box draw_script_line(const Painter& ui, NoticeRenderer& notice, ai::Box room,
                             float time) const;

private:
    struct RadioCaption {
        RadioLineView line;
        MotionView motion;  // the speaker's last known motion
        float radius = 0;
        float age = 0;
        float seconds_since_end = 0;
    };

    std::deque<RadioCaption> ship_lines_;  // oldest first
    std::optional<RadioCaption> script_line_;
    std::optional<Ticks> latest_began_;
};

}  // namespace toroids
