// Target selection and predictive aiming (leading a target): which contact to shoot next, and
// whether a shot fired now would hit one. It aims only at contacts that survive the forecast, which
// include the predicted fragments of rocks that are not yet broken.
#pragma once

#include "toroids/ai/foresight/forecast.hpp"
#include "toroids/ai/steering/flight.hpp"

namespace toroids::ai {

/// The order in which a game's step applies a ship's controls and fires its gun.
enum class FiringOrder : std::uint8_t {
    TurnThenFire,  ///< A shot leaves with the heading and velocity that the controls have just set.
    FireThenTurn,  ///< A shot leaves with the heading and velocity that the step began with.
};

struct GunModel {
    float speed = 1;
    float life = 1;  ///< A shot's lifetime, in seconds.
    float radius = 0;
    int damage = 1;
    float muzzle = 0;   ///< How far from the ship's centre a shot starts.
    float inherit = 0;  ///< The fraction of the ship's velocity that a shot inherits.
    Angle arc;          ///< How far off the ship's heading the gun can aim.
    float ready_in = 0;
    FiringOrder order = FiringOrder::TurnThenFire;
    /// The seconds between shots. If it is set, the pilot plans the order of its last shots.
    float interval = 0;

    /// Returns the bullet that firing along `bearing` would make. If shots do not wrap and the
    /// muzzle is over an edge, the bullet starts at the ship's centre.
    Bullet fired(const ForecastEnvironment& environment, const Mover& ship, Angle bearing) const;
};

/// Another ship that shoots at the same targets.
struct Rival {
    Mover mover;
    Angle heading;
    Angle turn_rate = half_turn;  ///< Per second.
    GunModel gun;
};

/// What else bears on the choice of a target.
struct AimContext {
    float invulnerable_for = 0;  ///< Until this time, no contact is a threat.
    std::span<const Rival> rivals;
};

struct FiringSolution {
    std::size_t contact = 0;
    Angle bearing;
    Vec2 intercept_offset;  ///< From the ship to where the shot will meet the target.
};

/// Chooses the target with the best trade between its worth and the time needed to aim at it. Every
/// image is considered. A target gains worth if it is on a collision course with the ship, and more
/// if it cannot be sidestepped. It loses worth if a rival can hit it sooner, or if its fragments
/// would add to a crowd.
std::optional<FiringSolution> choose_aim(const ForecastEnvironment& environment,
                                         const Forecast& forecast, const Mover& ship, Angle heading,
                                         Angle turn_rate, const GunModel& gun,
                                         const AimContext& context = {});

/// Returns whether the first contact in a bullet's path is a target, and the hit is not a graze.
bool would_hit_target(const ForecastEnvironment& environment, const Forecast& forecast,
                      const Bullet& bullet);

/// Returns whether to fire `bullet`. It must hit a target. Unless that is the target of `aim`, the
/// hit must also be worth the fragments that it would add to a crowd.
bool is_worth_firing(const ForecastEnvironment& environment, const Forecast& forecast,
                     const Mover& ship, const Bullet& bullet,
                     const std::optional<FiringSolution>& aim, const AimContext& context = {});

}  // namespace toroids::ai
