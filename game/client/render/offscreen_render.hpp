// Renders with no window: the game's own drawing code on SDL's software renderer, into memory.
#pragma once

#include <functional>
#include <vector>

#include "client/render/canvas.hpp"

namespace toroids {

struct RgbImage {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgb;
};

/// `draw` must begin the canvas and draw on it. The software renderer snaps vertices to whole
/// pixels, so the image is drawn at twice the size and averaged down.
RgbImage render_offscreen(int width, int height, const Font& font,
                          const std::function<void(Canvas&)>& draw);

/// Returns the bytes of a PNG file.
std::string encode_png(const RgbImage& image);

}  // namespace toroids
