#include "client/render/hud/field_labels.hpp"

#include "view/palette.hpp"

namespace toroids {
namespace {

// These lengths are in UI units.
constexpr float speaker_height = 13.5f;
constexpr float min_leader_length = 20;
constexpr float label_screen_inset = 6;

Vec2 padding_of(const FieldLabel& label) {
    return label.speaker.empty() ? Vec2{7, 5} : Vec2{11, 8};
}

float speaker_width(const Painter& ui, const FieldLabel& label) {
    return label.speaker.empty() ? 0 : ui.measure(label.speaker, speaker_height).x + speaker_height;
}

void draw_field_label(const Painter& ui, const FieldLabel& label, ai::Box box) {
    const Vec2 size = box.high - box.low;
    const Vec2 at = box.low + padding_of(label);
    ui.box(box.low, size, palette::panel, 0.62f);
    if (label.speaker.empty()) {
        ui.text(at, label.text, {label.height, label.colour});
        return;
    }
    ui.box(box.low, {3, size.y}, label.colour, 1);
    const float drop = ui.measure("", label.height).y - ui.measure("", speaker_height).y;
    ui.text(at + Vec2{0, drop}, label.speaker, {speaker_height, label.colour});
    ui.text(at + Vec2{speaker_width(ui, label), 0}, label.text, {label.height, palette::text});
}

// Draws a line from the edge of the labelled thing to its label.
void draw_leader_line(const Painter& ui, Vec2 anchor, float radius, ai::Box box, Colour colour) {
    const Vec2 nearest{std::clamp(anchor.x, box.low.x, box.high.x),
                       std::clamp(anchor.y, box.low.y, box.high.y)};
    const Vec2 out = unit(nearest - anchor);
    // A label that is close to a ship needs only a short tick.
    const float from = length(nearest - anchor) - radius < min_leader_length ? radius - 3 : radius;
    ui.path({anchor + out * std::max(0.0f, from), nearest}, {colour * 0.55f, 1.7f});
}

}  // namespace

void draw_field_labels(const Painter& ui, const Viewport& arena, std::span<const FieldLabel> labels,
                       std::span<const ai::Box> occupied, const KeepClearZones& zones,
                       LabelPlacer& placer, float time) {
    const Viewport& view = ui.viewport;
    LabelSpace space{ai::Box::around(arena.corner, arena.corner + arena.pixels(),
                                     -label_screen_inset * view.scale),
                     &zones,
                     {},
                     view.scale};
    for (const ai::Box& box : occupied) {
        if (box.high.x > box.low.x)
            space.occupied.push_back({view.to_pixels(box.low), view.to_pixels(box.high)});
    }
    std::vector<LabelRequest> requests;
    requests.reserve(labels.size());
    for (const FieldLabel& label : labels) {
        const Vec2 words = ui.measure(label.text, label.height);
        const Vec2 size =
            Vec2{speaker_width(ui, label) + words.x, 1.2f * words.y} + padding_of(label) * 2;
        requests.push_back({label.key, arena.to_pixels(label.anchor), label.radius * arena.scale,
                            size * view.scale, label.busy_side});
    }

    const auto boxes = placer.place(requests, std::move(space), time);
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const std::optional<ai::Box>& pixels = boxes[i];
        if (!pixels) continue;
        const ai::Box box{view.to_units(pixels->low), view.to_units(pixels->high)};
        // A label fades as a whole, so that a caption's speaker and its words go together.
        const Vec2 padding = padding_of(labels[i]);
        const Painter faded =
            ui.faded(labels[i].opacity * ui.text_opacity({box.low + padding, box.high - padding}));
        draw_field_label(faded, labels[i], box);
        draw_leader_line(faded, view.to_units(requests[i].anchor), requests[i].radius / view.scale,
                         box, labels[i].colour);
    }
}

}  // namespace toroids
