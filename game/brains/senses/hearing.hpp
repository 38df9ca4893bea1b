// The event-driven senses. The events of a simulation step (a shot fired, a hit taken, a watched
// enemy destroyed) become stimuli, which reach each ship after its reaction delay.
#pragma once

#include "brains/mind_store.hpp"
#include "sim/world/events.hpp"
#include "sim/world/ship_index.hpp"

namespace toroids {

/// A compact copy of the fields that decide whether a ship senses an event, so that most ships are
/// rejected without touching their Mind.
struct HearingListener {
    Mind* mind = nullptr;
    float hearing_range = 0;  ///< Zero while the ship's delay line has no space for another noise.
    ShipId watched_enemy{};
};

/// Queues a stimulus for each ship that senses one of `events`. Call it after each step.
/// `listeners` is scratch memory.
void dispatch_stimuli(const World& world, const GameContent& content, const ShipSpatialIndex& index,
                      MindStore& minds, const Events& events,
                      std::vector<HearingListener>& listeners);

/// Returns the time at which the ship will react to what it senses now. The difficulty scales the
/// reaction delay.
Ticks reaction_due_time(const World& world, const GameContent& content, const Ship& ship,
                        const SenseParams& senses);

/// Draws a new aim error from a normal distribution. It is called when a mind is created, and after
/// each shot.
void resample_aim_error(const World& world, const GameContent& content, const Ship& ship,
                        Mind& mind);

}  // namespace toroids
