#include "render/overlay.hpp"

#include <sstream>

#include "view/overlays.hpp"
#include "view/palette.hpp"

namespace toroids {
namespace {

using Kind = ai::DebugShape::Kind;

// At 1280 by 720 the smaller is nine pixels: one for each row of the font's grid.
constexpr float small_text = 13.5f;
constexpr float heading_text = 18;

Colour colour_of(const ai::DebugShape& shape) {
    const Colour colour = overlay_layers.at(index_of(shape.layer)).colour;
    return shape.tone == ai::Tone::Alarm ? mix(colour, rgb(0xff8a3c), 0.8f) : colour;
}

// `size` is one unit of the page, in the arena's units: overlays keep their weight in any arena.
void draw_shape(const Pen& pen, const ai::DebugShape& shape, Vec2 at, float size) {
    constexpr std::array strengths{0.6f, 0.33f, 0.9f, 0.6f};  // by Tone
    const Ink ink{colour_of(shape) * strengths.at(index_of(shape.tone)),
                  (shape.tone == ai::Tone::Strong ? 2.1f : 1.7f) * size};
    const Vec2 end = at + shape.span;
    const float reach = length(shape.span);
    switch (shape.kind) {
        case Kind::Line: pen.path({at, end}, ink); break;
        case Kind::Dashes: pen.dashes(at, end, ink); break;
        case Kind::Circle:
            pen.circle(at, reach, {ink.colour * (reach > 150 ? 0.55f : 1), ink.width});
            break;
        case Kind::Arrow: {
            const Vec2 back = unit(shape.span) * -std::min(12 * size, reach / 2);
            pen.path({at, end}, ink);
            pen.path({end + rotated(back, degrees(26)), end, end + rotated(back, degrees(-26))},
                     ink);
            break;
        }
        case Kind::Cross:
            for (const Vec2 arm : {Vec2{reach, reach}, Vec2{reach, -reach}})
                pen.path({at - arm, at + arm}, ink);
            break;
        case Kind::Cone: {
            // Its sides fade away from the eye, so that several cones at once stay readable.
            for (const Angle side : {shape.half_angle, -shape.half_angle}) {
                if (shape.half_angle >= ai::half_turn) break;
                pen.gradient(std::array{Dab{at, ink.colour * 0.7f},
                                        Dab{at + rotated(shape.span, side), ink.colour * 0.2f}},
                             ink.width, 0);
            }
            pen.arc(at, reach, angle_of(shape.span) - shape.half_angle, shape.half_angle * 2,
                    {ink.colour * 0.25f, ink.width});
            break;
        }
        case Kind::Arc:
            pen.arc(at, reach, angle_of(shape.span) - shape.half_angle, shape.half_angle * 2,
                    {ink.colour, 1.6f * ink.width});
            break;
        case Kind::Tile:
            pen.box(at - shape.span * 0.45f, shape.span * 0.9f, ink.colour, 0.3f);
            break;
        case Kind::Label: break;
    }
}

float overlap(const ai::Box& a, const ai::Box& b) {
    return std::max(0.0f, std::min(a.high.x, b.high.x) - std::max(a.low.x, b.low.x)) *
           std::max(0.0f, std::min(a.high.y, b.high.y) - std::max(a.low.y, b.low.y));
}

class Labeller {
public:
    Labeller(const Pen& pen, float size) : pen_(pen.on(Sheet::Labels)), size_(size) {}

    void keep_clear(ai::Box box) { taken_.push_back(box); }

    void draw(const ai::DebugShape& label, Vec2 anchor) {
        std::vector<std::string> lines;
        std::istringstream stream(label.text);
        for (std::string line; std::getline(stream, line);) lines.push_back(line);
        const float heading = (label.span.x > 0 ? heading_text : small_text) * size_;
        const auto height_of = [&](std::size_t line) {
            return line == 0 ? heading : small_text * size_;
        };
        const Vec2 pad = Vec2{7, 6} * size_;
        constexpr float leading = 1.65f;

        Vec2 extent;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const Vec2 line = pen_.measure(lines[i], height_of(i));
            extent = {std::max(extent.x, line.x),
                      extent.y + line.y * (i + 1 < lines.size() ? leading : 1.15f)};
        }
        const ai::Box box = find_room(anchor, label.span.x, extent + pad * 2);
        taken_.push_back(box);

