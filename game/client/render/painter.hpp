// Draws on one layer of a Canvas, in a viewport's units. A Painter is a small value: copy it to
// change layer.
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "client/render/canvas.hpp"
#include "client/render/keep_clear_zones.hpp"

namespace toroids {

struct StrokeStyle {
    Colour colour;
    float width = 2;
    float glow = 0;
};

enum class TextAlign : std::uint8_t { Left, Centre, Right };

struct TextStyle {
    float height = 18;  ///< the height of a capital
    Colour colour;
    TextAlign align = TextAlign::Left;
    float opacity = 1;
    /// Only the words that near a keep-clear zone fade, and not their whole line.
    bool fades_by_word = false;
};

struct Painter {
    Canvas* canvas = nullptr;
    Viewport viewport;
    DrawLayer layer = DrawLayer::Scene;
    float brightness = 1;
    float fade = 1;  ///< multiplies every opacity
    /// If set, a word fades out as it nears one of these zones, and is never drawn over one.
    const KeepClearZones* keep_clear = nullptr;
    float max_hairline_pixels = 0;  ///< a line up to this wide is drawn as a hairline

    Painter on_layer(DrawLayer other) const {
        Painter painter = *this;
        painter.layer = other;
        return painter;
    }
    Painter faded(float opacity) const {
        Painter painter = *this;
        painter.fade *= opacity;
        return painter;
    }
    Vec2 size() const { return viewport.units; }
    /// Returns 0 for text in a `box` that touches a keep-clear zone, rising to 1 well clear of one.
    float text_opacity(ai::Box box) const;

    void path(std::span<const Vec2> points, const StrokeStyle& stroke, bool closed = false) const;
    void path(std::initializer_list<Vec2> points, const StrokeStyle& stroke,
              bool closed = false) const {
        path(std::span(points.begin(), points.size()), stroke, closed);
    }
    /// Draws a line whose colour changes along its length.
    void gradient(std::span<const ColouredVertex> points, float width, float glow) const;
    /// Draws a line that is dark at the tail and bright at the head.
    void streak(Vec2 tail, Vec2 head, const StrokeStyle& stroke) const;
    void dashes(Vec2 from, Vec2 to, const StrokeStyle& stroke) const;
    void arc(Vec2 centre, float radius, Angle from, Angle sweep, const StrokeStyle& stroke) const;
    void circle(Vec2 centre, float radius, const StrokeStyle& stroke) const {
        arc(centre, radius, {}, ai::full_turn, stroke);
    }

    void fill(std::span<const ColouredVertex> fan, float opacity) const;
    /// Fills a polygon. Every point of `outline` must be visible from `centre`.
    void fill(Vec2 centre, std::span<const Vec2> outline, Colour colour, float opacity) const;
    void box(Vec2 corner, Vec2 size, Colour colour, float opacity) const;
    /// Adds a soft circle of light behind everything else.
    void light(Vec2 centre, float radius, Colour colour) const;

    /// `at` is level with the top of a capital. Text is never drawn too small to read.
    void text(Vec2 at, std::string_view text, const TextStyle& style) const;
    /// Returns the width and capital height that text() would draw.
    Vec2 measure(std::string_view text, float height) const;
    /// Returns `text`, cut short with "..." if it is wider than `width`.
    std::string shorten(std::string_view text, float height, float width) const;

    /// Returns `text`, broken at spaces into lines of at most `width`. A word that is wider, such
    /// as a path, is broken too.
    std::vector<std::string> wrap(std::string_view text, float height, float width) const;
};

}  // namespace toroids
