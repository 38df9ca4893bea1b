// The real renderer with no window: SDL's software renderer, drawing into memory.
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

/// `draw` begins the canvas and draws on it. The software renderer puts corners on whole pixels,
/// so the picture is drawn at twice the size and averaged down.
RgbImage take_picture(int width, int height, const Font& font,
                      const std::function<void(Canvas&)>& draw);

/// The bytes of a PNG file.
std::string encode_png(const RgbImage& picture);

}  // namespace toroids
