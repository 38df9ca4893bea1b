#include "toroids/ai/foresight/gunnery.hpp"

#include <utility>

#include "toroids/ai/space/prediction.hpp"

namespace toroids::ai {
namespace {

// Fractions of a target's core radius. A shot is fired if it would hit within max_miss_to_fire of
// the centre, and the gun turns until it points within aim_tolerance.
constexpr float max_miss_to_fire = 0.85f;
constexpr float aim_tolerance = 0.4f;
// The cost of a second of turning and of a second of shot flight, where a second of waiting to fire
// costs 1.
constexpr float turning_cost = 0.7f;
constexpr float flight_cost = 0.1f;
// A target that will hit the ship within threat_seconds gains up to max_threat_worth seconds of
// worth for each unit of its harm.
constexpr float threat_seconds = 2.5f;
constexpr float threat_margin = 6;
constexpr float max_threat_worth = 1;

// Returns the seconds that a shot from the origin takes to reach a target that is `offset` away.
std::optional<float> shot_flight_time(Vec2 offset, Vec2 velocity, const GunModel& gun) {
    const float c = length_squared(offset) - gun.muzzle * gun.muzzle;
    if (c <= 0) return 0.0f;
    const float half_b = dot(offset, velocity) - gun.muzzle * gun.speed;
    const float discriminant =
        half_b * half_b - (length_squared(velocity) - gun.speed * gun.speed) * c;
    if (discriminant < 0 || std::sqrt(discriminant) <= half_b) return std::nullopt;
    return c / (std::sqrt(discriminant) - half_b);
}

struct AimCandidate {
    Vec2 aim_offset;  // To the intercept point, in the frame whose velocity shots inherit.
    float wait_seconds = 0;
    float turn_seconds = 0;
    float flight_seconds = 0;
};

struct AimSolver {
    const ForecastEnvironment& environment;
    const Mover& ship;
    Angle heading;
    Angle turn_rate;
    const GunModel& gun;

    // The target moves while the gun turns, so the wait is refined in a second pass.
    std::optional<AimCandidate> solve(const Contact& target, Vec2 image) const {
        const Vec2 relative_velocity = target.mover.velocity - ship.velocity * gun.inherit;
        AimCandidate solution{.wait_seconds = gun.ready_in};
        for (int pass = 0; pass < 2; ++pass) {
            const Vec2 offset =
                image + (target.mover.velocity - ship.velocity) * solution.wait_seconds;
            const auto flight = shot_flight_time(offset, relative_velocity, gun);
            if (!flight || *flight > gun.life) return std::nullopt;
            solution.flight_seconds = *flight;
            solution.aim_offset = offset + relative_velocity * *flight;
            const Angle slack{aim_tolerance * target.core /
                              (length(solution.aim_offset) + target.core)};
            const Angle turn = abs(turn_between(heading, angle_of(solution.aim_offset)));
            solution.turn_seconds = std::max(0.0f, (turn - gun.arc - slack) / turn_rate);
            // A turn that fits in the coming step is finished before the gun fires.
            const float wait = std::max(
                {gun.ready_in, solution.turn_seconds - environment.tick, target.from - *flight});
            if (std::exchange(solution.wait_seconds, wait) == wait) break;
        }
        return solution;
    }

    float threat_worth(const Contact& target) const {
        const Mover padded_ship{ship.at, ship.velocity, ship.radius + threat_margin};
        const auto crash =
            first_contact(environment.space, padded_ship, target.mover, threat_seconds);
        return crash ? target.harm * max_threat_worth * (1 - crash->seconds / threat_seconds) : 0;
    }

    bool has_line_of_fire(const Forecast& forecast, const AimCandidate& solution) const {
        Bullet bullet =
            gun.fired(environment, advanced(environment.space, ship, solution.wait_seconds),
                      angle_of(solution.aim_offset));
        if (solution.wait_seconds == 0) return would_hit_target(environment, forecast, bullet);
        bullet.life = solution.flight_seconds;
        return environment.flight_time(bullet) >= solution.flight_seconds;
    }
};

}  // namespace

Bullet GunModel::fired(const ForecastEnvironment& environment, const Mover& ship,
                       Angle bearing) const {
    const Vec2 out = direction(bearing);
    const bool is_over_edge =
        environment.corner &&
        cast_edges(environment.space, {ship.at, out * muzzle}, *environment.corner);
    return {{is_over_edge ? ship.at : environment.space.moved(ship.at, out * muzzle),
             out * speed + ship.velocity * inherit, radius},
            life,
            damage};
}

std::optional<FiringSolution> choose_aim(const ForecastEnvironment& environment,
                                         const Forecast& forecast, const Mover& ship, Angle heading,
                                         Angle turn_rate, const GunModel& gun) {
    const AimSolver solver{environment, ship, heading, turn_rate, gun};
    const auto contacts = forecast.contacts();
    std::optional<FiringSolution> best;
    float best_cost = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const Contact& target = contacts[i];
        if (!target.is_target()) continue;
        const float worth = target.worth + solver.threat_worth(target);
        const Vec2 relative_velocity = target.mover.velocity - ship.velocity * gun.inherit;
        const Box reach = Box::around({}, -relative_velocity * gun.life, gun.speed * gun.life);
        environment.space.for_each_image(
            environment.space.displacement(ship.at, target.mover.at), reach, [&](Vec2 image) {
                const auto solution = solver.solve(target, image);
                if (!solution) return;
                // A long shot at an agile target is likely to miss, so its worth is discounted.
                const float dodge_distance =
                    target.agility * solution->flight_seconds * solution->flight_seconds / 2;
                const float cost = solution->wait_seconds + turning_cost * solution->turn_seconds +
                                   flight_cost * solution->flight_seconds -
                                   worth * std::sqrt(target.core / (target.core + dodge_distance));
                if (cost >= best_cost || !solver.has_line_of_fire(forecast, *solution)) return;
                best_cost = cost;
                best = {i, angle_of(solution->aim_offset),
                        image + target.mover.velocity *
                                    (solution->wait_seconds + solution->flight_seconds)};
            });
    }
    return best;
}

bool would_hit_target(const ForecastEnvironment& environment, const Forecast& forecast,
                      const Bullet& bullet) {
    const auto hit = forecast.predict_hit(environment, bullet);
    return hit && hit->miss < max_miss_to_fire && forecast.contacts()[hit->contact].is_target();
}

}  // namespace toroids::ai
