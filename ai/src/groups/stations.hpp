#pragma once

#include "toroids/ai/groups/marching.hpp"

namespace toroids::ai {

/// The last step of a march: from the anchor, which is `turning` a second, to each post's station,
/// and the formation's error.
void set_stations(Formation& formation, const March& march, const MarchingOrders& orders,
                  Angle turning);

}  // namespace toroids::ai
