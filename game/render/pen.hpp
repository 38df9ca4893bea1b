// Draws on one sheet of a Canvas, in a viewport's units. A small value: copy it to change sheet.
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>

#include "render/canvas.hpp"

namespace toroids {

struct Ink {
    Colour colour;
    float width = 2;
    float glow = 0;
};

enum class Align : std::uint8_t { Left, Centre, Right };

struct Type {
    float height = 18;  ///< of a capital
    Colour colour;
    Align align = Align::Left;
    float opacity = 1;
};

struct Pen {
    Canvas* canvas = nullptr;
    Viewport viewport;
    Sheet sheet = Sheet::Scene;
    float brightness = 1;

    Pen on(Sheet other) const { return {canvas, viewport, other, brightness}; }
    Vec2 size() const { return viewport.units; }

    void path(std::span<const Vec2> points, const Ink& ink, bool closed = false) const;
    void path(std::initializer_list<Vec2> points, const Ink& ink, bool closed = false) const {
        path(std::span(points.begin(), points.size()), ink, closed);
    }
    /// A line whose colour changes along it.
    void gradient(std::span<const Dab> points, float width, float glow) const;
    /// Dark at the tail and bright at the head.
    void streak(Vec2 tail, Vec2 head, const Ink& ink) const;
    void dashes(Vec2 from, Vec2 to, const Ink& ink) const;
    void arc(Vec2 centre, float radius, Angle from, Angle sweep, const Ink& ink) const;
    void circle(Vec2 centre, float radius, const Ink& ink) const {
        arc(centre, radius, {}, ai::full_turn, ink);
    }

    void fill(std::span<const Dab> fan, float opacity) const;
    /// An outline that is in plain view of `centre`.
    void fill(Vec2 centre, std::span<const Vec2> outline, Colour colour, float opacity) const;
    void box(Vec2 corner, Vec2 size, Colour colour, float opacity) const;
    /// A soft pool of light behind everything.
    void light(Vec2 centre, float radius, Colour colour) const;

    /// `at` is level with the top of a capital. Text is never drawn too small to read.
    void text(Vec2 at, std::string_view text, const Type& type) const;
    /// The width and capital height that text() would give it.
    Vec2 measure(std::string_view text, float height) const;
    /// `text`, cut short with "..." if it is wider than `width`.
    std::string shorten(std::string_view text, float height, float width) const;

    /// `text`, broken at spaces into lines of at most `width`.
    std::vector<std::string> wrap(std::string_view text, float height, float width) const;
};

}  // namespace toroids
