// JSON helpers shared by event_log.cpp (simulation events) and event_log_decisions.cpp (AI
// decisions).
#pragma once

#include <nlohmann/json.hpp>

#include "match/match.hpp"

namespace toroids::records {

using Json = nlohmann::ordered_json;

inline double rounded(double value) { return std::round(value * 100) / 100; }

inline std::string to_json_line(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

inline Json with(Json json, const char* key, Json value) {
    json[key] = std::move(value);
    return json;
}

inline Json position(const World& world, Point at) {
    const Vec2 flat = world.level_coordinates(at);
    const Vec2 size = world.space.size();
    return {rounded(std::fmod(rounded(flat.x), size.x)),
            rounded(std::fmod(rounded(flat.y), size.y))};
}

/// Returns degrees from 0 to 360.
inline double heading_json(Angle angle) {
    const double degrees = rounded(angle.in_degrees());
    return std::fmod(rounded(std::fmod(degrees, 360) + (degrees < 0 ? 360 : 0)), 360);
}

/// Adds the key `target` for an entity id, or `at` for a point. Adds nothing if there is no target.
inline Json with_target(Json json, const World& world, const Target& target) {
    std::visit(
        Overloaded{[](std::monostate) {}, [&](Point at) { json["at"] = position(world, at); },
                   [&](auto id) { json["target"] = id; }},
        target);
    return json;
}

inline Json ship_record(const GameContent& content, Ticks at, const char* type,
                        const ShipIdentity& ship) {
    Json json{{"tick", at.count},
              {"type", type},
              {"id", ship.ship},
              {"ship", content.assets.ships.name(ship.type)}};
    if (ship.seat) json["seat"] = index_of(*ship.seat) + 1;
    return json;
}

std::string trace_lines(const Match& match, const StateTrace& trace, bool destroyed);
std::string trace_lines(const Match& match, const LabelTrace& trace);
std::string trace_lines(const Match& match, const MindTrace& trace);
std::string trace_lines(const Match& match, const SquadTrace& trace);
std::string trace_lines(const Match& match, const RadioTrace& trace);

}  // namespace toroids::records
