// The user interface of the level editor, in Dear ImGui.
#pragma once

#include "client/lab/panel_ui.hpp"

namespace toroids {

/// The arguments must outlive the result.
std::unique_ptr<PanelUi> make_editor_ui(SDL_Window* window, SDL_Renderer* renderer,
                                        const Font& font);

}  // namespace toroids
