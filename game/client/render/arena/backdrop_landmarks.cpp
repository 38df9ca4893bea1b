#include "client/render/arena/backdrop_landmarks.hpp"

namespace toroids {
namespace {

// Landmarks are far dimmer than anything that can be hit.
constexpr float landmark_brightness = 0.3f;

// Draws a line through `count` + 1 vertices, from `make_vertex(t)` for t from 0 to 1.
template <class MakeVertex>
void draw_curve(const Painter& painter, int count, float width, MakeVertex make_vertex) {
    std::vector<ColouredVertex> vertices;
    vertices.reserve(static_cast<std::size_t>(count) + 1);
    for (int i = 0; i <= count; ++i)
        vertices.push_back(make_vertex(static_cast<float>(i) / static_cast<float>(count)));
    painter.gradient(vertices, width, 0);
}

Vec2 on_ellipse(Vec2 radii, Angle round, Angle tilt) {
    const Vec2 circle = direction(round);
    return rotated({circle.x * radii.x, circle.y * radii.y}, tilt);
}

// The planet is banded, ringed, and lit from the upper left.
void draw_planet(const Painter& painter, Vec2 at, float radius, Colour colour) {
    constexpr Angle tilt = degrees(-17);
    const auto lit = [&](Vec2 offset) {
        const float light = 0.5f + 0.5f * dot(offset / radius, {-0.6f, -0.8f});
        return ColouredVertex{at + offset, colour * (0.12f + light * light)};
    };
    draw_curve(painter, 48, 2.6f,
               [&](float t) { return lit(direction(ai::full_turn * t) * radius); });
    for (const float latitude : {-62.0f, -44.0f, -27.0f, -11.0f, 30.0f, 48.0f}) {
        const Vec2 section = direction(degrees(latitude)) * radius;
        draw_curve(painter, 14, 1.8f, [&](float t) {
            return lit(rotated({0, section.y}, tilt) +
                       on_ellipse({section.x, 0.17f * section.x}, ai::half_turn * t, tilt));
        });
    }
    for (const float ring : {1.42f, 1.52f, 1.72f, 1.9f}) {
        // The ring stops where it passes behind the planet.
        const Angle hidden{std::asin(1 / ring)};
        draw_curve(painter, 44, 1.8f, [&](float t) {
            const Angle round = degrees(-90) + hidden + (ai::full_turn - hidden * 2) * t;
            return ColouredVertex{at + on_ellipse(Vec2{1, 0.2f} * (ring * radius), round, tilt),
                                  colour * (0.2f + 0.45f * std::sin(ai::half_turn.radians * t))};
        });
    }
}

// A shipyard: a trussed wheel, turning slowly.
void draw_wheel(const Painter& painter, Vec2 at, float radius, Colour colour, float time) {
    constexpr int bays = 36;
    const auto point = [&](float share, float turns) {
        const Angle round = ai::full_turn * turns + Angle{time * 0.025f};
        return ColouredVertex{
            at + on_ellipse(Vec2{1.7f, 0.72f} * (radius * share), round, degrees(14)),
            colour * (0.5f + 0.28f * std::sin(round.radians))};
    };
    for (const float share : {1.0f, 0.88f, 0.2f, 0.13f})
        draw_curve(painter, bays, 2, [&](float t) { return point(share, t); });
    draw_curve(painter, 2 * bays, 1.5f,
               [&](float t) { return point(std::lround(t * 2 * bays) % 2 == 0 ? 1 : 0.88f, t); });
    for (int spoke = 0; spoke < 6; ++spoke) {
        const float turns = static_cast<float>(spoke) / 6;
        for (const float side : {-1.0f, 1.0f})
            painter.gradient(
                std::array{point(0.2f, turns + side * 0.022f), point(0.88f, turns + side * 0.005f)},
                1.6f, 0);
    }
    const Vec2 axle = rotated({0, 0.95f * radius}, degrees(14));
    for (const float side : {-1.0f, 1.0f}) painter.streak(at + axle * side, at, {colour * 0.7f, 3});
}

// A galaxy, seen from well off its axis. It has no closed line, which would look like a shield.
void draw_galaxy(const Painter& painter, Vec2 at, float radius, Colour colour, float time) {
    constexpr int strands = 4;  // in each of two arms
    for (int strand = 0; strand < 2 * strands; ++strand) {
        const float lag = 0.055f * static_cast<float>(strand % strands);
        const float start = (strand < strands ? 0 : 0.5f) - lag;
        draw_curve(painter, 44, 2.2f - 4 * lag, [&](float t) {
            const Angle round = ai::full_turn * (start + 1.45f * t) - Angle{time * 0.05f};
            const float out = 2.1f * radius * std::exp(2.6f * (t - 1));
            return ColouredVertex{
                at + on_ellipse({out, 0.46f * out}, round, degrees(-24)),
                colour * ((1.05f - 3 * lag) * std::min(1.0f, 10 * t) * (1 - t * t))};
        });
    }
    painter.light(at, 0.7f * radius, colour);
}

}  // namespace

void draw_landmark(const Painter& painter, const Camera& camera, Point origin,
                   const BackdropDef& backdrop) {
    using BackdropLandmark = BackdropDef::LandmarkKind;
    const Vec2 size = camera.space.size();
    const float radius = 0.2f * std::min(size.x, size.y);
    const Colour colour = backdrop.colour * landmark_brightness;
    const Vec2 share =
        backdrop.landmark == BackdropLandmark::Wheel ? Vec2{0.3f, 0.66f} : Vec2{0.73f, 0.42f};
    const Point centre = camera.space.moved(origin, {size.x * share.x, size.y * share.y});
    camera.for_each_image(centre, 2.1f * radius, [&](Vec2 at) {
        switch (backdrop.landmark) {
            case BackdropLandmark::Planet: draw_planet(painter, at, radius, colour); break;
            case BackdropLandmark::Wheel:
                draw_wheel(painter, at, radius, colour, camera.time);
                break;
            case BackdropLandmark::Galaxy:
                draw_galaxy(painter, at, radius, colour, camera.time);
                break;
            case BackdropLandmark::None: break;
        }
    });
}

}  // namespace toroids
