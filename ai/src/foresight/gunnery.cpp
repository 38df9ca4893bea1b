#include "toroids/ai/foresight/gunnery.hpp"

#include <utility>

#include "toroids/ai/space/prediction.hpp"

namespace toroids::ai {
namespace {

// Fractions of a target's core radius. A shot is fired if it would hit within max_miss_to_fire of
// the centre, and the gun turns until it points within aim_tolerance.
constexpr float square_hit = 0.85f;
constexpr float aiming_room = 0.4f;
// The cost of a second of turning and of a second of shot flight, where a second of waiting to fire
// costs 1.
constexpr float turning_cost = 0.7f;
constexpr float flight_cost = 0.1f;
// A target that will hit the ship within threat_seconds gains up to max_threat_worth seconds of
// worth for each unit of its harm.
constexpr float threat_seconds = 2.5f;
constexpr float threat_margin = 6;
constexpr float urgency = 1;

// Returns the seconds that a shot from the origin takes to reach a target that is `offset` away.
std::optional<float> flight_to(Vec2 offset, Vec2 velocity, const GunModel& cannon) {
    const float c = length_squared(offset) - cannon.muzzle * cannon.muzzle;
    if (c <= 0) return 0.0f;
    const float half_b = dot(offset, velocity) - cannon.muzzle * cannon.speed;
    const float discriminant =
        half_b * half_b - (length_squared(velocity) - cannon.speed * cannon.speed) * c;
    if (discriminant < 0 || std::sqrt(discriminant) <= half_b) return std::nullopt;
    return c / (std::sqrt(discriminant) - half_b);
}

struct Solution {
    Vec2 line;  // To the intercept point, in the frame whose velocity shots inherit.
    float wait = 0;
    float turning = 0;
    float flight = 0;
};

struct Gunner {
    const ForecastEnvironment& field;
    const Mover& ship;
    Angle heading;
    Angle turn_rate;
    const GunModel& cannon;

    // The target moves while the gun turns, so the wait is refined in a second pass.
    std::optional<Solution> solve(const Contact& target, Vec2 image) const {
        const Vec2 drift = target.mover.velocity - ship.velocity * cannon.inherit;
        Solution solution{.wait = cannon.ready_in};
        for (int pass = 0; pass < 2; ++pass) {
            const Vec2 offset = image + (target.mover.velocity - ship.velocity) * solution.wait;
            const auto flight = flight_to(offset, drift, cannon);
            if (!flight || *flight > cannon.life) return std::nullopt;
            solution.flight = *flight;
            solution.line = offset + drift * *flight;
            const Angle slack{aiming_room * target.core / (length(solution.line) + target.core)};
            const Angle turn = abs(turn_between(heading, angle_of(solution.line)));
            solution.turning = std::max(0.0f, (turn - cannon.arc - slack) / turn_rate);
            // A turn that fits in the coming step is finished before the gun fires.
            const float wait =
                std::max({cannon.ready_in, solution.turning - field.tick, target.from - *flight});
            if (std::exchange(solution.wait, wait) == wait) break;
        }
        return solution;
    }

    float threat_of(const Contact& target) const {
        const Mover wary{ship.at, ship.velocity, ship.radius + threat_margin};
        const auto crash = first_contact(field.torus, wary, target.mover, threat_seconds);
        return crash ? target.harm * urgency * (1 - crash->seconds / threat_seconds) : 0;
    }

    bool has_line(const Forecast& forecast, const Solution& solution) const {
        Bullet bullet = cannon.fired(field, advanced(field.torus, ship, solution.wait),
                                     angle_of(solution.line));
        if (solution.wait == 0) return would_count(field, forecast, bullet);
        bullet.life = solution.flight;
        return field.flight_of(bullet) >= solution.flight;
    }
};

}  // namespace

Bullet GunModel::fired(const ForecastEnvironment& field, const Mover& ship, Angle bearing) const {
    const Vec2 out = direction(bearing);
    const bool is_over =
        field.corner && cast_edges(field.torus, {ship.at, out * muzzle}, *field.corner);
    return {{is_over ? ship.at : field.torus.moved(ship.at, out * muzzle),
             out * speed + ship.velocity * inherit, radius},
            life,
            damage};
}

std::optional<FiringSolution> choose_aim(const ForecastEnvironment& field, const Forecast& forecast,
                                         const Mover& ship, Angle heading, Angle turn_rate,
                                         const GunModel& cannon) {
    const Gunner gunner{field, ship, heading, turn_rate, cannon};
    const auto contacts = forecast.contacts();
    std::optional<FiringSolution> best;
    float least = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const Contact& target = contacts[i];
        if (!target.is_target()) continue;
        const float worth = target.worth + gunner.threat_of(target);
        const Vec2 drift = target.mover.velocity - ship.velocity * cannon.inherit;
        const Box reach = Box::around({}, -drift * cannon.life, cannon.speed * cannon.life);
        field.torus.for_each_image(
            field.torus.displacement(ship.at, target.mover.at), reach, [&](Vec2 image) {
                const auto solution = gunner.solve(target, image);
                if (!solution) return;
                // A long shot at an agile target is likely to miss, so its worth is discounted.
                const float stray = target.agility * solution->flight * solution->flight / 2;
                const float cost = solution->wait + turning_cost * solution->turning +
                                   flight_cost * solution->flight -
                                   worth * std::sqrt(target.core / (target.core + stray));
                if (cost >= least || !gunner.has_line(forecast, *solution)) return;
                least = cost;
                best = {i, angle_of(solution->line),
                        image + target.mover.velocity * (solution->wait + solution->flight)};
            });
    }
    return best;
}

bool would_count(const ForecastEnvironment& field, const Forecast& forecast, const Bullet& bullet) {
    const auto strike = forecast.strike_of(field, bullet);
    return strike && strike->miss < square_hit && forecast.contacts()[strike->contact].is_target();
}

}  // namespace toroids::ai
