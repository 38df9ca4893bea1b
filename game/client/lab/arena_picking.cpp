// Mouse input in the lab's arena view: selecting, dragging, panning and zooming.
#include "client/lab/panels.hpp"

namespace toroids::lab {
namespace {

float scale_of(const PanelContext& s) {
    return s.study.lens.viewport(s.match().world.torus.size()).scale;
}

// The position at which `mover` is drawn, which trails the simulation by the frame's lag.
Point shown_at(const PanelContext& s, const Mover& mover) {
    return s.match().world.torus.moved(mover.at, mover.velocity * -s.lag);
}

std::optional<Mover> where_is(const PanelContext& s, const Target& thing) {
    const World& world = s.match().world;
    if (const auto* id = std::get_if<ShipId>(&thing)) {
        if (const Ship* ship = find_by_id(world.ships, *id))
            return mover_of(*ship, *s.match().content);
    } else if (const auto* rock_id = std::get_if<RockId>(&thing)) {
        if (const Rock* rock = find_by_id(world.rocks, *rock_id)) return rock->mover();
    } else if (const auto* pickup_id = std::get_if<PickupId>(&thing)) {
        if (const Pickup* pickup = find_by_id(world.pickups, *pickup_id)) return pickup->mover;
    }
    return std::nullopt;
}

// The entity at or near `at`: ships first, then pickups, then rocks. Small entities are favoured,
// because a turret lies inside its carrier's circle.
Target thing_at(const PanelContext& s, Point at) {
    const World& world = s.match().world;
    const float slack = 0.6f * em() / scale_of(s);
    Target best;
    float least = INFINITY;
    const auto consider = [&](const auto& things) {
        for (const auto& thing : things) {
            const Mover mover = *where_is(s, thing.id);
            const float distance = world.torus.distance(at, shown_at(s, mover));
            if (distance > mover.radius + slack || distance + mover.radius >= least) continue;
            best = thing.id;
            least = distance + mover.radius;
        }
    };
    consider(world.ships);
    if (std::isinf(least)) consider(world.pickups);
    if (std::isinf(least)) consider(world.rocks);
    return best;
}

void bracket(const PanelContext& s, const Mover& mover, Colour colour) {
    const Vec2 centre = s.study.lens.to_pixels(s.match().world.torus, shown_at(s, mover));
    const float reach = mover.radius * scale_of(s) + 0.3f * em();
    for (const Vec2 way : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
        const Vec2 corner = centre + way * reach;
        const float arm = std::min(0.5f * reach, em());
        const std::array points{im(corner - Vec2{way.x * arm, 0}), im(corner),
                                im(corner - Vec2{0, way.y * arm})};
        ImGui::GetWindowDrawList()->AddPolyline(points.data(), 3, ink(colour), 0, 1.5f);
    }
}

void hover(PanelContext& s, Vec2 pointer) {
    const Torus& torus = s.match().world.torus;
    const Point at = s.study.lens.to_world(torus, pointer);
    const Target thing = thing_at(s, at);
    if (const auto mover = where_is(s, thing)) bracket(s, *mover, palette::quiet);
    if (const auto* id = std::get_if<ShipId>(&thing))
        show_tip(name_of(s.match(), find_by_id(s.match().world.ships, *id)->owner()));
    if (const float wheel = ImGui::GetIO().MouseWheel; wheel != 0)
        s.study.lens.zoom_by(std::pow(1.25f, wheel), torus, pointer);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) s.recall.held = thing;
    if (!ImGui::IsMouseClicked(ImGuiMouseButton_Right)) return;
    s.recall.place = at;
    ImGui::OpenPopup("field menu");
}

void hold(PanelContext& s, Vec2 pointer) {
    const ImGuiIO& io = ImGui::GetIO();
    const Torus& torus = s.match().world.torus;
    ZoomView& lens = s.study.lens;
    const Target thing = *s.recall.held;
    const bool is_drag = io.MouseDragMaxDistanceSqr[0] > 0.2f * em() * em();
    const bool is_field = std::holds_alternative<std::monostate>(thing);
    const auto mover = where_is(s, thing);
    if (is_drag && is_field) {
        s.study.follows = false;
        lens.centre = torus.moved(lens.centre, vec(io.MouseDelta) / -scale_of(s));
    } else if (is_drag && mover) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddLine(im(lens.to_pixels(torus, shown_at(s, *mover))), im(pointer),
                     ink(palette::gold, 0.5f));
        list.AddCircle(im(pointer), mover->radius * scale_of(s), ink(palette::gold), 0, 1.5f);
    }
    if (io.MouseDown[0]) return;

    s.recall.held.reset();
    if (is_drag && !is_field &&
        ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
        s.edit(edit::MoveThing{thing, lens.to_world(torus, pointer)});
    if (const auto* ship = std::get_if<ShipId>(&thing)) s.select(track_of(*ship));
    if (is_field && !is_drag) s.select(TrackId::Level);
}

// Draws a strip of text whose lower edge is at `bottom`. Returns the y of its top edge.
float banner(const std::string& text, Colour colour, float foot) {
    if (text.empty()) return foot;
    const Vec2 pad = vec(ImGui::GetStyle().WindowPadding);
    const float left = ImGui::GetWindowPos().x;
    const float width = ImGui::GetWindowWidth() - 2 * pad.x;
    const Vec2 size = vec(ImGui::CalcTextSize(text.c_str(), nullptr, false, width));
    const Vec2 corner{left, std::round(foot - size.y - pad.y)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(corner), {left + size.x + 2 * pad.x, foot},
                       ink(palette::panel + colour * 0.14f, 0.94f));
    list.AddText(nullptr, 0, im(corner + Vec2{pad.x, std::round(pad.y / 2)}), ink(colour),
                 text.c_str(), nullptr, width);
    return corner.y;
}

}  // namespace

void field(PanelContext& s) {
    const ai::Box& area = s.study.lens.area;
    ImGui::SetCursorScreenPos(im(area.low));
    ImGui::InvisibleButton("field", {std::max(area.high.x - area.low.x, 1.0f),
                                     std::max(area.high.y - area.low.y, 1.0f)});
    const Vec2 pointer = vec(ImGui::GetMousePos());
    if (!s.recall.held && ImGui::IsItemHovered()) hover(s, pointer);
    if (s.recall.held) hold(s, pointer);

    for (const Ship& ship : s.match().world.ships) {
        const bool is_selected = s.study.selected == track_of(ship.id) ||
                                 (ship.squad && s.study.selected == track_of(*ship.squad));
        if (is_selected) bracket(s, mover_of(ship, *s.match().content), palette::gold);
    }
    const LabState::StatusMessage& message = s.study.message;
    banner(message.text, message.is_error ? palette::danger : palette::text,
           banner(s.notice, palette::gold, area.high.y));

    if (!ImGui::BeginPopup("field menu")) return;
    field_menu(s);
    ImGui::EndPopup();
}

void follow_selection(const PanelContext& s) {
    if (!s.study.follows || !s.study.selected) return;
    if (const auto mover = where_is(s, ship_for(s.match(), *s.study.selected)))
        s.study.lens.centre = shown_at(s, *mover);
}

}  // namespace toroids::lab
