// Draws centred messages: the tutorial's prompts, the level script's lines, and banners.
#pragma once

#include "client/render/painter.hpp"
#include "view/frame.hpp"

namespace toroids {

/// Text on a panel, centred near the bottom of its room, such as a prompt or a script's line. It
/// moves to another row while a ship is in its way.
class NoticeRenderer {
public:
    /// Returns the UI area covered.
    ai::Box draw(const Painter& ui, std::string_view text, const TextStyle& style, ai::Box room,
                 float time);

private:
    int row_ = 0;  // Counted upwards from the bottom of the room.
    std::optional<float> moved_at_;
};

/// The banner fades in, holds and fades out as `age` rises from zero seconds. Returns the UI area
/// covered.
ai::Box draw_banner(const Painter& ui, const Banner& banner, float age);

}  // namespace toroids
