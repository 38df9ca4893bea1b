#include "render/tells.hpp"

#include "view/palette.hpp"

namespace toroids {
namespace {

constexpr float throw_shown = 300;

void chevron(const Pen& pen, Vec2 at, Vec2 course, float width, const Ink& ink) {
    const Vec2 back = course * (-0.5f * width);
    pen.path({at + back + right_of(course) * width, at, at + back - right_of(course) * width}, ink);
}

// Chevrons that fill the way that something heavy is about to go.
void draw_lane(const Pen& pen, Vec2 from, Vec2 way, float width, float progress, Colour colour) {
    constexpr int count = 5;
    for (int i = 1; i <= count; ++i) {
        const float share = static_cast<float>(i) / count;
        chevron(pen, from + way * share, unit(way), width,
                {colour * (share <= progress + 0.2f ? 0.95f : 0.3f), 3, 1.2f});
    }
}

// Two strands that twist towards the target, and a ring that closes on it.
void draw_beam(const Pen& pen, Vec2 from, const GadgetView& gadget, Colour colour, float time) {
    constexpr int points = 24;
    const Vec2 way =
        unit(gadget.reach) * std::max(0.0f, length(gadget.reach) - 0.8f * gadget.radius);
    for (const float side : {-7.0f, 7.0f}) {
        Polyline strand;
        for (int i = 0; i <= points; ++i) {
            const float share = static_cast<float>(i) / points;
            const float swing = std::sin(share * length(way) / 16 - time * 16) *
                                std::sin(share * ai::half_turn.radians);
            strand.push_back(from + way * share + right_of(unit(way)) * (side * swing));
        }
        pen.path(strand, {colour * (0.4f + 0.6f * gadget.progress), 1.8f, 1.4f});
    }
    pen.arc(from + gadget.reach, gadget.radius + 9, degrees(-90), ai::full_turn * gadget.progress,
            {colour, 2.4f, 1.2f});
}

void draw_gadget(const Pen& pen, Vec2 at, const ShipView& ship, float radius, float time) {
    const GadgetView& gadget = *ship.gadget;
    const Vec2 target = at + gadget.reach;
    switch (gadget.gadget) {
        case Gadget::Ram:
            draw_lane(pen, at + unit(gadget.reach) * radius, gadget.reach, 0.6f * radius,
                      gadget.progress, palette::danger);
            break;
        case Gadget::Launch:
            pen.circle(at, radius * (1.5f - 0.5f * gadget.progress),
                       {ship.colour * gadget.progress, 2.4f, 1.5f});
            break;
        case Gadget::Mine:
        case Gadget::Charge:
            pen.dashes(at, target, {ship.colour * (0.3f + 0.5f * gadget.progress), 2, 1});
            pen.circle(target, gadget.radius + 12 + 26 * (1 - gadget.progress),
                       {ship.colour * gadget.progress, 2, 1});
            break;
        case Gadget::Shove:
            draw_beam(pen, at, gadget, ship.colour, time);
            draw_lane(pen, target + gadget.throws * gadget.radius, gadget.throws * throw_shown,
                      0.6f * gadget.radius, gadget.progress, ship.colour);
            break;
        default: draw_beam(pen, at, gadget, palette::gadget(gadget.gadget), time);
    }
}

}  // namespace

void draw_tells(const Pen& pen, const Camera& camera, const ShipView& ship, const ShipType& type) {
    const Point place = camera.place(ship.motion);
    const float radius = type.hull.shape.radius;
    if (const auto& line = ship.laser) {
        const Colour colour = type.art.shot_colour;
        camera.each_image(place, ai::Box::around({}, *line, radius), [&](Vec2 at) {
            pen.path(
                {at + unit(*line) * radius, at + *line},
                {colour * (0.25f + 0.7f * ship.wind_up), 1.4f + ship.wind_up, 2 * ship.wind_up});
        });
    }
    if (const auto& gadget = ship.gadget) {
        const float margin = 2 * radius + gadget->radius + throw_shown;
        camera.each_image(place, ai::Box::around({}, gadget->reach, margin),
                          [&](Vec2 at) { draw_gadget(pen, at, ship, radius, camera.time); });
    }
}

}  // namespace toroids
