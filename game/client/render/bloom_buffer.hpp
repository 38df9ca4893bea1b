// The glow (bloom). Everything bright also adds light to a small image, which is blurred and
// stretched over the screen as its background.
//
// Bloom by render targets costs a whole frame without a GPU. This blur costs under a millisecond
// and looks the same on every renderer. Stretching is the expensive part, so with the haze off only
// the tiles that hold some light are drawn.
#pragma once

#include <array>
#include <vector>

#include "client/render/sdl_pointer.hpp"
#include "client/render/viewport.hpp"

namespace toroids {

struct BackgroundHaze {
    Vec2 anchor;  ///< the haze's origin, as a fraction of the area's size
    std::array<Colour, 2> colours;

    friend bool operator==(const BackgroundHaze&, const BackgroundHaze&) = default;
};

class BloomBuffer {
public:
    static constexpr std::uint32_t clear_colour = 0x03040c;

    /// Starts a frame over `area`.
    void begin(SDL_Renderer* renderer, const Viewport& area, const BackgroundHaze& haze);

    // Positions and radii are in pixels.
    void add_line(Vec2 from, Vec2 to, Colour light);
    void add_point_light(Vec2 centre, float radius, Colour light);

    /// The caller must have cleared the screen to `clear_colour`.
    void draw(SDL_Renderer* renderer, const SDL_Rect& area, bool haze);

private:
    // Blue, green, red and padding. This is the texture's order, and fills one vector register.
    using BloomCell = std::array<float, 4>;

    void add(int x, int y, Colour light);
    void paint_haze();
    void blur();
    void draw_lit_parts(SDL_Renderer* renderer, const SDL_Rect& area) const;

    Vec2 corner_;
    BackgroundHaze painted_haze_;
    float cells_per_pixel_ = 1;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<BloomCell> light_;
    std::vector<BloomCell> scratch_;
    std::vector<BloomCell> haze_;
    std::vector<std::uint32_t> pixels_;
    SdlUniquePtr<SDL_Texture> texture_;
};

}  // namespace toroids
