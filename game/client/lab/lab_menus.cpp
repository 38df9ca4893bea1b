// The lab's menu bar, and the arena's context menu.
#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "client/lab/panels.hpp"

namespace toroids::lab {
namespace {

void menu(const std::string& name, const std::function<void()>& items, bool is_enabled = true) {
    if (!ImGui::BeginMenu(name.c_str(), is_enabled)) return;
    items();
    ImGui::EndMenu();
}

void overlay_items(LabState& study) {
    static constexpr std::array scopes{"None", "For the selection only", "For every ship"};
    for (std::size_t i = 0; i < scopes.size(); ++i) {
        if (ImGui::RadioButton(scopes.at(i), index_of(study.scope) == i))
            study.scope = static_cast<LabState::OverlayScope>(i);
    }
    ImGui::Separator();
    for (const OverlayLayer& entry : overlay_layers) {
        bool is_on = study.layers.has(entry.layer);
        ImGui::PushStyleColor(ImGuiCol_Text, ink(entry.colour));
        if (ImGui::Checkbox(fmt::format("{} {}", entry.keys.back(), entry.name).c_str(), &is_on))
            study.layers.set(entry.layer, is_on);
        ImGui::PopStyleColor();
        tip(entry.meaning);
    }
}

void view_items(LabState& study) {
    ImGui::MenuItem("Follow the selection", nullptr, &study.follows);
    if (!ImGui::MenuItem("Whole arena")) return;
    study.lens = {.area = study.lens.area};
    study.follows = false;
}

std::string unused_name(const std::filesystem::path& folder) {
    std::error_code unknown;
    for (int number = 1;; ++number) {
        const std::filesystem::path file = folder / fmt::format("scene-{}.toml", number);
        if (!std::filesystem::exists(file, unknown)) return file.string();
    }
}

void scene_items(PanelContext& s) {
    if (ImGui::IsWindowAppearing()) s.recall.file = unused_name(s.folder);
    if (ImGui::MenuItem("Undo the edits of this tick", nullptr, false, s.history().can_undo()))
        s.wishes.emplace_back(lab_command::UndoEdits{});
    if (ImGui::MenuItem("Start again, with the same seed"))
        s.wishes.emplace_back(lab_command::RestartLevel{});
    ImGui::Separator();
    ImGui::SetNextItemWidth(28 * em());
    const bool is_entered =
        ImGui::InputText("##file", &s.recall.file, ImGuiInputTextFlags_EnterReturnsTrue);
    if (!ImGui::MenuItem("Save this moment as a level") && !is_entered) return;
    s.wishes.emplace_back(lab_command::SaveScene{s.recall.file});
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
    for (const auto& [key, meaning] : keys) {
        ImGui::TextUnformatted(key);
        ImGui::SameLine(7 * em());
        ImGui::TextUnformatted(meaning);
    }
}

void order_items(PanelContext& s, std::optional<ShipId> ship) {
    static constexpr std::array orders{"Go here", "Hunt the nearest enemy", "Hold fire",
                                       "Carry on as before"};
    for (std::size_t i = 0; i < orders.size(); ++i) {
        if (ImGui::MenuItem(orders.at(i)))
            s.edit(
                edit::CommandShip{ship, static_cast<edit::CommandShip::Kind>(i), s.recall.place});
    }
}

void squad_order_items(PanelContext& s, std::optional<SquadId> squad) {
    for (std::size_t i = 0; i < order_names.size(); ++i) {
        const auto order = static_cast<SquadOrder>(i);
        const bool has_place = order == SquadOrder::Move;
        if (ImGui::MenuItem((order_names.at(i) + (has_place ? " here" : "")).c_str()))
            s.edit(edit::CommandSquad{squad, order,
                                      has_place ? std::optional(s.recall.place) : std::nullopt});
    }
}

void spawn_items(PanelContext& s, std::span<const std::string> names,
                 const std::function<std::optional<SpawnDef>(std::size_t)>& order_at) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::optional<SpawnDef> order = order_at(i);
        if (order && ImGui::MenuItem(names[i].c_str()))
            s.edit(edit::SpawnAt{*order, s.recall.place});
    }
}

void ship_items(PanelContext& s) {
    const LevelDef& level = s.match().content->level;
    std::optional<TeamId>& side = s.recall.side;
    if (side && index_of(*side) >= level.teams.size()) side.reset();
    for (std::size_t i = 0; i < level.teams.size(); ++i) {
        const auto team = static_cast<TeamId>(i);
        if (!side && level.is_hostile(team)) side = team;
        if (i > 0) ImGui::SameLine();
        if (ImGui::RadioButton((level.teams[i] + "##side").c_str(), side == team)) side = team;
    }
    ImGui::Separator();
    spawn_items(s, s.assets().ships.names(), [&](std::size_t i) -> std::optional<SpawnDef> {
        const auto type = static_cast<ShipTypeId>(i);
        if (type == s.assets().player_ship) return std::nullopt;
        return ShipSpawn{type, side.value_or(TeamId{})};
    });
}

}  // namespace

void menu_bar(PanelContext& s) {
    if (!ImGui::BeginMainMenuBar()) return;
    menu("Overlays", [&] { overlay_items(s.study); });
    menu("View", [&] { view_items(s.study); });
    menu("Scene", [&] { scene_items(s); });
    menu("Keys", help_items);
    const HudView& hud = s.session.frame().hud;
    const std::string close = "Close (F2)";
    const float right = ImGui::GetWindowWidth() - width_of(close) - em();
    const std::string title = hud.level + (hud.status.empty() ? "" : "  ·  " + hud.status);
    const float left = (ImGui::GetWindowWidth() - width_of(title)) / 2;
    if (left > ImGui::GetCursorPosX())
        write_at({left, ImGui::GetStyle().FramePadding.y}, title, palette::quiet);
    ImGui::SetCursorPosX(std::max(right, ImGui::GetCursorPosX()));
    if (ImGui::MenuItem(close.c_str())) s.wishes.emplace_back(lab_command::CloseLab{});
    ImGui::EndMainMenuBar();
}

void field_menu(PanelContext& s) {
    static const std::array<std::string, largest_rock> sizes{"size 1", "size 2", "size 3",
                                                             "size 4"};
    const auto squads = s.match().content->level.squads.names();
    menu("Spawn a ship", [&] { ship_items(s); });
    menu(
        "Spawn one of the level's squads",
        [&] { spawn_items(s, squads, [](std::size_t i) { return static_cast<SquadDefId>(i); }); },
        !squads.empty());
    menu("Spawn a rock", [&] {
        spawn_items(s, sizes, [](std::size_t i) { return RockSpawn{static_cast<int>(i) + 1}; });
    });
    menu("Spawn a pickup", [&] {
        spawn_items(s, power_up_names(), [](std::size_t i) { return static_cast<PickupKind>(i); });
    });
    ImGui::Separator();
    menu("Order the selected ship", [&] { order_items(s, s.mind()->id); }, s.mind() != nullptr);
    menu("Order all ships", [&] { order_items(s, std::nullopt); });
    menu(
        "Order the selected squad", [&] { squad_order_items(s, s.squad()->id); },
        s.squad() != nullptr);
    menu(
        "Order all squads", [&] { squad_order_items(s, std::nullopt); }, !s.match().squads.empty());
}

}  // namespace toroids::lab
