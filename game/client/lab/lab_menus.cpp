// The lab's menu bar, and the arena's context menu.
#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "client/lab/panels.hpp"

namespace toroids::lab {
namespace {

void overlay_items(LabState& lab_state) {
    static constexpr std::array scopes{"None", "For the selection only", "For every ship"};
    for (std::size_t i = 0; i < scopes.size(); ++i) {
        if (ImGui::RadioButton(scopes.at(i), index_of(lab_state.scope) == i))
            lab_state.scope = static_cast<LabState::OverlayScope>(i);
    }
    ImGui::Separator();
    for (const OverlayLayer& entry : overlay_layers) {
        bool is_on = lab_state.layers.has(entry.layer);
        ImGui::PushStyleColor(ImGuiCol_Text, imgui_colour(entry.colour));
        if (ImGui::Checkbox(fmt::format("{} {}", entry.keys.back(), entry.name).c_str(), &is_on))
            lab_state.layers.set(entry.layer, is_on);
        ImGui::PopStyleColor();
        item_tooltip(entry.meaning);
    }
}

void view_items(LabState& lab_state) {
    ImGui::MenuItem("Follow the selection", nullptr, &lab_state.follows_selection);
    if (!ImGui::MenuItem("Whole arena")) return;
    lab_state.zoom_view = {.area = lab_state.zoom_view.area};
    lab_state.follows_selection = false;
}

std::string unused_scene_path(const std::filesystem::path& folder) {
    std::error_code ignored_error;
    for (int number = 1;; ++number) {
        const std::filesystem::path file = folder / fmt::format("scene-{}.toml", number);
        if (!std::filesystem::exists(file, ignored_error)) return file.string();
    }
}

void scene_items(LabPanelContext& panel) {
    if (ImGui::IsWindowAppearing()) panel.state.scene_file = unused_scene_path(panel.scene_folder);
    if (ImGui::MenuItem("Undo the edits of this tick", nullptr, false, panel.history().can_undo()))
        panel.commands.emplace_back(lab_command::UndoEdits{});
    if (ImGui::MenuItem("Start again, with the same seed"))
        panel.commands.emplace_back(lab_command::RestartLevel{});
    ImGui::Separator();
    if (ImGui::MenuItem("Edit this level")) panel.commands.emplace_back(lab_command::OpenEditor{});
    if (ImGui::MenuItem("Edit this moment as a level"))
        panel.commands.emplace_back(lab_command::OpenEditor{.takes_scene = true});
    ImGui::Separator();
    ImGui::SetNextItemWidth(28 * em());
    const bool is_entered =
        ImGui::InputText("##file", &panel.state.scene_file, ImGuiInputTextFlags_EnterReturnsTrue);
    if (!ImGui::MenuItem("Save this moment as a level") && !is_entered) return;
    panel.commands.emplace_back(lab_command::SaveSceneAsLevel{panel.state.scene_file});
    ImGui::CloseCurrentPopup();
}

void help_items() {
    static constexpr std::array<std::pair<const char*, const char*>, 15> keys{{
        {"Click", "Select a ship, or go to a time"},
        {"Drag", "Move a ship, a rock or a pickup; or pan"},
        {"Wheel", "Zoom the field; with Ctrl, the timeline"},
        {"Right click", "Spawn and order; on a state, hold or break"},
        {"F1", "Overlays: none, the selection's, or all"},
        {"F2", "Close the lab, and go back to the present"},
        {"F3, F4", "The ship before, and the next"},
        {"F5, Esc", "Play or pause"},
        {"F6, F7", "A tick back or on; with Shift, a second"},
        {"Left, Right", "The same, while paused"},
        {"Home, End", "The start, and the present"},
        {"F8", "Go on from here, and forget the future"},
        {"F9", "The same, with the controls in your hands"},
        {"PgUp, PgDn", "Faster and slower"},
        {"Tab", "Autopilot on or off"},
    }};
    show_input_help(keys, 7);
}

void ship_order_items(LabPanelContext& panel, std::optional<ShipId> ship) {
    static constexpr std::array orders{"Go here", "Hunt the nearest enemy", "Hold fire",
                                       "Carry on as before"};
    for (std::size_t i = 0; i < orders.size(); ++i) {
        if (ImGui::MenuItem(orders.at(i)))
            panel.edit(edit::CommandShip{ship, static_cast<edit::CommandShip::Kind>(i),
                                         panel.state.menu_position});
    }
}

void squad_order_items(LabPanelContext& panel, std::optional<SquadId> squad) {
    for (std::size_t i = 0; i < order_names.size(); ++i) {
        const auto order = static_cast<SquadOrder>(i);
        const bool needs_position = order == SquadOrder::Move;
        if (ImGui::MenuItem((order_names.at(i) + (needs_position ? " here" : "")).c_str()))
            panel.edit(edit::CommandSquad{
                squad, order,
                needs_position ? std::optional(panel.state.menu_position) : std::nullopt});
    }
}

void spawn_items(LabPanelContext& panel, std::span<const std::string> names,
                 const std::function<std::optional<SpawnDef>(std::size_t)>& spawn_def_at) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::optional<SpawnDef> spawn_def = spawn_def_at(i);
        if (spawn_def && ImGui::MenuItem(names[i].c_str()))
            panel.edit(edit::SpawnAt{*spawn_def, panel.state.menu_position});
    }
}

