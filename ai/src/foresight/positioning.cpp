#include "positioning.hpp"

#include "target_scorer.hpp"

namespace toroids::ai {
namespace {

// The ship changes its position at this share of its top speed.
constexpr float cruise_share = 0.48f;
constexpr float slowing_seconds = 0.8f;
// The firing position is this far in from a corner, as a share of the arena's shorter side.
constexpr float corner_inset = 0.11f;

// Returns a course past the nearest target, if only an edge that stops shots is in the way.
std::optional<Vec2> way_over_edge(const AceInput& input, const Forecast& forecast) {
    const ForecastEnvironment& environment = input.environment;
    if (!environment.corner) return std::nullopt;
    const Mover& ship = input.vehicle.mover;
    std::optional<Vec2> nearest;
    float target_radius = 0;
    for (const Contact& contact : forecast.contacts()) {
        const Vec2 offset = environment.space.displacement(ship.at, contact.mover.at);
        if (!contact.is_target() || (nearest && length_squared(offset) >= length_squared(*nearest)))
            continue;
        nearest = offset;
        target_radius = contact.mover.radius;
    }
    if (!nearest || !cast_edges(environment.space, {ship.at, *nearest}, *environment.corner) ||
        cast_walls(environment.space, {ship.at, *nearest}, ship.radius, environment.walls))
        return std::nullopt;
    // A course straight at the target would be unsafe, and so would never be flown.
    const float berth = ship.radius + target_radius + 2 * input.lookahead.margin;
    return unit(*nearest + right_of(unit(*nearest)) * berth);
}

// Returns the speed along its heading for a ship on rails that is turning to aim.
float speed_on_rails(const AceInput& input, const Forecast& forecast) {
    const ForecastEnvironment& environment = input.environment;
    const Space& space = environment.space;
    if (!environment.corner || space.has_edges()) return 0;
    const Mover& ship = input.vehicle.mover;
    const float cruise = cruise_share * input.vehicle.model.top_speed;
    const Vec2 size = space.size();
    const Vec2 at = space.coordinates(ship.at, *environment.corner);
    // A ship that backs over an edge must turn round to its targets, which backs it over the edge
    // again. Going forwards takes it towards them, and so away from the edge.
    if (std::min({at.x, at.y, size.x - at.x, size.y - at.y}) < ship.radius) return cruise;

    // From near a corner, every target is within a small turn. That needs a long, clear shot. In a
    // crowd the ship keeps still instead, so that the gaps that it shoots open come to it.
    if (!environment.walls.empty() || input.gun.speed * input.gun.life < length(size) ||
        crowding(space, forecast, ship.radius) >= max_sparse_crowding)
        return 0;
    const float inset = corner_inset * std::min(size.x, size.y);
    const Vec2 position{at.x < size.x / 2 ? inset : size.x - inset,
                        at.y < size.y / 2 ? inset : size.y - inset};
    return dot(direction(input.vehicle.heading),
               limited((position - at) / slowing_seconds, cruise));
}

}  // namespace

DesiredMotion motion_for_aiming(const AceInput& input, const Forecast& forecast,
                                const std::optional<FiringSolution>& aim) {
    const VehicleState& vehicle = input.vehicle;
    DesiredMotion desired = input.desired;
    if (desired.velocity) return desired;
    if (const auto way = aim ? std::nullopt : way_over_edge(input, forecast))
        return {.velocity = *way * (cruise_share * vehicle.model.top_speed)};
    if (!aim || input.gun.arc >= half_turn) return desired;
    desired.face = aim->bearing;
    // A ship on rails steers whenever it aims, so it sets its speed and does not coast.
    if (vehicle.model.on_rails && !vehicle.model.motor.is_car())
        desired.velocity = direction(vehicle.heading) * speed_on_rails(input, forecast);
    return desired;
}

}  // namespace toroids::ai
