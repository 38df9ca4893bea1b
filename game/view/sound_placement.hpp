// Positional audio: a sound's pan and gain, from its shortest offset on the torus to the listener.
// The listener is the nearest player's ship or, with no player, the centre of the screen. Sounds
// outside a spectator view are silent.
#pragma once

#include <algorithm>

#include "sim/world/world.hpp"
#include "view/frame.hpp"

namespace toroids {

struct SoundPanAndGain {
    float pan = 0;  ///< From -1 (left) to 1 (right).
    float gain = 1;
};

inline SoundPanAndGain place_sound(const World& world, Point at,
                                   const std::optional<SpectatorViewport>& spectator_view = {}) {
    const Ship* player = world.nearest_player(at);
    const Vec2 farthest = (spectator_view ? spectator_view->size : world.space.size()) / 2;
    const Point middle = spectator_view ? spectator_view->centre : world.space.point(farthest);
    const Vec2 offset = world.space.displacement(player ? player->body.at : middle, at);
    if (spectator_view &&
        !(spectator_view->shows_detail() && ai::Box{-farthest, farthest}.holds(offset)))
        return {0, 0};
    return {std::clamp(1.5f * offset.x / farthest.x, -1.0f, 1.0f),
            1 - 0.55f * length(offset) / length(farthest)};
}

}  // namespace toroids