        const Colour colour = colour_of(label);
        pen_.box(box.low, box.high - box.low, palette::panel, 0.72f);
        const Vec2 nearest{std::clamp(anchor.x, box.low.x, box.high.x),
                           std::clamp(anchor.y, box.low.y, box.high.y)};
        if (length(nearest - anchor) > label.span.x) {
            pen_.path({anchor + unit(nearest - anchor) * label.span.x, nearest},
                      {colour * 0.75f, 1.8f * size_});
        }
        Vec2 at = box.low + pad;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            pen_.text(at, lines[i],
                      {height_of(i), i == 0 ? colour * (label.tone == ai::Tone::Faint ? 0.7f : 1)
                                            : rgb(0xa8b6dc)});
            at.y += pen_.measure("", height_of(i)).y * leading;
        }
    }

private:
    // The first free place in a fixed order, so that a label stays put while nothing is in its way.
    ai::Box find_room(Vec2 anchor, float radius, Vec2 extent) const {
        constexpr std::array<Vec2, 8> sides{
            {{1, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, 0}, {-1, 0}, {0, -1}, {0, 1}}};
        const float inset = 6 * size_;
        const Vec2 last = pen_.viewport.units - extent - Vec2{inset, inset};
        ai::Box best;
        float least = std::numeric_limits<float>::max();
        for (const float gap :
             {1.8f * radius + 4 * size_, radius + 75 * size_, radius + 140 * size_}) {
            for (const Vec2 side : sides) {
                const Vec2 wanted = anchor + unit(side) * gap +
                                    Vec2{(side.x - 1) * extent.x, (side.y - 1) * extent.y} / 2;
                const Vec2 low{std::max(inset, std::min(wanted.x, last.x)),
                               std::max(inset, std::min(wanted.y, last.y))};
                const ai::Box box{low, low + extent};
                float covered = 0;
                for (const ai::Box& other : taken_) covered += overlap(box, other);
                if (covered == 0) return box;
                if (covered < least) {
                    least = covered;
                    best = box;
                }
            }
        }
        return best;
    }

    Pen pen_;
    float size_;
    std::vector<ai::Box> taken_;
};

}  // namespace

void draw_overlay(const Pen& pen, const Camera& camera, const Frame& frame, ai::Box reserved) {
    constexpr std::size_t most_labels = 60;  // more cannot be read, and placing them is quadratic
    const float size = Viewport::fit(page_size, pen.canvas->pixels()).scale / pen.viewport.scale;
    std::vector<const ai::DebugShape*> labels;
    for (const ai::DebugShape& shape : frame.overlay) {
        if (shape.kind == Kind::Label) labels.push_back(&shape);
        const bool is_line =
            shape.kind == Kind::Line || shape.kind == Kind::Dashes || shape.kind == Kind::Arrow;
        const ai::Box extent = is_line ? ai::Box::around({}, shape.span, 12 * size)
                                       : ai::Box::around({}, {}, length(shape.span));
        camera.each_image(shape.at, extent, [&](Vec2 at) { draw_shape(pen, shape, at, size); });
    }

    const auto on_screen = [&](Point at) {
        return camera.torus.coordinates(camera.torus.moved(at, camera.shake));
    };
    Labeller labeller(pen, size);
    labeller.keep_clear(reserved);
    labeller.keep_clear({{}, {pen.viewport.units.x, 96 * size}});  // the HUD
    for (const ShipView& ship : frame.ships)
        labeller.keep_clear(
            ai::Box::around(on_screen(ship.motion.at), on_screen(ship.motion.at), 42));
    std::ranges::stable_sort(labels, {}, &ai::DebugShape::layer);
    labels.resize(std::min(labels.size(), most_labels));
    for (const ai::DebugShape* label : labels) labeller.draw(*label, on_screen(label->at));
}

}  // namespace toroids
