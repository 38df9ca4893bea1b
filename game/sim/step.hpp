// The simulation's two entry points. Both are deterministic: the same inputs give bit-identical
// results.
#pragma once

#include <span>

#include "sim/combat/relays.hpp"
#include "sim/system_timings.hpp"
#include "sim/world/command.hpp"
#include "sim/world/events.hpp"

namespace toroids {

struct StepScratch;

inline constexpr std::size_t max_seats = 2;
/// The limit on MatchSetup::shift along either axis.
inline constexpr float max_origin_shift = 1e9f;

struct MatchSetup {
    std::uint64_t seed = 1;
    Difficulty difficulty = Difficulty::Normal;
    Vec2 shift;  ///< Moves the level's origin, and with it every stored position.
    /// The number of players, up to `max_seats`, if the level has any. A duel always has two.
    std::size_t seats = 1;
};

/// Returns the level's world at tick 0.
World create_world(const GameContent& content, const MatchSetup& setup, Events& events);

/// Advances the world by one tick. `commands` has one entry for each of `world.ships`, in the same
/// order. `events` must start empty.
void step(World& world, const GameContent& content, std::span<const Command> commands,
          std::span<const RelayCommand> relay_commands, Events& events, SystemTimings& timings,
          StepScratch& scratch);

}  // namespace toroids
