// The sense of a pilot who looks ahead: the whole screen, as it is now, in the terms of the
// library's ace (foresight/ace.hpp). It holds what is drawn there, and nothing of another mind.
#pragma once

#include "sim/world/world.hpp"
#include "toroids/ai/foresight/ace.hpp"

namespace toroids {

struct FullArenaView {
    std::vector<ai::Contact> contacts;  ///< a rock's kind is its size, and any other's is zero
    std::vector<ai::Bullet> bullets;
    Point corner;  ///< of the arena
};

void take_panorama(const World& world, const GameContent& content, const Ship& ship,
                   FullArenaView& panorama);

/// A rock as a pilot sees it, with `mover` as its bounds.
ai::Contact contact_of(const Mover& mover, int size, const RockRules& rules);

}  // namespace toroids
