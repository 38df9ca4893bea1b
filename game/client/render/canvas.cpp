#include "client/render/canvas.hpp"

namespace toroids {
namespace {

// A stroke fades out over this many pixels on each side, which is its anti-aliasing.
constexpr float feather = 1.25f;
constexpr float max_mitre = 2;
// A replay file can hold any values. These limits are far beyond what a real game needs.
constexpr std::size_t max_vertices = 500000;  // in a batch
constexpr float max_pixel_distance = 1e6f;

bool is_drawable(std::span<const ColouredVertex> points, std::size_t vertices_so_far) {
    return vertices_so_far < max_vertices &&
           std::ranges::all_of(
               points,
               [](const ColouredVertex& point) {
                   return std::abs(point.at.x) + std::abs(point.at.y) < max_pixel_distance;
               });
}

bool is_clipped_to_arena(DrawLayer layer) {
    return layer != DrawLayer::Hud && layer < DrawLayer::Interface;
}

SDL_Vertex make_sdl_vertex(Vec2 at, Colour colour, float opacity, Vec2 texture = {}) {
    const auto byte = [](float part) {
        return static_cast<Uint8>(std::clamp(part, 0.0f, 1.0f) * 255.01f);
    };
    return {{at.x, at.y},
            {byte(colour.red), byte(colour.green), byte(colour.blue), byte(opacity)},
            {texture.x, texture.y}};
}

// Returns the sideways offset at point `i`, scaled so that both adjoining segments keep their
// width.
Vec2 mitre(std::span<const ColouredVertex> points, std::size_t i, bool closed) {
    const std::size_t count = points.size();
    const Vec2 in =
        closed || i > 0 ? unit(points[i].at - points[(i + count - 1) % count].at) : Vec2{};
    const Vec2 out =
        closed || i + 1 < count ? unit(points[(i + 1) % count].at - points[i].at) : Vec2{};
    const Vec2 course = unit(in + out, in);
    return right_of(course) / std::max({dot(course, in), dot(course, out), 1 / max_mitre});
}

}  // namespace

Canvas::Canvas(SDL_Renderer* renderer, const Font& font)
    : renderer_(renderer), font_(font), atlas_(renderer, font) {}

Vec2 Canvas::pixels() const {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer_, &width, &height);
    return {static_cast<float>(std::max(width, 1)), static_cast<float>(std::max(height, 1))};
}

void Canvas::begin(const Viewport& arena, const BackgroundHaze& haze,
                   const RenderQuality& quality) {
    const auto whole = [](float pixels) { return static_cast<int>(std::lround(pixels)); };
    arena_ = {whole(arena.corner.x), whole(arena.corner.y), whole(arena.pixels().x),
              whole(arena.pixels().y)};
    quality_ = quality;
    if (quality_.glow) bloom_.begin(renderer_, arena, haze);
    atlas_.clear_if_nearly_full();
    words_.clear();
    for (DrawLayerBatches& layer : layers_) {
        for (TriangleBatch* batch : {&layer.fills, &layer.strokes, &layer.text}) batch->clear();
        layer.hairlines.clear();
    }
}

// A shape on the seam is drawn once for each of its images, and most of each image is off screen.
bool Canvas::is_out_of_sight(DrawLayer layer, Vec2 from, Vec2 to, float width) const {
    // The glow reaches about an eightieth of the way across the arena.
    const float margin = 2 * width + static_cast<float>(std::max(arena_.w, arena_.h)) / 80;
    const ai::Box box = ai::Box::around(from, to, margin);
    return is_clipped_to_arena(layer) && (box.high.x < static_cast<float>(arena_.x) ||
                                          box.high.y < static_cast<float>(arena_.y) ||
                                          box.low.x > static_cast<float>(arena_.x + arena_.w) ||
                                          box.low.y > static_cast<float>(arena_.y + arena_.h));
}

void Canvas::stroke(DrawLayer layer, std::span<const ColouredVertex> points, float width,
                    bool closed, float glow) {
    TriangleBatch& batch = layers_.at(index_of(layer)).strokes;
    if (points.size() < 2 || !is_drawable(points, batch.vertices.size())) return;
    // A thin stroke is a ridge between two clear edges. A wide one has a flat top as well.
    const bool wide = width > 2 * feather;
    const float edge = wide ? (width + feather) / 2 : std::max(width, feather);
    const float opacity = std::min(1.0f, width / feather);
    const int across = wide ? 4 : 3;
    const int first = batch.next_index();
    for (std::size_t i = 0; i < points.size(); ++i) {
        const auto& [at, colour] = points[i];
        const Vec2 side = mitre(points, i, closed);
        batch.vertices.push_back(make_sdl_vertex(at - side * edge, colour, 0));
        if (wide)
            batch.vertices.push_back(make_sdl_vertex(at - side * (edge - feather), colour, 1));
        batch.vertices.push_back(
            make_sdl_vertex(wide ? at + side * (edge - feather) : at, colour, opacity));
        batch.vertices.push_back(make_sdl_vertex(at + side * edge, colour, 0));
    }
    for (std::size_t i = 0; i < points.size() - (closed ? 0 : 1); ++i) {
        const std::size_t next = (i + 1) % points.size();
        if (is_out_of_sight(layer, points[i].at, points[next].at, width)) continue;
        const int here = first + across * static_cast<int>(i);
        const int there = first + across * static_cast<int>(next);
        // The two halves of a quad are not added consecutively. When SDL's software renderer finds
        // two triangles that make a rectangle, it draws the rest of the batch in the wrong blend
        // mode.
        for (int lane = 0; lane + 1 < across; ++lane)
            batch.add_triangle(here + lane, here + lane + 1, there + lane + 1);
        for (int lane = 0; lane + 1 < across; ++lane)
            batch.add_triangle(here + lane, there + lane + 1, there + lane);
        if (quality_.glow && glow > 0)
            bloom_.add_line(points[i].at, points[next].at,
                            mix(points[i].colour, points[next].colour, 0.5f) * glow);
    }
}

