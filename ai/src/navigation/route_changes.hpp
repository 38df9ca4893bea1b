// Decides whether the changes to a map affect one route.
#pragma once

#include <cstdint>

#include "toroids/ai/navigation/route.hpp"

namespace toroids::ai {

enum class ChangeEffect : std::uint8_t {
    None,
    Outdated,  ///< The route can still be followed, but there may now be a better one.
    Blocked,   ///< The route can no longer be followed.
};

/// The effect of the changes since `plan.revision` on the part of its route that is ahead of an
/// agent at `at`. An opening counts if it is within `shortcut_range` of that part.
ChangeEffect effect_of_changes(const NavMap& map, const RoutePlan& plan, Point at, float radius,
                               float shortcut_range);

}  // namespace toroids::ai
