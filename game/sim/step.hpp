// The simulation's two entry points. Both are pure: the same inputs give the same bits.
#pragma once

#include <span>

#include "sim/combat/relays.hpp"
#include "sim/system_timings.hpp"
#include "sim/world/command.hpp"
#include "sim/world/events.hpp"

namespace toroids {

struct StepScratch;

inline constexpr std::size_t most_seats = 2;
/// Of Setup::shift, along either axis.
inline constexpr float farthest_shift = 1e9f;

struct MatchSetup {
    std::uint64_t seed = 1;
    Difficulty difficulty = Difficulty::Normal;
    Vec2 shift;             ///< moves the level's origin, and with it every stored position
    std::size_t seats = 1;  ///< in a level that has a player; at most `most_seats`
};

/// The level at tick 0.
World create_world(const GameContent& content, const MatchSetup& setup, Events& events);

/// One tick. `commands` has one entry for each of `world.ships`, in the same order. `events`
/// starts empty.
void step(World& world, const GameContent& content, std::span<const Command> commands,
          std::span<const RelayCommand> directives, Events& events, SystemTimings& laps,
          StepScratch& memory);

}  // namespace toroids
