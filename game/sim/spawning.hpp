// Putting things into the world at once, with no warning mark.
#pragma once

#include "sim/capacity.hpp"

namespace toroids {

/// `ship` has its body, and whatever says where it belongs. Its turrets come with it.
Ship& spawn_ship(const Stage& stage, const ShipOrder& order, Ship ship);
Ship& spawn_player(const Stage& stage, Seat seat, const Body& body);

/// What there is no room for becomes an arrival. A pickup that is put there stays.
void place(const Stage& stage, Occupancy& occupancy, const Order& order, const Body& body);
/// With `swapped`, the ships start half a turn round the arena's centre.
void place_level(const Stage& stage, bool swapped);

}  // namespace toroids
