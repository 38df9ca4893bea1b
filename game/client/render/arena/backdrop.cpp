#include "client/render/arena/backdrop.hpp"

#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float ripple_seconds = 0.9f;
constexpr std::size_t max_ripples = 6;
constexpr float cells_on_long_side = 24;
constexpr int points_per_cell = 3;

// How many times the backdrop's pattern repeats across the arena: a power of two, chosen so that a
// zoomed-in view still shows some of the pattern.
float pattern_repeats(const Painter& painter, Vec2 arena) {
    return std::exp2(std::floor(std::log2(std::max(1.0f, arena.x / painter.size().x))));
}

void draw_stars(const Painter& painter, const Camera& camera, Point origin) {
    constexpr int count = 170;
    Random random{2};
    const Vec2 size = camera.space.size();
    const Space sky(size / pattern_repeats(painter, size), Wrap::Both);
    const Point corner = sky.point(camera.to_screen(origin));
    for (int i = 0; i < count; ++i) {
        const Point at = sky.moved(
            corner, Vec2{random.between(0, sky.size().x), random.between(0, sky.size().y)});
        const float magnitude = random.between(0, 1) * random.between(0, 1);
        const float twinkle =
            0.8f + 0.2f * std::sin(camera.time * random.between(0.5f, 3) + static_cast<float>(i));
        const Colour colour = mix(rgb(0xa0b8ff), rgb(0xffe0c8), random.between(0, 1));
        const float side = (magnitude > 0.55f ? 2.0f : 1.0f) *
                           std::max(1.0f, std::round(painter.canvas->pixels().y / 900)) /
                           painter.viewport.scale;
        sky.for_each_image(sky.coordinates(at), {{}, painter.size()}, [&](Vec2 star) {
            painter.box(star, {side, side}, colour, (0.25f + 0.6f * magnitude) * twinkle);
        });
    }
}

}  // namespace

void BackdropRenderer::tick(const Frame& frame) {
    for (Ripple& ripple : ripples_) ripple.age += tick_seconds;
    std::erase_if(ripples_, [](const Ripple& ripple) { return ripple.age >= ripple_seconds; });
    for (const VisualEffect& effect : frame.effects) {
        float reach = 0;
        if (effect.kind == VisualEffect::Kind::Shatter) reach = 110 + 2.6f * effect.size;
        if (effect.kind == VisualEffect::Kind::Explosion) reach = 14 * effect.size;
        if (effect.kind == VisualEffect::Kind::Blast) reach = 2 * effect.size;
        if (effect.kind == VisualEffect::Kind::Cataclysm) reach = 900;
        if (reach == 0) continue;
        if (ripples_.size() == max_ripples) ripples_.erase(ripples_.begin());
        ripples_.push_back({effect.at, reach, effect.colour});
    }
}

ColouredVertex BackdropRenderer::rippled_vertex(const Camera& camera, Vec2 at,
                                                Colour colour) const {
    const Point point = camera.space.point(at - camera.pan);
    ColouredVertex vertex{at, colour};
    for (const Ripple& ripple : ripples_) {
        const Vec2 offset = camera.space.displacement(ripple.at, point);
        const float left = 1 - std::max(0.0f, ripple.age - camera.lag) / ripple_seconds;
        const float from_crest =
            (length(offset) - ripple.reach * (1 - left * left)) / (40 + ripple.reach / 10);
        if (std::abs(from_crest) >= 1) continue;
        const float height = (1 - from_crest * from_crest) * (1 - from_crest * from_crest) * left;
        vertex.at += unit(offset) * (height * ripple.reach / 17);
        vertex.colour = vertex.colour + ripple.colour * (0.45f * height);
    }
    return vertex;
}

void BackdropRenderer::draw_grid(const Painter& painter, const Camera& camera, Point origin,
                                 Colour colour, bool ripples) const {
    const Vec2 size = camera.space.size();
    const float wanted =
        std::max(size.x, size.y) / cells_on_long_side / pattern_repeats(painter, size);
    const Vec2 shown = painter.size();
    const Vec2 start = camera.space.coordinates(camera.space.moved(origin, camera.pan));

    for (const auto [across, down] :
         {std::array{Vec2{1, 0}, Vec2{0, 1}}, std::array{Vec2{0, 1}, Vec2{1, 0}}}) {
        // A whole number of cells on each side, so that the grid meets itself at the seam.
        const float cells = std::max(1.0f, std::round(dot(size, across) / wanted));
        const float spacing = dot(size, across) / cells;
        const int steps = ripples && !ripples_.empty()
                              ? points_per_cell * static_cast<int>(dot(shown, down) / wanted + 3)
                              : 1;
        for (int line = -1; line <= static_cast<int>(std::ceil(dot(shown, across) / spacing));
             ++line) {
            const Vec2 from = across * (std::fmod(dot(start, across), spacing) +
                                        static_cast<float>(line) * spacing) -
                              down * wanted;
            const Vec2 to = from + down * (dot(shown, down) + 2 * wanted);
            // A run of the line that no ripple touches needs only its two end vertices.
            std::vector<ColouredVertex> vertices{{from, colour}};
            for (int i = 1; i <= steps; ++i) {
                const Vec2 at = lerp(from, to, static_cast<float>(i) / static_cast<float>(steps));
                const ColouredVertex vertex =
                    steps > 1 ? rippled_vertex(camera, at, colour) : ColouredVertex{at, colour};
                const bool flat = vertex.colour == colour && vertices.size() > 1 &&
                                  vertices.back().colour == colour &&
                                  vertices[vertices.size() - 2].colour == colour;
                if (flat) vertices.pop_back();
                vertices.push_back(vertex);
            }
            painter.gradient(vertices, wanted / 42, 0);
        }
    }
}

void BackdropRenderer::draw(const Painter& painter, const Camera& camera, Point origin, Colour grid,
                            const RenderQuality& quality) const {
    draw_stars(painter, camera, origin);
    if (quality.grid) draw_grid(painter, camera, origin, grid * 0.2f, quality.ripples);
}

}  // namespace toroids
