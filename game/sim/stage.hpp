// What each system of a step works on.
#pragma once

#include "sim/events.hpp"

namespace toroids {

struct Stage {
    World& world;
    const Content& content;
    Events& events;

    const Rules& rules() const { return content.assets.rules; }
    void report(const Event& event) const { events.push_back(event); }
};

}  // namespace toroids
