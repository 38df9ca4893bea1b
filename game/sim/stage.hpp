// What each system of a step works on.
#pragma once

#include "sim/events.hpp"

namespace toroids {

struct Stage {
    World& world;
    const Content& content;
    Events& events;

    const Rules& rules() const { return content.assets.rules; }
    /// Where a seat's score and counts go. Null with no seat, and once the result is final.
    Player* tally(std::optional<Seat> seat) const {
        return seat && !world.progress.outcome ? &world.players[index_of(*seat)] : nullptr;
    }
    void report(const Event& event) const { events.push_back(event); }
};

}  // namespace toroids
