// What each system of a step works on.
#pragma once

#include "sim/world/events.hpp"

namespace toroids {

struct StepContext {
    World& world;
    const GameContent& content;
    Events& events;

    const GameRules& rules() const { return content.assets.rules; }
    /// Where a seat's score and counts go. Null with no seat, and once the result is final.
    PlayerState* tally(std::optional<PlayerSeat> seat) const {
        return seat && !world.progress.outcome ? &world.players[index_of(*seat)] : nullptr;
    }
    void report(const Event& event) const { events.push_back(event); }
};

}  // namespace toroids
