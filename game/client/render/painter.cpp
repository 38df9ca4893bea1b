#include "client/render/painter.hpp"

namespace toroids {
namespace {

// Capital heights, in pixels.
constexpr float min_text_pixels = 7;
constexpr float max_atlas_text_pixels = 80;
// Text at least this tall, in viewport units, is a headline, and is drawn as glowing strokes.
constexpr float headline_height = 40;

float pixel_height(const Viewport& viewport, float height) {
    return std::max(min_text_pixels, std::round(height * viewport.scale));
}

// Returns as many whole characters from the start of `text` as fit in `width`.
std::string_view longest_prefix(const Painter& painter, std::string_view text, float height,
                                float width) {
    if (painter.measure(text, height).x <= width) return text;
    const auto prefix = [&](std::size_t end) {
        while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80U) --end;
        return text.substr(0, end);
    };
    std::size_t fitting = 0;
    for (std::size_t too_long = text.size(); too_long - fitting > 1;) {
        const std::size_t middle = (fitting + too_long) / 2;
        (painter.measure(prefix(middle), height).x <= width ? fitting : too_long) = middle;
    }
    return prefix(fitting);
}

using VertexList = SmallVector<ColouredVertex, 64>;

VertexList to_pixels(const Viewport& viewport, std::span<const ColouredVertex> points,
                     float brightness) {
    VertexList vertices(points.begin(), points.end());
    for (ColouredVertex& vertex : vertices)
        vertex = {viewport.to_pixels(vertex.at), vertex.colour * brightness};
    return vertices;
}

// `vertices` are in pixels.
void add_line_strip(const Painter& painter, const VertexList& vertices, float width, bool closed,
                    float glow) {
    const float pixels = width * painter.viewport.scale;
    if (pixels > 0 && pixels <= painter.max_hairline_pixels) {
        painter.canvas->hairline(painter.layer, vertices, closed);
    } else {
        painter.canvas->stroke(painter.layer, vertices, pixels, closed, glow);
    }
}

void stroke_glyph(const Painter& painter, const Glyph& glyph, Vec2 corner, float height,
                  Colour colour) {
    const float width = 1 + height / 22;
    for (const Polyline& stroke : glyph.strokes) {
        std::vector<ColouredVertex> vertices;
        for (const Vec2 point : stroke) vertices.push_back({corner + point * height, colour});
        const bool closed = stroke.size() > 2 && stroke.front() == stroke.back();
        if (closed) vertices.pop_back();
        painter.canvas->stroke(painter.layer, vertices, width, closed,
                               height / painter.viewport.scale / 45);
    }
}

// `corner` is in pixels. Returns the word's advance, in pixels.
float draw_word(const Painter& painter, Vec2 corner, std::string_view word,
                const TextStyle& style) {
    const float height = pixel_height(painter.viewport, style.height);
    const Font& font = painter.canvas->font();
    const std::u32string characters = decode_utf8(word);
    float width = 0;
    for (const char32_t character : characters) width += pixel_advance(font[character], height);
    const ai::Box box{corner, corner + Vec2{width - Font::tracking * height, 1.3f * height}};
    const float opacity = style.opacity * painter.fade *
                          (painter.keep_clear != nullptr && style.fades_by_word
                               ? painter.keep_clear->text_opacity(box)
                               : 1);
    if (word.empty() || opacity <= 0) return width;

    painter.canvas->add_word({std::string(word), box, painter.layer});
    const Colour colour = style.colour * painter.brightness;
    for (const char32_t character : characters) {
        const Glyph& glyph = font[character];
        if (style.height >= headline_height || height > max_atlas_text_pixels) {
            stroke_glyph(painter, glyph, corner, height, colour * opacity);
        } else if (!glyph.strokes.empty()) {
            painter.canvas->glyph(painter.layer, corner, character, static_cast<int>(height),
                                  colour, opacity);
        }
        corner.x += pixel_advance(glyph, height);
    }
    return width;
}

}  // namespace

void Painter::path(std::span<const Vec2> points, const StrokeStyle& stroke, bool closed) const {
    VertexList vertices;
    for (const Vec2 at : points)
        vertices.push_back({viewport.to_pixels(at), stroke.colour * (brightness * fade)});
    add_line_strip(*this, vertices, stroke.width, closed, stroke.glow);
}

void Painter::gradient(std::span<const ColouredVertex> points, float width, float glow) const {
    add_line_strip(*this, to_pixels(viewport, points, brightness * fade), width, false, glow);
}

void Painter::streak(Vec2 tail, Vec2 head, const StrokeStyle& stroke) const {
    const std::array vertices{
        ColouredVertex{viewport.to_pixels(tail), stroke.colour * 0},
        ColouredVertex{viewport.to_pixels(head), stroke.colour * (brightness * fade)}};
    canvas->stroke(layer, vertices, stroke.width * viewport.scale, false, stroke.glow);
}

