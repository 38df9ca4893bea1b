// Which thing to shoot next, and whether a shot fired now would count. It aims only at what the
// forecast leaves standing, which includes the fragments of rocks that are not yet broken.
#pragma once

#include "toroids/ai/foresight/forecast.hpp"
#include "toroids/ai/steering/flight.hpp"

namespace toroids::ai {

struct GunModel {
    float speed = 1;
    float life = 1;  ///< of a shot, in seconds
    float radius = 0;
    int damage = 1;
    float muzzle = 0;   ///< how far from the ship's centre a shot starts
    float inherit = 0;  ///< the share of the ship's velocity that a shot keeps
    Angle arc;          ///< how far off the nose it can aim
    float ready_in = 0;

    /// A shot that does not wrap starts at the ship's centre, if its muzzle is over an edge.
    Bullet fired(const ForecastEnvironment& field, const Mover& ship, Angle bearing) const;
};

struct FiringSolution {
    std::size_t contact = 0;
    Angle bearing;
    Vec2 meeting;  ///< from the ship, to where the shot will meet it
};

/// The target that gives the most for the time that it takes to bring the gun to bear. One that is
/// on course to hit the ship comes first. Any image of a target will do.
std::optional<FiringSolution> choose_aim(const ForecastEnvironment& field, const Forecast& forecast,
                                         const Mover& ship, Angle heading, Angle turn_rate,
                                         const GunModel& cannon);

/// Whether the first thing in a bullet's way is a target, and is hit squarely.
bool would_count(const ForecastEnvironment& field, const Forecast& forecast, const Bullet& bullet);

}  // namespace toroids::ai
