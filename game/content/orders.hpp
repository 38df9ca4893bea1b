// The things that a level can put into the world.
#pragma once

#include <variant>

#include "content/chart.hpp"
#include "content/doctrine.hpp"
#include "content/ship_type.hpp"

namespace toroids {

enum class TeamId : std::uint8_t {};
inline constexpr std::size_t max_teams = 16;
enum class SquadPlanId : std::uint16_t {};

struct RockOrder {
    int size = 3;
};
struct ShipOrder {
    ShipTypeId type{};
    TeamId team{};
    std::optional<ItineraryId> route;
    std::optional<BrainId> brain;  ///< in place of its type's
};
using Order = std::variant<RockOrder, ShipOrder, Item, SquadPlanId>;

/// In level coordinates.
struct Placement {
    Vec2 at;
    Vec2 velocity;
    Angle heading;
};

/// A level's definition of a squad. Each time that it is brought in, a new squad is raised from it.
struct SquadPlan {
    DoctrineId doctrine{};
    SquadDrill drill;
    std::vector<ShipTypeId> ships;       ///< the first leads
    std::vector<ShipTypeId> reserves;    ///< with any, it has a relay to call them with
    std::optional<PlaybookId> playbook;  ///< of that ship, and lost with it
    TeamId team{};
    std::optional<Placement> where;
    float scatter = 0;  ///< each ship starts up to this far from its slot
    std::optional<ItineraryId> route;
    std::optional<Vec2> fallback;  ///< where it retreats to
};

}  // namespace toroids
