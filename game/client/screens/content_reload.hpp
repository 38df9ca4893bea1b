// Switches the running game to content that has been read again from its files.
#pragma once

#include "client/screens/client_context.hpp"

namespace toroids {

/// `fresh.first_level` is the new version of the current level. The match goes on if the change
/// allows that, and restarts if not. Throws ContentError, and changes nothing, if the Expedition's
/// definitions are in use and now have an error.
void reload_content(ClientContext& context, GameConfig fresh);

/// Reads the content and the mods again, and switches to them. On an error, it shows that error
/// and returns false. The match must be the demo behind the main menus.
bool reread_content(ClientContext& context);

/// Reads the gallery's trials into the config. An error in a trial is shown to the player.
void load_gallery(ClientContext& context);

}  // namespace toroids
