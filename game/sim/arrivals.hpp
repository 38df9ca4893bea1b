// Putting things into the world: at the start, and later behind a warning mark.
#pragma once

#include "sim/stage.hpp"

namespace toroids {

void place_level(const Stage& stage);
/// Adds to the arrivals, unless too many are waiting.
void send_for(const Stage& stage, const Arrival& arrival);
void land_arrivals(const Stage& stage);

/// The room that an arrival will take up.
float radius_of(const Arrival& arrival, const Content& content);

}  // namespace toroids
