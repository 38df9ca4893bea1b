// The things that a level can put into the world.
#pragma once

#include <variant>

#include "content/brains/squad_doctrine.hpp"
#include "content/levels/level_map.hpp"
#include "content/ships/ship_type.hpp"

namespace toroids {

enum class TeamId : std::uint8_t {};
inline constexpr std::size_t max_teams = 16;
enum class SquadDefId : std::uint16_t {};

struct RockSpawn {
    int size = 3;
};
struct ShipSpawn {
    ShipTypeId type{};
    TeamId team{};
    std::optional<PatrolRouteId> route;
    std::optional<BrainId> brain;  ///< in place of its type's
};
using SpawnDef = std::variant<RockSpawn, ShipSpawn, PickupKind, SquadDefId>;

/// In level coordinates.
struct Placement {
    Vec2 at;
    Vec2 velocity;
    Angle heading;
};

/// A level's definition of a squad. Each time that it is brought in, a new squad is raised from it.
struct SquadDef {
    DoctrineId doctrine{};
    SquadParams drill;
    std::vector<ShipTypeId> ships;       ///< the first leads
    std::vector<ShipTypeId> reserves;    ///< with any, it has a relay to call them with
    std::optional<PlaybookId> playbook;  ///< of that ship, and lost with it
    TeamId team{};
    std::optional<Placement> where;
    float scatter = 0;  ///< each ship starts up to this far from its slot
    std::optional<PatrolRouteId> route;
    std::optional<Vec2> fallback;  ///< where it retreats to
};

}  // namespace toroids
