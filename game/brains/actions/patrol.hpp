// Patrols, for ships and squads alike: round an itinerary if the level gives one, and otherwise
// from beacon to beacon by the table of next hops.
#pragma once

#include <span>

#include "content/levels/level_map.hpp"

namespace toroids {

struct PatrolState {
    std::uint16_t stop = 0;           ///< of the itinerary
    std::optional<ai::NodeId> hop;    ///< the beacon that it is flying to
    std::optional<ai::NodeId> bound;  ///< the one that it means to end at
    bool arrived = false;             ///< at the end of either
};

struct PatrolQuery {
    Point at;
    float reach = 0;  ///< this near to a stop counts as there
    std::optional<PatrolRouteId> route;
    std::optional<Point> interest;     ///< between beacons, it is bound for this place's sector
    std::optional<Point> skip;         ///< a stop that it has passed, or can get no nearer to
    std::span<const Mover> obstacles;  ///< a stop that one of these sits on is met at its edge
};

struct PatrolLeg {
    Point to;
    bool is_last = false;
};

/// Nothing in a level that has neither an itinerary for it nor beacons.
std::optional<PatrolLeg> next_leg(const LevelMap& chart, PatrolState& tour,
                                  const PatrolQuery& tourist, Random& random);

/// `course`, turned away from a wall or a contrary current that is less than `ahead` in front.
Angle clear_course(const LevelMap& chart, const Mover& self, Angle course, float ahead);

}  // namespace toroids
