// Mouse input in the lab's arena view: selecting, dragging, panning and zooming.
#include "client/lab/panels.hpp"

namespace toroids::lab {
namespace {

float pixels_per_unit(const LabPanelContext& panel) {
    return panel.lab_state.zoom_view.viewport(panel.match().world.space.size()).scale;
}

// The position at which `mover` is drawn, which trails the simulation by the frame's lag.
Point drawn_position(const LabPanelContext& panel, const Mover& mover) {
    return panel.match().world.space.moved(mover.at, mover.velocity * -panel.lag);
}

std::optional<Mover> find_mover(const LabPanelContext& panel, const Target& target) {
    const World& world = panel.match().world;
    if (const auto* id = std::get_if<ShipId>(&target)) {
        if (const Ship* ship = find_by_id(world.ships, *id))
            return mover_of(*ship, *panel.match().content);
    } else if (const auto* rock_id = std::get_if<RockId>(&target)) {
        if (const Rock* rock = find_by_id(world.rocks, *rock_id)) return rock->mover();
    } else if (const auto* pickup_id = std::get_if<PickupId>(&target)) {
        if (const Pickup* pickup = find_by_id(world.pickups, *pickup_id)) return pickup->mover;
    }
    return std::nullopt;
}

// The entity at or near `at`: ships first, then pickups, then rocks. Small entities are favoured,
// because a turret lies inside its carrier's circle.
Target pick_target(const LabPanelContext& panel, Point at) {
    const World& world = panel.match().world;
    const float tolerance = 0.6f * em() / pixels_per_unit(panel);
    Target best;
    float best_score = INFINITY;
    const auto consider = [&](const auto& entities) {
        for (const auto& target : entities) {
            const Mover mover = *find_mover(panel, target.id);
            const float distance = world.space.distance(at, drawn_position(panel, mover));
            if (distance > mover.radius + tolerance || distance + mover.radius >= best_score)
                continue;
            best = target.id;
            best_score = distance + mover.radius;
        }
    };
    consider(world.ships);
    if (std::isinf(best_score)) consider(world.pickups);
    if (std::isinf(best_score)) consider(world.rocks);
    return best;
}

void draw_brackets(const LabPanelContext& panel, const Mover& mover, Colour colour) {
    const Vec2 centre = panel.lab_state.zoom_view.to_pixels(panel.match().world.space,
                                                            drawn_position(panel, mover));
    const float reach = mover.radius * pixels_per_unit(panel) + 0.3f * em();
    for (const Vec2 direction : {Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
        const Vec2 corner = centre + direction * reach;
        const float arm = std::min(0.5f * reach, em());
        const std::array points{to_imgui(corner - Vec2{direction.x * arm, 0}), to_imgui(corner),
                                to_imgui(corner - Vec2{0, direction.y * arm})};
        ImGui::GetWindowDrawList()->AddPolyline(points.data(), 3, imgui_colour(colour), 0, 1.5f);
    }
}

void handle_hover(LabPanelContext& panel, Vec2 pointer) {
    const Space& space = panel.match().world.space;
    const Point at = panel.lab_state.zoom_view.to_world(space, pointer);
    const Target target = pick_target(panel, at);
    if (const auto mover = find_mover(panel, target))
        draw_brackets(panel, *mover, palette::dim_text);
    if (const auto* id = std::get_if<ShipId>(&target))
        show_tooltip(
            name_of(panel.match(), find_by_id(panel.match().world.ships, *id)->identity()));
    if (const float wheel = ImGui::GetIO().MouseWheel; wheel != 0)
        panel.lab_state.zoom_view.zoom_by(std::pow(1.25f, wheel), space, pointer);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) panel.state.pressed_target = target;
    if (!ImGui::IsMouseClicked(ImGuiMouseButton_Right)) return;
    panel.state.menu_position = at;
    ImGui::OpenPopup("field menu");
}

void handle_press(LabPanelContext& panel, Vec2 pointer) {
    const ImGuiIO& io = ImGui::GetIO();
    const Space& space = panel.match().world.space;
    PanZoomView& zoom_view = panel.lab_state.zoom_view;
    const Target target = *panel.state.pressed_target;
    const bool is_drag = io.MouseDragMaxDistanceSqr[0] > 0.2f * em() * em();
    const bool is_background = std::holds_alternative<std::monostate>(target);
    const auto mover = find_mover(panel, target);
    if (is_drag && is_background) {
        panel.lab_state.follows_selection = false;
        zoom_view.wanted_centre = space.moved(zoom_view.centre(space),
                                              from_imgui(io.MouseDelta) / -pixels_per_unit(panel));
    } else if (is_drag && mover) {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddLine(to_imgui(zoom_view.to_pixels(space, drawn_position(panel, *mover))),
                     to_imgui(pointer), imgui_colour(palette::gold, 0.5f));
        list.AddCircle(to_imgui(pointer), mover->radius * pixels_per_unit(panel),
                       imgui_colour(palette::gold), 0, 1.5f);
    }
    if (io.MouseDown[0]) return;

    panel.state.pressed_target.reset();
    if (is_drag && !is_background &&
        ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem))
        panel.edit(edit::MoveThing{target, zoom_view.to_world(space, pointer)});
    if (const auto* ship = std::get_if<ShipId>(&target)) panel.select(track_of(*ship));
    if (is_background && !is_drag) panel.select(TimelineTrackId::Level);
}

// Draws a strip of text whose lower edge is at `bottom`. Returns the y of its top edge.
float draw_banner(const std::string& text, Colour colour, float bottom) {
    if (text.empty()) return bottom;
    const Vec2 pad = from_imgui(ImGui::GetStyle().WindowPadding);
    const float left = ImGui::GetWindowPos().x;
    const float width = ImGui::GetWindowWidth() - 2 * pad.x;
    const Vec2 size = from_imgui(ImGui::CalcTextSize(text.c_str(), nullptr, false, width));
    const Vec2 corner{left, std::round(bottom - size.y - pad.y)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(to_imgui(corner), {left + size.x + 2 * pad.x, bottom},
                       imgui_colour(palette::panel + colour * 0.14f, 0.94f));
    list.AddText(nullptr, 0, to_imgui(corner + Vec2{pad.x, std::round(pad.y / 2)}),
                 imgui_colour(colour), text.c_str(), nullptr, width);
    return corner.y;
}

}  // namespace

void arena_panel(LabPanelContext& panel) {
    const ai::Box& area = panel.lab_state.zoom_view.area;
    ImGui::SetCursorScreenPos(to_imgui(area.low));
    ImGui::InvisibleButton("field", {std::max(area.high.x - area.low.x, 1.0f),
                                     std::max(area.high.y - area.low.y, 1.0f)});
    const Vec2 pointer = from_imgui(ImGui::GetMousePos());
    if (!panel.state.pressed_target && ImGui::IsItemHovered()) handle_hover(panel, pointer);
    if (panel.state.pressed_target) handle_press(panel, pointer);

    for (const Ship& ship : panel.match().world.ships) {
        const bool is_selected = panel.lab_state.selected == track_of(ship.id) ||
                                 (ship.squad && panel.lab_state.selected == track_of(*ship.squad));
        if (is_selected)
            draw_brackets(panel, mover_of(ship, *panel.match().content), palette::gold);
    }
    const LabState::StatusMessage& message = panel.lab_state.message;
    draw_banner(message.text, message.is_error ? palette::danger : palette::text,
                draw_banner(panel.notice, palette::gold, area.high.y));

    if (!ImGui::BeginPopup("field menu")) return;
    arena_context_menu(panel);
    ImGui::EndPopup();
}

void follow_selection(const LabPanelContext& panel) {
    if (!panel.lab_state.follows_selection || !panel.lab_state.selected) return;
    if (const auto mover =
            find_mover(panel, ship_for_track(panel.match(), *panel.lab_state.selected)))
        panel.lab_state.zoom_view.wanted_centre = drawn_position(panel, *mover);
}

}  // namespace toroids::lab
