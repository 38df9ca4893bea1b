// The table of the map's tools, and the panel that lists them.
#include <fmt/format.h>

#include "client/editor_ui/editor_panels.hpp"
#include "client/editor_ui/item_drawing.hpp"
#include "content/levels/level_map.hpp"

namespace toroids::editor {
namespace {

constexpr auto tools = std::to_array<ToolDef>({
    {SelectTool{}, SDLK_v,
     "Click to select, and drag to move. The wheel zooms, and a right drag pans."},
    {ItemKind::Wall, SDLK_w,
     "Drag a wall, even past the edge. Or click its corners, and the last one twice.", "Terrain"},
    {ItemKind::Hulk, SDLK_h, "Drag from corner to corner."},
    {ItemKind::Gate, SDLK_g, "Click on a wall or a hulk's side. Drag to set the width."},
    {ItemKind::Door, SDLK_d,
     "Click on a wall or a hulk's side. A trigger's steps open and close it."},
    {ItemKind::Current, SDLK_c, "Drag the way that it flows."},
    {ItemKind::Nebula, SDLK_n, "Click, or drag from its centre."},
    {ItemKind::Player, SDLK_p, "Click where the player starts. Drag to set the heading.", "Things"},
    {ItemKind::Rival, SDLK_i,
     "Click where the second player starts. The level becomes a duel, with no goal."},
    {ItemKind::Ship, SDLK_s,
     "Click, or drag to set the heading. A new ship is like the selected one."},
    {ItemKind::Squad, SDLK_q,
     "Click, or drag to aim it. For an ambush, tick 'reserve' and add a 'spawn' step."},
    {RouteTool{}, SDLK_o, "Click a ship or a squad, and then each stop of its patrol."},
    {ItemKind::Rock, SDLK_r,
     "Click, or drag to set the velocity. A new rock is like the selected one."},
    {ItemKind::Pickup, SDLK_u, "Click, or drag to set the velocity."},
    {ItemKind::Goal, SDLK_e, "Click, or drag from its centre. This makes the objective 'reach'.",
     "Logic"},
    {ItemKind::Tripwire, SDLK_t,
     "Drag a line. Crossing it runs the steps that you add on the right."},
    {ItemKind::Zone, SDLK_z, "Click, or drag from its centre. Entering it runs its steps."},
    {ItemKind::Beacon, SDLK_b, "Click to name a place, for routes and steps to use."},
});

// An icon's lines fit in a square from -1 to 1.
std::vector<Polyline> icon_of(ItemKind kind) {
    const auto closed = [](Polyline line) {
        line.push_back(line.front());
        return line;
    };
    const Polyline ring = circle_points({}, 0.9f, 16);
    const Polyline dart = closed({{1, 0}, {-0.8f, 0.7f}, {-0.4f, 0}, {-0.8f, -0.7f}});
    switch (kind) {
        case ItemKind::Wall:
            return {{{-0.9f, 0.9f}, {-0.9f, -0.2f}, {0.9f, -0.2f}},
                    {{-0.4f, 0.9f}, {-0.4f, 0.3f}, {0.9f, 0.3f}}};
        case ItemKind::Hulk: return {closed(hulk_outline({2, 1.5f}, {}))};
        case ItemKind::Gate:
            return {{{-1, 0}, {-0.5f, 0}},
                    {{-0.5f, -0.5f}, {-0.5f, 0.5f}},
                    {{1, 0}, {0.5f, 0}},
                    {{0.5f, -0.5f}, {0.5f, 0.5f}}};
        case ItemKind::Door:
            return {
                {{-1, 0}, {1, 0}}, {{-0.5f, -0.5f}, {-0.5f, 0.5f}}, {{0.5f, -0.5f}, {0.5f, 0.5f}}};
        case ItemKind::Current:
            return {{{-0.8f, -0.7f}, {-0.1f, 0}, {-0.8f, 0.7f}},
                    {{0.1f, -0.7f}, {0.8f, 0}, {0.1f, 0.7f}}};
        case ItemKind::Goal: return {ring, circle_points({}, 0.35f, 8)};
        case ItemKind::Tripwire:
            return {{{-0.9f, 0.9f}, {-0.25f, 0.25f}}, {{0.25f, -0.25f}, {0.9f, -0.9f}}};
        case ItemKind::Beacon: return {closed({{0, -0.9f}, {0.7f, 0}, {0, 0.9f}, {-0.7f, 0}})};
        case ItemKind::Rock: return {rock_points({}, 0.9f)};
        case ItemKind::Pickup:
            return {circle_points({}, 0.9f, 6), {{-0.4f, 0}, {0.4f, 0}}, {{0, -0.4f}, {0, 0.4f}}};
        case ItemKind::Squad:
            return {{{0.3f, -0.4f}, {1, 0}, {0.3f, 0.4f}},
                    {{-0.9f, -1}, {-0.2f, -0.6f}, {-0.9f, -0.2f}},
                    {{-0.9f, 1}, {-0.2f, 0.6f}, {-0.9f, 0.2f}}};
        case ItemKind::Ship:
        case ItemKind::Rival:
        case ItemKind::Player: return {dart};
        default: return {ring};
    }
}

struct ToolLook {
    std::string name;
    Colour colour;
    std::vector<Polyline> icon;
};

ToolLook look_of(const MapTool& tool) {
    return std::visit(
        Overloaded{
            [](SelectTool) {
                return ToolLook{
                    "Select",
                    palette::text,
                    {{{-0.6f, -1}, {0.8f, 0.3f}, {0, 0.35f}, {-0.6f, 0.9f}, {-0.6f, -1}}}};
            },
            [](RouteTool) {
                return ToolLook{"Route",
                                route_colour,
                                {{{-0.9f, 0.7f}, {-0.3f, -0.6f}, {0.3f, 0.5f}, {0.9f, -0.7f}}}};
            },
            [](ItemKind kind) {
                return ToolLook{std::string(def_of(kind).name), colour_of(kind), icon_of(kind)};
            }},
        tool);
}

void show_tool(EditorPanel& panel, const ToolDef& def, float height) {
    const ToolLook look = look_of(def.tool);
    const Vec2 middle = from_imgui(ImGui::GetCursorScreenPos()) + Vec2{0, height / 2};
    const float width = ImGui::GetContentRegionAvail().x;
    if (ImGui::Selectable(("##" + look.name).c_str(), panel.state.tools.tool() == def.tool, 0,
                          {0, height}))
        panel.commands.emplace_back(
            [&def](EditorPanel& later) { later.state.tools.choose(later.level(), def.tool); });
    for (const Polyline& line : look.icon) {
        for (const Vec2 point : line)
            ImGui::GetWindowDrawList()->PathLineTo(
                to_imgui(middle + (point * 0.45f + Vec2{0.55f, 0}) * em()));
        ImGui::GetWindowDrawList()->PathStroke(imgui_colour(look.colour), 0, em() / 12);
    }
    const std::string key = SDL_GetKeyName(def.key);
    draw_text_at(middle + Vec2{1.6f, -0.5f} * em(), look.name, palette::text);
    draw_text_at(middle + Vec2{width - 0.45f * em() - text_width(key) / 2, -em() / 2}, key,
                 palette::dim_text);
}

}  // namespace

std::span<const ToolDef> tool_defs() { return tools; }

void show_tool_palette(EditorPanel& panel) {
    // The rows shrink to fit a low window.
    constexpr float rows_with_headings = 26;
    const float height =
        std::clamp(ImGui::GetWindowHeight() / rows_with_headings - ImGui::GetStyle().ItemSpacing.y,
                   em(), 1.45f * em());
    for (const ToolDef& def : tools) {
        if (!def.heading.empty()) show_heading(def.heading);
        show_tool(panel, def, std::round(height));
    }
}

}  // namespace toroids::editor
