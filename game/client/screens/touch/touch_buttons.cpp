// Chooses the ship's buttons, and reads from the match whether each is ready.
#include "client/screens/touch/touch_buttons.hpp"

#include "view/palette.hpp"

namespace toroids {
namespace {

// A call-out gives a Wingman its target, changes the drones' formation, or makes a false sighting.
bool has_use_for_call_out(const Match& match) {
    const World& world = match.world;
    const PerkStats& perks = world.players.front().upgraded_type->perks;
    return perks.drones > 0 || perks.false_sightings > 0 ||
           std::ranges::any_of(world.ships, [&](const Ship& ship) {
               return type_of(ship, *match.content).hull.wingman;
           });
}

TouchButtons ship_buttons(const Match& match, const HudView::PlayerPanel& panel) {
    const auto lit_if = [](bool is_ready, Colour colour) {
        return is_ready ? std::optional(colour) : std::nullopt;
    };
    TouchButtons buttons{
        {"SHIELD", ShipControl::Shield,
         lit_if(panel.shield > 0 && !panel.shield_exhausted, palette::shield), panel.shield},
        {"JUMP", ShipControl::Hyperspace, lit_if(panel.hyperspace >= 1, palette::gold),
         panel.hyperspace}};
    if (has_use_for_call_out(match))
        buttons.push_back({"CALL", ShipControl::CallOut, lit_if(panel.health > 0, palette::ally)});
    return buttons;
}

}  // namespace

TouchButton touch_button(std::string label, UiInput::Kind kind, bool is_on) {
    return {std::move(label), UiInput{kind}, is_on ? std::optional(palette::accent) : std::nullopt};
}

// A layer's digit is in its label, because the levels' hints refer to it.
TouchButtons layer_buttons(ai::Layers chosen) {
    TouchButtons buttons;
    for (const OverlayLayer& layer : overlay_layers) {
        const char key = layer.keys.back();
        const bool is_digit = key >= '0' && key <= '9';
        buttons.push_back({(is_digit ? std::string{key, ' '} : "").append(layer.name),
                           UiInput{UiInput::Kind::Character, key},
                           chosen.has(layer.layer) ? std::optional(layer.colour) : std::nullopt});
    }
    return buttons;
}

void add_flight_controls(TouchLayout& layout, const MatchSession& session, bool has_overlays) {
    const Match& match = session.match();
    const auto& panels = session.frame().hud.players;
    const bool flies = !panels.empty() && !match.pilots.empty() && !match.pilots.front();
    layout.has_sticks = flies || SpectatorCamera::is_needed(match.world);
    if (!flies) return;
    layout.add_ship_buttons(ship_buttons(match, panels.front()));
    // The overlays need that room for their legend and their side panel.
    if (!has_overlays) layout.add_stick_marks();
}

}  // namespace toroids
