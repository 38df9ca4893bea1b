// Route invalidation: decides, from a map's log, whether its changes affect one route. navigate()
// does this by itself.
#pragma once

#include <cstdint>

#include "toroids/ai/navigation/route.hpp"

namespace toroids::ai {

enum class ChangeEffect : std::uint8_t {
    None,
    Outdated,  ///< The route can still be followed, but there may now be a better one.
    Blocked,   ///< A wall is in the route's way, or the agent can no longer take one of its links.
};

/// The effect of the changes since `plan.revision` on the part of its route that is ahead of
/// `agent`. A removed wall, a lower cost or a new link counts if it is within `shortcut_range` of
/// that part. If the plan found no path, every removed wall and new link counts. If the log does
/// not go back far enough, the plan is at least outdated.
ChangeEffect effect_of_changes(const NavMap& map, const RoutePlan& plan, const Mover& agent,
                               float shortcut_range);

}  // namespace toroids::ai
