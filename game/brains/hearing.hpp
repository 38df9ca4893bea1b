// The event-driven senses: what ships hear and feel of a step.
#pragma once

#include "brains/minds.hpp"
#include "sim/census.hpp"
#include "sim/events.hpp"

namespace toroids {

/// What an event needs to know of a ship to pass it by, without a look at its whole mind.
struct Ear {
    Mind* mind = nullptr;
    float hearing = 0;  ///< zero while it has no room for another noise
    ShipId watching{};
};

/// Call it after each step. `ears` is working memory.
void notice(const World& world, const Content& content, const Census& census, Minds& minds,
            const Events& events, std::vector<Ear>& ears);

/// When what a ship senses now will reach it.
Ticks when_noticed(const World& world, const Content& content, const Ship& ship,
                   const Senses& senses);

/// It does so after each shot.
void redraw_aim_error(const World& world, const Content& content, const Ship& ship, Mind& mind);

}  // namespace toroids
