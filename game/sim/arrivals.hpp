// Putting things into the world: at the start, and later behind a warning mark.
#pragma once

#include "sim/stage.hpp"

namespace toroids {

/// At once, with no mark. A pickup that is put there stays.
void place(const Stage& stage, const Order& order, const Body& body);
/// With `swapped`, the ships start half a turn round the arena's centre.
void place_level(const Stage& stage, bool swapped);
/// At once, with no mark. `ship` has its body, and whatever says where it belongs. Its turrets come
/// with it.
Ship& spawn_ship(const Stage& stage, const ShipOrder& order, Ship ship);

/// Adds to the arrivals, unless too many are waiting.
void send_for(const Stage& stage, const Arrival& arrival);
/// The same for a wave or a tactic, with each count times `scale`. It does not bring a fixture
/// while one of that type and team stands.
void send_groups(const Stage& stage, std::span<const Wave::Group> groups, Ticks start, float scale,
                 std::optional<SortieId> sortie = {});
void land_arrivals(const Stage& stage);

/// The room that an arrival will take up.
float radius_of(const Arrival& arrival, const Content& content);

}  // namespace toroids