void spawn_ship_items(LabPanelContext& panel) {
    const LevelDef& level = panel.match().content->level;
    std::optional<TeamId>& spawn_team = panel.state.spawn_team;
    if (spawn_team && index_of(*spawn_team) >= level.teams.size()) spawn_team.reset();
    for (std::size_t i = 0; i < level.teams.size(); ++i) {
        const auto team = static_cast<TeamId>(i);
        if (!spawn_team && level.is_hostile(team)) spawn_team = team;
        if (i > 0) ImGui::SameLine();
        if (ImGui::RadioButton((level.teams[i] + "##side").c_str(), spawn_team == team))
            spawn_team = team;
    }
    ImGui::Separator();
    spawn_items(panel, panel.assets().ships.names(), [&](std::size_t i) -> std::optional<SpawnDef> {
        const auto type = static_cast<ShipTypeId>(i);
        if (panel.assets().ships[type].hull.playable) return std::nullopt;
        return ShipSpawn{type, spawn_team.value_or(TeamId{})};
    });
}

}  // namespace

void show_menu_bar(LabPanelContext& panel) {
    if (!ImGui::BeginMainMenuBar()) return;
    submenu("Overlays", [&] { overlay_items(panel.lab_state); });
    submenu("View", [&] { view_items(panel.lab_state); });
    submenu("Scene", [&] { scene_items(panel); });
    submenu("Keys", help_items);
    const HudView& hud = panel.session.frame().hud;
    const std::string title = hud.level + (hud.status.empty() ? "" : "  ·  " + hud.status);
    if (show_title_and_close(title, "Close (F2)"))
        panel.commands.emplace_back(lab_command::CloseLab{});
    ImGui::EndMainMenuBar();
}

void arena_context_menu(LabPanelContext& panel) {
    static const std::array<std::string, max_rock_size> sizes{"size 1", "size 2", "size 3",
                                                              "size 4"};
    const auto squads = panel.match().content->level.squads.names();
    submenu("Spawn a ship", [&] { spawn_ship_items(panel); });
    submenu(
        "Spawn one of the level's squads",
        [&] {
            spawn_items(panel, squads, [](std::size_t i) { return static_cast<SquadDefId>(i); });
        },
        !squads.empty());
    submenu("Spawn a rock", [&] {
        spawn_items(panel, sizes, [](std::size_t i) { return RockSpawn{static_cast<int>(i) + 1}; });
    });
    submenu("Spawn a pickup", [&] {
        spawn_items(panel, power_up_names(),
                    [](std::size_t i) { return static_cast<PickupKind>(i); });
    });
    ImGui::Separator();
    submenu(
        "Order the selected ship", [&] { ship_order_items(panel, panel.mind()->id); },
        panel.mind() != nullptr);
    submenu("Order all ships", [&] { ship_order_items(panel, std::nullopt); });
    submenu(
        "Order the selected squad", [&] { squad_order_items(panel, panel.squad()->id); },
        panel.squad() != nullptr);
    submenu(
        "Order all squads", [&] { squad_order_items(panel, std::nullopt); },
        !panel.match().squads.empty());
}

}  // namespace toroids::lab
