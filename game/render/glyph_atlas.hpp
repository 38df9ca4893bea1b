// Small text. Each glyph's strokes are rasterised once for each size, onto whole pixels, so labels
// are sharp and cost two triangles a letter.
#pragma once

#include <map>

#include "content/font.hpp"
#include "render/sdl.hpp"

namespace toroids {

struct GlyphImage {
    Vec2 offset;  ///< from the pen, at the top of a capital, to its corner
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels;  ///< white, with the alpha in the top byte
};

/// `height` is that of a capital, in pixels.
GlyphImage rasterise(const Glyph& glyph, float height);
/// Whole pixels, and never so few that letters touch.
float pixel_advance(const Glyph& glyph, float height);

class GlyphAtlas {
public:
    static constexpr int side = 2048;

    struct Tile {
        SDL_Rect source{};
        Vec2 offset;  ///< from the pen, at the top of a capital, to the tile's corner
    };

    GlyphAtlas(SDL_Renderer* renderer, const Font& font);

    /// `height` is that of a capital, in pixels.
    const Tile& tile(char32_t character, int height);

    /// Call it between frames. It starts afresh when old sizes have filled most of the atlas.
    void tidy();

    SDL_Texture* texture() const { return texture_.get(); }

private:
    Tile add(const GlyphImage& image);

    const Font& font_;
    Owned<SDL_Texture> texture_;
    std::map<std::pair<char32_t, int>, Tile> tiles_;
    SDL_Point next_{};
    int bottom_ = 0;
};

}  // namespace toroids
