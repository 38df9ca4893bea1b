// The event-driven senses: what ships hear and feel of a step.
#pragma once

#include "brains/mind_store.hpp"
#include "sim/world/events.hpp"
#include "sim/world/ship_index.hpp"

namespace toroids {

/// What an event needs to know of a ship to pass it by, without a look at its whole mind.
struct HearingListener {
    Mind* mind = nullptr;
    float hearing = 0;  ///< zero while it has no room for another noise
    ShipId watching{};
};

/// Call it after each step. `ears` is working memory.
void notice(const World& world, const GameContent& content, const ShipIndex& census,
            MindStore& minds, const Events& events, std::vector<HearingListener>& ears);

/// When what a ship senses now will reach it.
Ticks when_noticed(const World& world, const GameContent& content, const Ship& ship,
                   const SenseParams& senses);

/// It does so after each shot.
void redraw_aim_error(const World& world, const GameContent& content, const Ship& ship, Mind& mind);

}  // namespace toroids
