// How anyone gets about: navigation picks a point to head for, and steering accelerates towards it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <toroids/ai/core/status.hpp>
#include <toroids/ai/navigation/navigator.hpp>

#include "world.hpp"

namespace stealth {

struct Body {
    static constexpr float radius = 8;

    std::uint32_t id = 0;  ///< From 1. It is the subject of the agent's debug shapes.
    std::string name;
    ai::Point at;
    ai::Vec2 velocity{};
    ai::Angle facing{};
    ai::Navigator navigator{};
    ai::Point trail_end = at;  ///< How far its trail has been drawn.

    ai::Mover mover() const { return {at, velocity, radius}; }
};

/// Moves for one tick along a route. Succeeds at its end, and fails if there is no route.
ai::Status go_to(World& world, Body& body, ai::Point goal, float speed);

/// Adds an event to the story: the agent's name, and then `deed`.
void tell(World& world, const Body& body, std::string_view deed);

}  // namespace stealth
