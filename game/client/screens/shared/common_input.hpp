// Input handling that several screens share.
#pragma once

#include "client/screens/client_context.hpp"

namespace toroids {

/// Whether `input` moves through a menu or acts on its selected item.
bool is_navigation(const UiInput& input);

void toggle_overlays(ClientContext& context);

/// Switches the overlay layers that belong to `key`.
void press_overlay_key(ClientContext& context, char key);

/// Picks the ship for the overlays' side panel: the next one on Inspect, and the one under the
/// pointer on Hover, Click or Tap. A click on empty space picks none.
void pick_inspected_ship(ClientContext& context, const UiInput& input);

}  // namespace toroids
