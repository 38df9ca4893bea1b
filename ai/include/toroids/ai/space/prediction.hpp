// Looking ahead on a torus, for things that keep their velocity.
//
// The answer often involves an image that is not the nearest one now: a rock that has just flown
// past comes round again, and a fleeing ship is sooner hit from in front. So each query searches
// every image within reach of its horizon, and costs in proportion to the number of arenas that
// reach covers. Times are in seconds; horizons are finite.
#pragma once

#include <optional>

#include "toroids/ai/space/torus.hpp"

namespace toroids::ai {

struct Approach {
    float seconds = 0;
    Vec2 offset;  ///< from the first mover's centre to the second's, at that time
};

/// When, within `horizon`, the centres are closest.
Approach closest_approach(const Torus& torus, const Mover& a, const Mover& b, float horizon);

/// When, within `horizon`, the circles first touch: at once, if they overlap.
std::optional<Approach> first_contact(const Torus& torus, const Mover& a, const Mover& b,
                                      float horizon);

/// The earliest time, within `horizon`, at which something leaving `from` at `speed` can meet the
/// target's centre. The offset leads from `from` to the meeting point: aim along it.
std::optional<Approach> intercept(const Torus& torus, Point from, float speed, const Mover& target,
                                  float horizon);

}  // namespace toroids::ai
