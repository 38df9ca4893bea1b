// Collects a frame's triangles, in pixels, and hands them to SDL in a few large batches.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "client/render/bloom_buffer.hpp"
#include "client/render/glyph_atlas.hpp"
#include "client/render/render_quality.hpp"

namespace toroids {

/// In order from back to front. Within a layer, fills go under strokes, and strokes under text.
/// Everything that is read during play is on Hud, under the ships and their shots. Menus are on
/// Interface.
enum class DrawLayer : std::uint8_t { Backdrop, Scene, Overlay, Hud, Ships, Interface, Topmost };

/// A word that is visible in the current frame.
struct DrawnWord {
    std::string text;
    ai::Box box;  ///< in pixels
    DrawLayer layer{};
};

/// A point of a stroke or a fill, with its own colour.
struct ColouredVertex {
    Vec2 at;
    Colour colour;
};

class Canvas {
public:
    Canvas(SDL_Renderer* renderer, const Font& font);

    Vec2 pixels() const;
    const Font& font() const { return font_; }
    /// Call this between frames when the font has changed.
    void forget_glyphs() { atlas_.clear(); }

    /// Starts a frame. The layers that draw the world are clipped to `arena`.
    void begin(const Viewport& arena, const BackgroundHaze& haze, const RenderQuality& quality);

    /// Adds a mitred, feathered line strip, drawn with additive blending.
    void stroke(DrawLayer layer, std::span<const ColouredVertex> points, float width, bool closed,
                float glow);
    /// Adds a line strip that is one pixel wide, with no anti-aliasing or glow. Without a GPU it
    /// costs a small fraction of a stroke.
    void hairline(DrawLayer layer, std::span<const ColouredVertex> points, bool closed);
    /// Adds a triangle fan round the first point.
    void fill(DrawLayer layer, std::span<const ColouredVertex> points, float opacity);
    void glyph(DrawLayer layer, Vec2 cursor, char32_t character, int height, Colour colour,
               float opacity);
    void light(Vec2 centre, float radius, Colour colour);

    /// Lists the frame's text, so that its layout can be checked without reading pixels.
    void add_word(DrawnWord word) { words_.push_back(std::move(word)); }
    std::span<const DrawnWord> words() const { return words_; }

    /// Draws everything that has been added. The caller presents the frame.
    void finish();

private:
    struct TriangleBatch {
        std::vector<SDL_Vertex> vertices;
        std::vector<int> indices;

        int next_index() const { return static_cast<int>(vertices.size()); }
        void add_triangle(int a, int b, int c) { indices.insert(indices.end(), {a, b, c}); }
        void clear() {
            vertices.clear();
            indices.clear();
        }
    };
    struct HairlineSegment {
        Vec2 from;
        Vec2 to;
        SDL_Color colour;
    };
    struct DrawLayerBatches {
        TriangleBatch fills;
        TriangleBatch strokes;
        TriangleBatch text;
        std::vector<HairlineSegment> hairlines;
    };

    bool is_out_of_sight(DrawLayer layer, Vec2 from, Vec2 to, float width) const;
    void submit(std::span<const HairlineSegment> hairlines);
    void submit(const TriangleBatch& batch, SDL_BlendMode blend, SDL_Texture* texture);

    SDL_Renderer* renderer_;
    const Font& font_;
    GlyphAtlas atlas_;
    BloomBuffer bloom_;
    RenderQuality quality_;
    SDL_Rect arena_{};
    std::vector<DrawnWord> words_;
    std::array<DrawLayerBatches, index_of(DrawLayer::Topmost) + 1> layers_;
};

}  // namespace toroids
