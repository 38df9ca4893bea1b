// Input handling that several screens share.
#pragma once

#include "client/screens/client_context.hpp"

namespace toroids {

/// Whether `input` moves through a menu or acts on its selected item.
bool is_navigation(const UiInput& input);

void toggle_overlays(ClientContext& context);

/// Switches the overlay layers that belong to `key`.
void press_overlay_key(ClientContext& context, char key);

}  // namespace toroids
