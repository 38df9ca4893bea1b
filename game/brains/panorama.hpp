// The sense of a pilot who looks ahead: the whole screen, as it is now, in the terms of the
// library's ace (foresight/ace.hpp). It holds what is drawn there, and nothing of another mind.
#pragma once

#include "sim/world.hpp"
#include "toroids/ai/foresight/ace.hpp"

namespace toroids {

struct Panorama {
    std::vector<ai::Contact> contacts;  ///< a rock's kind is its size, and any other's is zero
    std::vector<ai::Bullet> bullets;
    Point corner;  ///< of the arena
};

/// Only the manoeuvre carries over from one tick to the next.
struct Foresight {
    ai::Manoeuvre manoeuvre;
    Panorama panorama;
    ai::Ace ace;
};

void take_panorama(const World& world, const Content& content, const Ship& ship,
                   Panorama& panorama);

/// A rock as a pilot sees it, with `mover` as its bounds.
ai::Contact contact_of(const Mover& mover, int size, const RockRules& rules);

}  // namespace toroids
