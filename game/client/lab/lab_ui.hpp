// The user interface of the lab (the AI debugger), in Dear ImGui. The panels only read the client's
// match. They queue each change as a LabCommand, which runs after the frame has been laid out.
#pragma once

#include "client/lab/panel_ui.hpp"

namespace toroids {

/// The arguments must outlive the result.
std::unique_ptr<PanelUi> make_lab_ui(SDL_Window* window, SDL_Renderer* renderer, const Font& font);

}  // namespace toroids
