#include "content/ships/collision_shape.hpp"

#include <numbers>
#include <stdexcept>

namespace toroids {
namespace {

// In world units. This is well above the distance at which Box2D welds two corners together.
constexpr float min_corner_distance = 1;

Vec2 corner(const PolygonOutline& outline, std::size_t i) { return outline[i % outline.size()]; }

// Whether a, b, c turn clockwise, and by enough that Box2D will not find them collinear.
bool is_convex_corner(Vec2 a, Vec2 b, Vec2 c) { return cross(unit(b - a), unit(c - b)) > 0.02f; }

bool is_single_convex_piece(const PolygonOutline& outline) {
    if (outline.size() > ConvexPiece::capacity()) return false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        if (!is_convex_corner(corner(outline, i), corner(outline, i + 1), corner(outline, i + 2)))
            return false;
    }
    return true;
}

}  // namespace

ConvexPiece CollisionShape::piece(OutlineSlice slice) const {
    ConvexPiece corners;
    if (slices.size() > 1) corners.push_back({});
    for (std::size_t i = 0; i < slice.corners; ++i)
        corners.push_back(corner(outline, slice.first + i));
    return corners;
}

std::optional<std::string> outline_error(const PolygonOutline& outline) {
    if (outline.size() < 3) return "an outline needs at least 3 corners";
    Angle swept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = corner(outline, i);
        const Vec2 b = corner(outline, i + 1);
        const float longest = std::max({length(a), length(b), length(b - a), min_corner_distance});
        const float thickness = cross(a, b) / longest;
        if (thickness < min_corner_distance || !std::isfinite(thickness)) {
            return "corners " + std::to_string(i + 1) + " and " +
                   std::to_string((i + 1) % outline.size() + 1) +
                   " make a sliver with [0, 0], or run backwards; list the corners clockwise, "
                   "each in plain view of [0, 0]";
        }
        swept = swept + turn_between(angle_of(a), angle_of(b));
    }
    if (swept > ai::full_turn * 1.5f) return "the outline crosses itself; go round [0, 0] once";
    return std::nullopt;
}

CollisionShape polygon_shape(const PolygonOutline& outline) {
    if (const auto error = outline_error(outline)) throw std::invalid_argument(*error);
    CollisionShape shape{.outline = outline, .area = area_of(outline)};
    for (const Vec2 v : outline) shape.radius = std::max(shape.radius, length(v));
    if (is_single_convex_piece(outline)) {
        shape.slices.push_back({0, static_cast<std::uint8_t>(outline.size())});
        return shape;
    }
    // Cut the outline into pie slices about the origin, each as wide as it can be and stay convex.
    for (std::size_t first = 0; first < outline.size();) {
        std::size_t last = first + 1;
        while (last < outline.size() && last - first + 2 < ConvexPiece::capacity() &&
               is_convex_corner(corner(outline, last - 1), corner(outline, last),
                                corner(outline, last + 1)) &&
               is_convex_corner(corner(outline, last + 1), {}, corner(outline, first))) {
            ++last;
        }
        shape.slices.push_back(
            {static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(last - first + 1)});
        first = last;
    }
    return shape;
}

CollisionShape circle_shape(float radius) {
    return {.radius = radius, .area = std::numbers::pi_v<float> * radius * radius};
}

float area_of(const PolygonOutline& outline) {
    float doubled_area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i)
        doubled_area += cross(outline[i], corner(outline, i + 1));
    return doubled_area / 2;
}

}  // namespace toroids
