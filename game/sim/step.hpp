// The simulation's two entry points. Both are pure: the same inputs give the same bits.
#pragma once

#include <span>

#include "sim/command.hpp"
#include "sim/events.hpp"
#include "sim/laps.hpp"
#include "sim/relays.hpp"

namespace toroids {

struct StepMemory;

inline constexpr std::size_t most_seats = 2;
/// Of Setup::shift, along either axis.
inline constexpr float farthest_shift = 1e9f;

struct Setup {
    std::uint64_t seed = 1;
    Difficulty difficulty = Difficulty::Normal;
    Vec2 shift;             ///< moves the level's origin, and with it every stored position
    std::size_t seats = 1;  ///< in a level that has a player; at most `most_seats`
};

/// The level at tick 0.
World create_world(const Content& content, const Setup& setup, Events& events);

/// One tick. `commands` has one entry for each of `world.ships`, in the same order. `events`
/// starts empty.
void step(World& world, const Content& content, std::span<const Command> commands,
          std::span<const Directive> directives, Events& events, Laps& laps, StepMemory& memory);

}  // namespace toroids
