// A user interface in Dear ImGui, which the window shows over one kind of screen: the lab or the
// level editor. Each owns the ImGui context, so only one may exist at a time.
#pragma once

#include <SDL.h>

#include "client/screens/game_client.hpp"

namespace toroids {

class PanelUi {
public:
    PanelUi() = default;
    virtual ~PanelUi() = default;
    PanelUi(const PanelUi&) = delete;
    PanelUi(PanelUi&&) = delete;
    PanelUi& operator=(const PanelUi&) = delete;
    PanelUi& operator=(PanelUi&&) = delete;

    /// Whether its screen is on top. Call the other methods only while it is.
    virtual bool is_shown(const GameClient& client) const = 0;
    /// Call this for every event. Returns true if the event was consumed, in which case the game
    /// should ignore it.
    virtual bool handle_event(const SDL_Event& event) = 0;
    /// Call this once a frame, before the world is drawn. `lag` is how far behind the latest tick
    /// the world is drawn, in seconds.
    virtual void update(GameClient& client, float lag) = 0;
    /// Call this after the world is drawn.
    virtual void draw() = 0;
};

}  // namespace toroids
