// Draws the editor's map: the arena, dimmer copies of it where it wraps, and what goes over them.
#include <fmt/format.h>

#include "client/editor_ui/editor_panels.hpp"
#include "client/editor_ui/item_drawing.hpp"

namespace toroids::editor {
namespace {

constexpr float copy_brightness = 0.4f;

bool overlap(const ai::Box& a, const ai::Box& b) {
    return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

// Returns a box that holds all that draw_item() draws.
ai::Box extent_of(const MapItem& item, float margin) {
    Polyline points = item.outline;
    points.push_back(item.at() + item.velocity);
    for (const ShipOutline& ship : item.ships) points.push_back(item.at() + ship.offset);
    return bounds_of(points, 2 * item.radius + margin);
}

// The same for draw_item_links(). A line between places that are far apart may cross the seam.
ai::Box links_extent(const MapItem& item, const ArenaPlane& plane, float margin) {
    Polyline points = item.outline;
    for (const auto* links : {&item.route, &item.markers}) {
        for (const ItemPlace& place : *links) points.push_back(place.at);
    }
    const auto [low, high] = bounds_of(points, margin);
    const Vec2 half = plane.size() / 2;
    const Vec2 beyond{high.x - low.x > half.x ? half.x : 0, high.y - low.y > half.y ? half.y : 0};
    return {low - beyond, high + beyond};
}

class MapView {
public:
    explicit MapView(const EditorPanel& panel)
        : state_(panel.state),
          level_(panel.level()),
          plane_(level_.plane()),
          pointer_(panel.ui.pointer),
          painter_{state_.camera} {}

    void draw() {
        // However thin the arena is, only its nearest copies are drawn.
        const ai::Box visible = state_.camera.visible();
        const ai::Box near{plane_.size() * -3, plane_.size() * 3};
        plane_.space.for_each_image(
            {}, {near.clamped(visible.low - plane_.size()), near.clamped(visible.high)},
            [&](Vec2 corner) { draw_arena_copy(corner); });
        draw_border();
        draw_selection();
        draw_labels();
        draw_deaths();
        draw_findings();
        if (pointer_) draw_pointer(*pointer_);
    }

private:
    // Calls `draw` with a painter for each image of `extent` that overlaps `area`.
    void for_each_image(ai::Box extent, ai::Box area, float brightness,
                        const std::function<void(const MapPainter&)>& draw) const {
        const ai::Box near{plane_.size() * -4, plane_.size() * 4};
        plane_.space.for_each_image(
            {}, {near.clamped(area.low - extent.high), near.clamped(area.high - extent.low)},
            [&](Vec2 shift) { draw({state_.camera, shift, brightness}); });
    }

    void for_each_visible_image(ai::Box extent,
                                const std::function<void(const MapPainter&)>& draw) const {
        for_each_image(extent, state_.camera.visible(), 1, draw);
    }

    void draw_arena_copy(Vec2 corner) const {
        const ai::Box visible = state_.camera.visible();
        const ai::Box area{visible.clamped(corner), visible.clamped(corner + plane_.size())};
        const float brightness = corner == Vec2{} ? 1 : copy_brightness;
        // Beyond an edge that does not wrap there is no copy, so a stray item shows there.
        const Vec2 overhang{plane_.space.x().wraps() ? 0 : plane_.size().x,
                            plane_.space.y().wraps() ? 0 : plane_.size().y};
        const ai::Box clip{visible.clamped(area.low - overhang),
                           visible.clamped(area.high + overhang)};
        ImGui::PushClipRect(to_imgui(painter_.pixel(clip.low)), to_imgui(painter_.pixel(clip.high)),
                            true);
        if (corner == Vec2{}) draw_grid(area);
        for (const ai::Box& box : state_.findings.unreachable) {
            if (state_.shows_unreachable)
                MapPainter{state_.camera, corner, brightness}.box(box, palette::danger, 0.16f);
        }
        for (const MapItem& item : level_.items()) {
            if (!item.route.empty() || !item.markers.empty())
                for_each_image(links_extent(item, plane_, painter_.units(1)), clip, brightness,
                               [&](const MapPainter& painter) {
                                   draw_item_links(painter, item, plane_,
                                                   level_.is_selected(item.path));
                               });
            if (!item.body.empty())
                for_each_image(
                    extent_of(item, painter_.units(1)), clip, brightness,
                    [&](const MapPainter& painter) { draw_item(painter, item, level_.assets()); });
        }
        ImGui::PopClipRect();
    }

    // Lines that would be too close to see apart are left out.
    void draw_grid(const ai::Box& area) const {
        painter_.box(area, rgb(0x080a18), 1);
        if (state_.grid == 1) return;
        float step = state_.grid;
        for (const float factor : {2.0f, 1.5f, 2.0f, 2.0f, 2.0f, 5.0f, 5.0f, 5.0f})
            step *= step < painter_.units(1.1f) ? factor : 1;
        const float pixel = 1 / state_.camera.scale();
        const Colour colour = mix(map_background, palette::grid, 0.2f);
        for (auto i = static_cast<int>(std::ceil(area.low.x / step));
             static_cast<float>(i) * step < area.high.x; ++i)
            painter_.box({{static_cast<float>(i) * step, area.low.y},
                          {static_cast<float>(i) * step + pixel, area.high.y}},
                         colour, 1);
        for (auto i = static_cast<int>(std::ceil(area.low.y / step));
             static_cast<float>(i) * step < area.high.y; ++i)
            painter_.box({{area.low.x, static_cast<float>(i) * step},
                          {area.high.x, static_cast<float>(i) * step + pixel}},
                         colour, 1);
    }

    // A seam is dashed, and an edge that does not wrap is a wall.
    void draw_border() const {
        const Vec2 size = plane_.size();
        const auto side = [&](Vec2 from, Vec2 to, bool wraps) {
            if (wraps) {
                painter_.dashes(std::array{from, to}, mix(palette::grid, palette::text, 0.2f));
            } else {
                painter_.line({from, to}, palette::wall, 2.5f);
            }
        };
        for (const float x : {0.0f, size.x}) side({x, 0}, {x, size.y}, plane_.space.x().wraps());
        for (const float y : {0.0f, size.y}) side({0, y}, {size.x, y}, plane_.space.y().wraps());
    }

    void highlight(const MapItem& item, Colour colour) const {
        if (item.body.empty()) return;
        for_each_visible_image(extent_of(item, 0), [&](const MapPainter& painter) {
            draw_item_highlight(painter, item, colour);
        });
    }

    void draw_selection() const {
        for (const MapItem& item : level_.items()) {
            if (level_.is_selected(item.path)) highlight(item, palette::text * 0.8f);
        }
        const MapItem* lone = level_.lone_selected_item();
        if (lone == nullptr || state_.tools.tool() != MapTool()) return;
        for (const MapHandle& handle : handles_of(*lone, true)) {
            const bool turns =
                handle.role == MapHandle::Role::Heading || handle.role == MapHandle::Role::Velocity;
            const Vec2 half = Vec2{1, 1} * painter_.units(0.24f);
            for_each_visible_image({handle.at, handle.at}, [&](const MapPainter& painter) {
                if (turns) {
                    painter.dashes(std::array{handle.pivot, handle.at}, palette::dim_text);
                    painter.fill(circle_points(handle.at, 1.2f * half.x, 12), palette::white, 1);
                } else {
                    painter.box({handle.at - half, handle.at + half}, palette::white, 1);
                }
            });
        }
    }

    // A label that would cover another is left out. The selection's labels come first.
    void add_label(Vec2 at, const std::string& text, Colour colour) {
        const Vec2 half{text_width(text) / 2, 0};
        const ai::Box box{painter_.pixel(at) - half, painter_.pixel(at) + half + Vec2{0, em()}};
        if (text.empty() || !overlap(box, state_.camera.area) ||
            std::ranges::any_of(labels_, [&](const ai::Box& other) { return overlap(box, other); }))
            return;
        labels_.push_back(box);
        painter_.label(at, text, colour);
    }

    void add_labels(const MapItem& item, bool is_selected) {
        const Colour colour = mix(map_background, colour_of(item.kind), is_selected ? 1 : 0.8f);
        for (const ItemPlace& marker : item.markers) {
            if (is_selected)
                add_label(marker.at - Vec2{0, painter_.units(1.5f)}, marker.label, colour);
        }
        if (item.body.empty() || (!is_selected && item.kind == ItemKind::Pickup)) return;
        const auto [low, high] = bounds_of(item.outline);
        const Vec2 middle = plane_.wrapped((low + high) / 2);
        if (item.kind == ItemKind::Goal) {
            add_label(middle - Vec2{0, painter_.units(1.5f)}, "goal", colour);
        } else if (item.kind == ItemKind::Tripwire) {
            const Vec2 beside{
                text_width(item.label) / 2 / state_.camera.scale() + painter_.units(0.4f),
                painter_.units(0.2f)};
            add_label(
                plane_.wrapped(lerp(item.outline.front(), item.outline.back(), 0.08f)) + beside,
                item.label, colour);
        } else {
            float below = (high.y - low.y) / 2;
            for (const ShipOutline& ship : item.ships) below = std::max(below, ship.offset.y);
            add_label(middle + Vec2{0, below + item.radius + painter_.units(0.25f)}, item.label,
                      colour);
        }
    }

    void draw_labels() {
        for (const bool is_selected : {true, false}) {
            for (const MapItem& item : level_.items()) {
                if (level_.is_selected(item.path) == is_selected) add_labels(item, is_selected);
            }
        }
    }

    bool is_pointed_at(Vec2 at) const {
        return pointer_ && !state_.tools.is_dragging() &&
               length(plane_.image_near(at, pointer_->at) - pointer_->at) < 1.3f * pointer_->reach;
    }

    void draw_deaths() const {
        if (!state_.batch) return;
        const float size = painter_.units(0.3f);
        for (const SeedBatch::Death& death : state_.batch->deaths()) {
            for (const Vec2 arm : {Vec2{size, size}, Vec2{size, -size}})
                painter_.line({death.at - arm, death.at + arm}, palette::danger, 2);
            if (is_pointed_at(death.at))
                show_tooltip(fmt::format("Seed {}, at {:.0f} s: {}", death.seed,
                                         to_seconds(death.time), death.cause));
        }
    }

    void draw_findings() const {
        for (const Finding& finding : state_.findings.findings) {
            if (!finding.at) continue;
            const Vec2 at = plane_.wrapped(*finding.at);
            const Vec2 badge = at + Vec2{1, -1} * painter_.units(1.2f);
            painter_.line({at, badge}, colour_of(finding), 1.4f);
            painter_.fill(circle_points(badge, painter_.units(0.6f), 20), colour_of(finding), 1);
            painter_.label(badge - Vec2{0, painter_.units(0.5f)}, "!", map_background);
            if (is_pointed_at(badge)) show_tooltip(finding.message);
        }
    }

    void draw_pointer(const MapPointer& pointer) const {
        const MapTools& tools = state_.tools;
        if (const auto box = tools.selection_box())
            painter_.dashes(std::array{box->low, Vec2{box->high.x, box->low.y}, box->high,
                                       Vec2{box->low.x, box->high.y}, box->low},
                            palette::text);
        if (const auto at = tools.placement(level_, pointer)) {
            const Colour colour = colour_of(std::get<ItemKind>(tools.tool()));
            Polyline line = tools.unfinished_line();
            line.push_back(*at);
            for_each_visible_image(bounds_of(line), [&](const MapPainter& painter) {
                painter.line(line, colour, 2);
                painter.line(circle_points(*at, painter.units(0.3f), 12), colour, 1.4f);
            });
        } else if (tools.tool() == MapTool() && !tools.is_dragging()) {
            const MapItem* item = item_at(level_.items(), plane_, pointer.at, pointer.reach);
            if (item != nullptr && !level_.is_selected(item->path))
                highlight(*item, palette::dim_text * 0.8f);
        }
    }

    const EditorState& state_;
    const LevelDocument& level_;
    const ArenaPlane& plane_;
    std::optional<MapPointer> pointer_;
    MapPainter painter_;           // For the arena itself.
    std::vector<ai::Box> labels_;  // In pixels.
};

}  // namespace

void show_map(EditorPanel& panel) {
    const ai::Box& area = panel.state.camera.area;
    ImGui::PushClipRect(to_imgui(area.low), to_imgui(area.high), false);
    MapView(panel).draw();
    ImGui::PopClipRect();
}

}  // namespace toroids::editor
