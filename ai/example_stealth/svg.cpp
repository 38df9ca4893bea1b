#include "svg.hpp"

#include <array>
#include <cstddef>
#include <string>

namespace stealth {
namespace {

std::ostream& operator<<(std::ostream& out, ai::Vec2 v) { return out << v.x << ',' << v.y; }

std::string classes_of(const ai::DebugShape& shape) {
    constexpr std::array kinds{"line", "dashes", "arrow", "circle", "cone",
                               "arc",  "cross",  "tile",  "label"};
    constexpr std::array tones{"normal", "faint", "strong", "alarm"};
    return std::string(kinds.at(static_cast<std::size_t>(shape.kind))) + ' ' +
           tones.at(static_cast<std::size_t>(shape.tone)) + " subject-" +
           std::to_string(shape.subject);
}

// Starts with a move to the arc's first end. It is drawn in halves, so it may be a whole circle.
void write_arc(std::ostream& out, ai::Vec2 centre, ai::Vec2 axis, ai::Angle half_angle) {
    const ai::Vec2 radii{ai::length(axis), ai::length(axis)};
    out << 'M' << centre + ai::rotated(axis, -half_angle);
    for (const ai::Vec2 to : {axis, ai::rotated(axis, half_angle)})
        out << 'A' << radii << " 0 0 1 " << centre + to;
}

void write_outline(std::ostream& out, ai::Vec2 at, const ai::DebugShape& shape) {
    using Kind = ai::DebugShape::Kind;
    const ai::Vec2 span = shape.span;
    switch (shape.kind) {
        case Kind::Line:
        case Kind::Dashes: out << 'M' << at << 'l' << span; break;
        case Kind::Arrow:
            out << 'M' << at << 'l' << span;
            for (const float side : {-4.0f, 4.0f})
                out << 'M' << at + span << 'l' << ai::along(ai::unit(span), {-8, side});
            break;
        case Kind::Circle: write_arc(out, at, span, ai::half_turn); break;
        case Kind::Arc: write_arc(out, at, span, shape.half_angle); break;
        case Kind::Cone:
            write_arc(out, at, span, shape.half_angle);
            out << 'L' << at << 'Z';
            break;
        case Kind::Cross:
            for (const ai::Vec2 arm : {ai::Vec2{span.x, span.x}, ai::Vec2{span.x, -span.x}})
                out << 'M' << at - arm << 'L' << at + arm;
            break;
        case Kind::Tile:
            out << 'M' << at - span / 2 << 'h' << span.x << 'v' << span.y << 'h' << -span.x << 'Z';
            break;
        case Kind::Label: break;
    }
}

}  // namespace

void write_shape(std::ostream& out, const ai::Space& space, const ai::DebugShape& shape) {
    const ai::Vec2 at = space.coordinates(shape.at);
    if (shape.kind == ai::DebugShape::Kind::Label) {
        // The text goes above the thing that it labels.
        write_text(out, at - ai::Vec2{0, shape.span.x}, classes_of(shape), shape.text);
        return;
    }
    out << "<path class='" << classes_of(shape) << "' d='";
    write_outline(out, at, shape);
    out << "'/>\n";
}

void write_text(std::ostream& out, ai::Vec2 at, std::string_view classes, std::string_view text) {
    out << "<text class='" << classes << "' x='" << at.x << "' y='" << at.y << "' dy='0.35em'>";
    for (const char c : text) {
        if (c == '<' || c == '>' || c == '&') {
            out << "&#" << int{c} << ';';
        } else {
            out << c;
        }
    }
    out << "</text>\n";
}

}  // namespace stealth
