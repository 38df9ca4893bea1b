// The user interface of the lab (the AI debugger), in Dear ImGui. The panels only read the client's
// match. They queue each change as a LabCommand, which runs after the frame has been laid out.
#pragma once

#include <SDL.h>

#include <memory>

#include "client/screens/game_client.hpp"

namespace toroids {

class LabUi {
public:
    /// `window`, `renderer` and `font` must outlive the LabUi.
    LabUi(SDL_Window* window, SDL_Renderer* renderer, const Font& font);
    ~LabUi();
    LabUi(const LabUi&) = delete;
    LabUi(LabUi&&) = delete;
    LabUi& operator=(const LabUi&) = delete;
    LabUi& operator=(LabUi&&) = delete;

    /// Call this for every event while the lab is open. Returns true if the lab consumed the event,
    /// in which case the game should ignore it.
    bool handle_event(const SDL_Event& event);
    /// Call this once a frame while the lab is open, before the world is drawn. `lag` is how far
    /// behind the latest tick the world is drawn, in seconds.
    void update(GameClient& client, float lag);
    /// Call this after the world is drawn.
    void draw();

private:
    struct LabUiParts;
    std::unique_ptr<LabUiParts> parts_;
};

}  // namespace toroids
