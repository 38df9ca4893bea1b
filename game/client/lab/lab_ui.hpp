// The lab's panels, in Dear ImGui. They read the client's match and never touch it: whatever they
// would change, they ask for as a Wish, once the frame has been laid out.
#pragma once

#include <SDL.h>

#include <memory>

#include "client/screens/game_client.hpp"

namespace toroids {

class LabUi {
public:
    /// All three must outlive it.
    LabUi(SDL_Window* window, SDL_Renderer* renderer, const Font& font);
    ~LabUi();
    LabUi(const LabUi&) = delete;
    LabUi(LabUi&&) = delete;
    LabUi& operator=(const LabUi&) = delete;
    LabUi& operator=(LabUi&&) = delete;

    /// Give it every event while it is open. Returns whether the game is to ignore this one.
    bool takes(const SDL_Event& event);
    /// Once a frame while the lab is open, before the world is drawn. `lag` is as for that.
    void update(GameClient& client, float lag);
    /// After the world.
    void draw();

private:
    struct LabUiParts;
    std::unique_ptr<LabUiParts> parts_;
};

}  // namespace toroids
