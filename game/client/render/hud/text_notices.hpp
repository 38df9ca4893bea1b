// Draws centred messages: the tutorial's prompts, the level script's lines, and banners.
#pragma once

#include "client/render/painter.hpp"
#include "view/frame.hpp"

namespace toroids {

/// Draws `text` on a dark backing at the bottom of `room`, wrapped to its width, and as near to the
/// middle of the screen as that allows. Returns the UI area covered.
ai::Box draw_text_notice(const Painter& ui, std::string_view text, const TextStyle& style,
                         ai::Box room);

/// Draws the level's prompt as a notice. It moves to another row while a ship is in its way.
class PromptRenderer {
public:
    /// Returns the UI area covered.
    ai::Box draw(const Painter& ui, std::string_view text, ai::Box room, float time);

private:
    int row_ = 0;  // Counted upwards from the bottom of the room.
    std::optional<float> moved_at_;
};

/// The banner fades in, holds and fades out as `age` rises from zero seconds. Returns the UI area
/// covered.
ai::Box draw_banner(const Painter& ui, const Banner& banner, float age);

}  // namespace toroids
