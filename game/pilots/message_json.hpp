// The parts that several of the messages to a program share.
#pragma once

#include "match/event_log_json.hpp"

namespace toroids::records {

inline Json vector_json(Vec2 vector) { return {rounded(vector.x), rounded(vector.y)}; }

/// `to` is `from` plus the span, so it lies outside the arena if the segment crosses the seam.
inline Json segment_json(const World& world, ai::Segment segment) {
    const Vec2 from = world.level_coordinates(segment.start);
    return {{"from", vector_json(from)}, {"to", vector_json(from + segment.span)}};
}

/// Times have a decimal place more than lengths, so that a program can count the ticks.
inline double seconds_json(Ticks time) {
    return std::round(std::max(time.count, 0) * 1000.0 / ticks_per_second) / 1000;
}

/// Adds `hull`, `handling`, `weapon` and `abilities`, with the keys and units of a ship's file.
void add_ship_type(Json& message, const ShipType& type);
Json terrain_json(const World& world);
Json upgrade_json(const Assets& assets, UpgradeId upgrade);

}  // namespace toroids::records
