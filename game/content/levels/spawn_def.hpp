// Definitions of what a level can spawn: rocks, ships, pickups and squads.
#pragma once

#include <variant>

#include "content/brains/squad_doctrine.hpp"
#include "content/levels/level_map.hpp"
#include "content/ships/ship_type.hpp"

namespace toroids {

enum class TeamId : std::uint8_t {};
inline constexpr std::size_t max_teams = 16;
inline constexpr int max_ship_rank = 12;
enum class SquadDefId : std::uint16_t {};

struct RockSpawn {
    int size = 3;
};
struct ShipSpawn {
    ShipTypeId type{};
    TeamId team{};
    std::optional<PatrolRouteId> route;
    std::optional<BrainId> brain;  ///< Overrides the ship type's brain.
};
using SpawnDef = std::variant<RockSpawn, ShipSpawn, PickupKind, SquadDefId>;

/// A starting position, velocity and heading, in level coordinates.
struct SpawnKinematics {
    Vec2 at;
    Vec2 velocity;
    Angle heading;
};

/// A level's definition of a squad. Each spawn of it creates a new squad.
struct SquadDef {
    DoctrineId doctrine{};
    SquadParams params;
    std::vector<ShipTypeId> ships;       ///< The first ship is the leader.
    std::vector<ShipTypeId> reserves;    ///< If there are any, the squad has a relay to call them.
    std::optional<PlaybookId> playbook;  ///< Belongs to the first ship, and is lost with it.
    TeamId team{};
    std::optional<SpawnKinematics> placement;
    float scatter = 0;  ///< Each ship starts up to this far from its slot.
    int rank = 0;       ///< Added to the rank of each of its ships.
    std::optional<PatrolRouteId> route;
    std::optional<Vec2> fallback;  ///< The position that the squad retreats to.
};

}  // namespace toroids
