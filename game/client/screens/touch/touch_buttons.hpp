// The touch buttons that several screens share, and the controls for playing a level.
#pragma once

#include "client/screens/client_context.hpp"

namespace toroids {

/// A button that sends `kind`, as a key would. It is lit if `is_on` is set.
TouchButton touch_button(std::string label, UiInput::Kind kind, bool is_on = false);

/// A button for each layer of the AI overlays.
TouchButtons layer_buttons(ai::Layers chosen);

/// Adds the sticks and the ship's buttons, if the first player has a ship to fly. In a battle with
/// a spectator camera, it adds only the sticks, which move that camera.
void add_flight_controls(TouchLayout& layout, const MatchSession& session, bool has_overlays);

}  // namespace toroids
