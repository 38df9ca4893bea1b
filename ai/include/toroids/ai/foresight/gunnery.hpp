// Target selection and predictive aiming (leading a target): which contact to shoot next, and
// whether a shot fired now would hit one. It aims only at contacts that survive the forecast, which
// include the predicted fragments of rocks that are not yet broken.
#pragma once

#include "toroids/ai/foresight/forecast.hpp"
#include "toroids/ai/steering/flight.hpp"

namespace toroids::ai {

struct GunModel {
    float speed = 1;
    float life = 1;  ///< A shot's lifetime, in seconds.
    float radius = 0;
    int damage = 1;
    float muzzle = 0;   ///< How far from the ship's centre a shot starts.
    float inherit = 0;  ///< The fraction of the ship's velocity that a shot inherits.
    Angle arc;          ///< How far off the ship's heading the gun can aim.
    float ready_in = 0;

    /// Returns the bullet that firing along `bearing` would make. If shots do not wrap and the
    /// muzzle is over an edge, the bullet starts at the ship's centre.
    Bullet fired(const ForecastEnvironment& environment, const Mover& ship, Angle bearing) const;
};

struct FiringSolution {
    std::size_t contact = 0;
    Angle bearing;
    Vec2 intercept_offset;  ///< From the ship to where the shot will meet the target.
};

/// Chooses the target with the best trade between its worth and the time needed to aim at it. A
/// target on a collision course with the ship gets extra worth. Every image is considered.
std::optional<FiringSolution> choose_aim(const ForecastEnvironment& environment,
                                         const Forecast& forecast, const Mover& ship, Angle heading,
                                         Angle turn_rate, const GunModel& gun);

/// Returns whether the first contact in a bullet's path is a target, and the hit is not a graze.
bool would_hit_target(const ForecastEnvironment& environment, const Forecast& forecast,
                      const Bullet& bullet);

}  // namespace toroids::ai
