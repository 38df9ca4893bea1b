// Where a sound seems to come from: the short way round from the nearest player's ship, or with no
// player, from the middle of the screen.
#pragma once

#include <algorithm>

#include "sim/world.hpp"

namespace toroids {

struct Heard {
    float pan = 0;  ///< -1 is left
    float gain = 1;
};

inline Heard heard_from(const World& world, Point at) {
    const Ship* player = world.nearest_player(at);
    const Vec2 farthest = world.torus.size() / 2;
    const Vec2 offset =
        world.torus.displacement(player ? player->body.at : world.torus.point(farthest), at);
    return {std::clamp(1.5f * offset.x / farthest.x, -1.0f, 1.0f),
            1 - 0.55f * length(offset) / length(farthest)};
}

}  // namespace toroids