void Canvas::hairline(DrawLayer layer, std::span<const ColouredVertex> points, bool closed) {
    std::vector<HairlineSegment>& batch = layers_.at(index_of(layer)).hairlines;
    if (points.size() < 2 || !is_drawable(points, batch.size())) return;
    for (std::size_t i = 0; i < points.size() - (closed ? 0 : 1); ++i) {
        const ColouredVertex& from = points[i];
        const ColouredVertex& to = points[(i + 1) % points.size()];
        if (is_out_of_sight(layer, from.at, to.at, 1)) continue;
        batch.push_back(
            {from.at, to.at, make_sdl_vertex({}, mix(from.colour, to.colour, 0.5f), 1).color});
    }
}

void Canvas::fill(DrawLayer layer, std::span<const ColouredVertex> points, float opacity) {
    TriangleBatch& batch = layers_.at(index_of(layer)).fills;
    if (!is_drawable(points, batch.vertices.size())) return;
    const int first = batch.next_index();
    for (const ColouredVertex& point : points)
        batch.vertices.push_back(make_sdl_vertex(point.at, point.colour, opacity));
    for (int i = first + 2; i < batch.next_index(); ++i) batch.add_triangle(first, i - 1, i);
}

void Canvas::glyph(DrawLayer layer, Vec2 cursor, char32_t character, int height, Colour colour,
                   float opacity) {
    const GlyphAtlas::AtlasTile& tile = atlas_.tile(character, height);
    TriangleBatch& batch = layers_.at(index_of(layer)).text;
    const Vec2 corner = Vec2{std::round(cursor.x), std::round(cursor.y)} + tile.offset;
    const Vec2 source{static_cast<float>(tile.source.x), static_cast<float>(tile.source.y)};
    const Vec2 size{static_cast<float>(tile.source.w), static_cast<float>(tile.source.h)};
    const int first = batch.next_index();
    for (const Vec2 step : {Vec2{}, Vec2{size.x, 0}, size, Vec2{0, size.y}}) {
        batch.vertices.push_back(make_sdl_vertex(corner + step, colour, opacity, source + step));
    }
    batch.add_triangle(first, first + 1, first + 2);
    batch.add_triangle(first, first + 2, first + 3);
}

void Canvas::light(Vec2 centre, float radius, Colour colour) {
    if (quality_.glow) bloom_.add_point_light(centre, radius, colour);
}

void Canvas::submit(std::span<const HairlineSegment> hairlines) {
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_ADD);
    for (const auto& [from, to, colour] : hairlines) {
        SDL_SetRenderDrawColor(renderer_, colour.r, colour.g, colour.b, colour.a);
        SDL_RenderDrawLineF(renderer_, from.x, from.y, to.x, to.y);
    }
}

void Canvas::submit(const TriangleBatch& batch, SDL_BlendMode blend, SDL_Texture* texture) {
    if (batch.indices.empty()) return;
    SDL_SetRenderDrawBlendMode(renderer_, blend);
    SDL_RenderGeometry(renderer_, texture, batch.vertices.data(), batch.next_index(),
                       batch.indices.data(), static_cast<int>(batch.indices.size()));
}

void Canvas::finish() {
    const SDL_Color space = make_sdl_vertex({}, rgb(BloomBuffer::clear_colour), 1).color;
    SDL_SetRenderDrawColor(renderer_, space.r, space.g, space.b, space.a);
    SDL_RenderClear(renderer_);
    if (quality_.glow) bloom_.draw(renderer_, arena_, quality_.haze);
    SDL_Texture* const glyphs = atlas_.texture();
    for (std::size_t i = 0; i < layers_.size(); ++i) {
        DrawLayerBatches& layer = layers_.at(i);
        // Texture coordinates were kept in pixels until now, because the atlas could still grow.
        for (SDL_Vertex& corner : layer.text.vertices)
            corner.tex_coord = {corner.tex_coord.x / atlas_.size().x,
                                corner.tex_coord.y / atlas_.size().y};
        SDL_RenderSetClipRect(renderer_,
                              is_clipped_to_arena(static_cast<DrawLayer>(i)) ? &arena_ : nullptr);
        submit(layer.fills, SDL_BLENDMODE_BLEND, nullptr);
        submit(layer.strokes, SDL_BLENDMODE_ADD, nullptr);
        submit(layer.hairlines);
        submit(layer.text, SDL_BLENDMODE_BLEND, glyphs);
    }
}

}  // namespace toroids