void Painter::dashes(Vec2 from, Vec2 to, const StrokeStyle& stroke) const {
    const float total = length(to - from);
    const float period = 15 / viewport.scale;
    constexpr int max_dashes = 2000;
    for (int i = 0; i < max_dashes && static_cast<float>(i) * period < total; ++i) {
        const float start = static_cast<float>(i) * period;
        path({lerp(from, to, start / total),
              lerp(from, to, std::min(1.0f, (start + 0.55f * period) / total))},
             stroke);
    }
}

void Painter::arc(Vec2 centre, float radius, Angle from, Angle sweep,
                  const StrokeStyle& stroke) const {
    // Use enough sides that none strays more than half a pixel from the curve.
    const float sides_all_round =
        std::max(8.0f, 3.4f * std::sqrt(std::max(0.0f, radius * viewport.scale)));
    const bool closed = abs(sweep) >= ai::full_turn;
    if (closed) sweep = ai::full_turn;
    const int sides =
        std::max(1, static_cast<int>(std::ceil(sides_all_round * (abs(sweep) / ai::full_turn))));
    SmallVector<Vec2, 64> points;
    for (int i = 0; i < sides + (closed ? 0 : 1); ++i) {
        points.push_back(
            centre +
            direction(from + sweep * (static_cast<float>(i) / static_cast<float>(sides))) * radius);
    }
    path(points, stroke, closed);
}

void Painter::fill(std::span<const ColouredVertex> fan, float opacity) const {
    canvas->fill(layer, to_pixels(viewport, fan, brightness), opacity * fade);
}

void Painter::fill(Vec2 centre, std::span<const Vec2> outline, Colour colour, float opacity) const {
    VertexList fan{ColouredVertex{centre, colour}};
    for (const Vec2 corner : outline) fan.push_back({corner, colour});
    fan.push_back({outline.front(), colour});
    fill(fan, opacity);
}

void Painter::box(Vec2 corner, Vec2 size, Colour colour, float opacity) const {
    fill(
        std::array{ColouredVertex{corner, colour}, ColouredVertex{corner + Vec2{size.x, 0}, colour},
                   ColouredVertex{corner + size, colour},
                   ColouredVertex{corner + Vec2{0, size.y}, colour}},
        opacity);
}

void Painter::light(Vec2 centre, float radius, Colour colour) const {
    canvas->light(viewport.to_pixels(centre), radius * viewport.scale, colour * brightness);
}

float Painter::text_opacity(ai::Box box) const {
    return keep_clear != nullptr ? keep_clear->text_opacity(
                                       {viewport.to_pixels(box.low), viewport.to_pixels(box.high)})
                                 : 1;
}

void Painter::text(Vec2 at, std::string_view text, const TextStyle& style) const {
    const float height = pixel_height(viewport, style.height);
    const float lead =
        style.align == TextAlign::Left
            ? 0
            : measure(text, style.height).x / (style.align == TextAlign::Centre ? 2.0f : 1.0f);
    Vec2 corner = viewport.to_pixels(at - Vec2{lead, 0});
    corner.x = std::round(corner.x);
    TextStyle word_style = style;
    if (keep_clear != nullptr && !style.fades_by_word) {
        const Vec2 size{measure(text, style.height).x * viewport.scale, 1.3f * height};
        word_style.opacity *= keep_clear->text_opacity({corner, corner + size});
    }
    const float space = pixel_advance(canvas->font()[U' '], height);
    while (!text.empty()) {
        const std::size_t end = std::min(text.find(' '), text.size());
        corner.x += draw_word(*this, corner, text.substr(0, end), word_style) + space;
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

Vec2 Painter::measure(std::string_view text, float height) const {
    const float pixels = pixel_height(viewport, height);
    float width = 0;
    for (const char32_t character : decode_utf8(text))
        width += pixel_advance(canvas->font()[character], pixels);
    return Vec2{std::max(0.0f, width - Font::tracking * pixels), pixels} / viewport.scale;
}

std::string Painter::shorten(std::string_view text, float height, float width) const {
    if (measure(text, height).x <= width) return std::string(text);
    const float available_width = width - measure(" ...", height).x;
    return std::string(longest_prefix(*this, text, height, available_width)) + "...";
}

std::vector<std::string> Painter::wrap(std::string_view text, float height, float width) const {
    std::vector<std::string> lines;
    while (!text.empty()) {
        std::size_t end = longest_prefix(*this, text, height, width).size();
        if (end == 0) break;
        if (const std::size_t space = text.rfind(' ', end);
            end < text.size() && space != std::string_view::npos && space > 0)
            end = space;
        lines.emplace_back(text.substr(0, end));
        text.remove_prefix(end);
        if (text.starts_with(' ')) text.remove_prefix(1);
    }
    return lines;
}

}  // namespace toroids
