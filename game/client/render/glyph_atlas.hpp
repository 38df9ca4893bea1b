// A glyph atlas for small text. Each glyph's strokes are rasterised once for each size, onto whole
// pixels, so labels are sharp and cost two triangles per letter.
#pragma once

#include <map>

#include "client/render/sdl_pointer.hpp"
#include "content/media/font.hpp"

namespace toroids {

struct GlyphImage {
    Vec2 offset;  ///< from the text cursor, at the top of a capital, to the image's corner
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels;  ///< white, with the alpha in the top byte
};

/// `height` is the height of a capital, in pixels.
GlyphImage rasterise(const Glyph& glyph, float height);
/// Returns the glyph's advance in whole pixels, always enough that letters do not touch.
float pixel_advance(const Glyph& glyph, float height);

class GlyphAtlas {
public:
    struct AtlasTile {
        SDL_Rect source{};
        Vec2 offset;  ///< from the text cursor, at the top of a capital, to the tile's corner
    };

    GlyphAtlas(SDL_Renderer* renderer, const Font& font);

    /// `height` is the height of a capital, in pixels.
    const AtlasTile& tile(char32_t character, int height);

    /// Call it between frames.
    void clear();
    /// Call it between frames. Empties the atlas when old sizes have filled most of it.
    void clear_if_nearly_full();

    /// Returns a texture with every tile so far. The texture grows as needed, so call size()
    /// afterwards.
    SDL_Texture* texture();
    Vec2 size() const { return {side, static_cast<float>(texture_rows_)}; }

private:
    static constexpr int side = 2048;

    AtlasTile add(const GlyphImage& image);

    SDL_Renderer* renderer_;
    const Font& font_;
    SdlUniquePtr<SDL_Texture> texture_;
    std::map<std::pair<char32_t, int>, AtlasTile> tiles_;
    std::vector<std::uint32_t> pixels_;
    int texture_rows_ = 0;
    int first_dirty_row_ = side;  // the first row not yet uploaded to the texture
    SDL_Point next_{};
    int bottom_ = 0;
};

}  // namespace toroids
