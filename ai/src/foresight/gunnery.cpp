#include "toroids/ai/foresight/gunnery.hpp"

#include <utility>

#include "endgame.hpp"
#include "target_scorer.hpp"

namespace toroids::ai {
namespace {

// The gun turns until it points within this fraction of a target's core radius from its centre.
constexpr float aim_tolerance = 0.7f;
// The cost of a second of turning and of a second of shot flight, where a second of waiting to fire
// costs 1. They are small, so that they only choose among targets that keep the gun firing.
constexpr float turning_cost = 0.05f;
constexpr float flight_cost = 0.01f;
// The cost of a second that the endgame's rollout loses. It is below 1, as the rollout is rough.
constexpr float endgame_cost = 0.4f;
// The cost of each second by which a rival can hit a target first, up to max_rival_lead.
constexpr float rival_cost = 0.3f;
constexpr float max_rival_lead = 0.3f;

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

    float seconds_to_hit() const { return turn_seconds + flight_seconds; }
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
            const float wait = std::max(
                {gun.ready_in, wait_for_turn(solution.turn_seconds), target.from - *flight});
            if (std::exchange(solution.wait_seconds, wait) == wait) break;
        }
        return solution;
    }

    // Returns the seconds until the step in which a shot can follow a turn that takes `seconds`.
    float wait_for_turn(float seconds) const {
        return gun.order == FiringOrder::TurnThenFire
                   ? seconds - environment.tick
                   : std::ceil(seconds / environment.tick) * environment.tick;
    }

    // Calls `visit(Vec2 image, AimCandidate)` for each image of the target that a shot can reach.
    template <class Visit>
    void for_each_solution(const Contact& target, Visit visit) const {
        const Space& space = environment.space;
        const Vec2 relative_velocity = target.mover.velocity - ship.velocity * gun.inherit;
        const Box reach = Box::around({}, -relative_velocity * gun.life, gun.speed * gun.life);
        space.for_each_image(space.displacement(ship.at, target.mover.at), reach, [&](Vec2 image) {
            if (!may_be_within_edges(target, image)) return;
            if (const auto solution = solve(target, image)) visit(image, *solution);
        });
    }

    // A quick test for a gun whose shots do not wrap. It rejects images that are far over an edge.
    bool may_be_within_edges(const Contact& target, Vec2 image) const {
        if (!environment.corner || environment.space.has_edges()) return true;
        const Vec2 drift = target.mover.velocity * gun.life;
        const float margin = target.core + length(ship.velocity) * gun.life;
        const Box sweep = Box::around({}, -drift, margin);
        return Box{sweep.low, sweep.high + environment.space.size()}.holds(
            environment.space.coordinates(ship.at, *environment.corner) + image);
    }

    Bullet bullet_of(const AimCandidate& solution) const {
        return gun.fired(environment, advanced(environment.space, ship, solution.wait_seconds),
                         angle_of(solution.aim_offset));
    }

    // Returns whether the shot would reach its target before any wall or edge.
    bool is_unobstructed(const AimCandidate& solution) const {
        Bullet bullet = bullet_of(solution);
        bullet.life = solution.flight_seconds;
        return environment.flight_time(bullet) >= solution.flight_seconds;
    }
};

// Returns the most seconds by which any rival could hit the target before `own` does. The wait for
// a gun to be ready does not count, as a shot that a rival fires meanwhile joins the forecast.
float rival_lead(const ForecastEnvironment& environment, std::span<const Rival> rivals,
                 const Contact& target, const AimCandidate& own) {
    float lead = 0;
    for (const Rival& rival : rivals) {
        const bool is_rival_itself = target.mover.at == rival.mover.at;
        if (is_rival_itself || target.hits > rival.gun.damage) continue;
        const AimSolver solver{environment, rival.mover, rival.heading, rival.turn_rate, rival.gun};
        solver.for_each_solution(target, [&](Vec2 /*image*/, const AimCandidate& theirs) {
            const float by = own.seconds_to_hit() - theirs.seconds_to_hit();
            if (by > lead && solver.is_unobstructed(theirs)) lead = by;
        });
    }
    return lead;
}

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
                                         Angle turn_rate, const GunModel& gun,
                                         const AimContext& context) {
    const AimSolver solver{environment, ship, heading, turn_rate, gun};
    const TargetScorer scorer(environment.space, forecast, ship, context.invulnerable_for);
    const auto contacts = forecast.contacts();
    const auto endgame = Endgame::of(environment, contacts, ship, turn_rate, gun);
    const auto has_line_of_fire = [&](std::size_t target, const AimCandidate& solution) {
        return solver.is_unobstructed(solution) &&
               scorer.accepts(forecast.predict_hit(environment, solver.bullet_of(solution),
                                                   solution.wait_seconds),
                              target);
    };
    std::optional<FiringSolution> best;
    float best_cost = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        const Contact& target = contacts[i];
        if (!target.is_target()) continue;
        const float worth = scorer.worth(target);
        if (gun.ready_in - std::max(worth, 0.0f) >= best_cost) continue;
        solver.for_each_solution(target, [&](Vec2 image, const AimCandidate& solution) {
            // A long shot at an agile target is likely to miss, so its worth is discounted.
            const float dodge_distance =
                target.agility * solution.flight_seconds * solution.flight_seconds / 2;
            float cost = solution.wait_seconds + turning_cost * solution.turn_seconds +
                         flight_cost * solution.flight_seconds -
                         worth * std::sqrt(target.core / (target.core + dodge_distance));
            // The slower terms can only add to the cost, so most candidates never need them.
            if (cost >= best_cost) return;
            cost += rival_cost * std::min(max_rival_lead, rival_lead(environment, context.rivals,
                                                                     target, solution));
            if (endgame && cost < best_cost)
                cost += endgame_cost * endgame->seconds_lost_after(i, solution.wait_seconds);
            if (cost >= best_cost || !has_line_of_fire(i, solution)) return;
            best_cost = cost;
            best = {
                i, angle_of(solution.aim_offset),
                image + target.mover.velocity * (solution.wait_seconds + solution.flight_seconds)};
        });
    }
    return best;
}

bool would_hit_target(const ForecastEnvironment& environment, const Forecast& forecast,
                      const Bullet& bullet) {
    return is_sure_hit(forecast, forecast.predict_hit(environment, bullet));
}

bool is_worth_firing(const ForecastEnvironment& environment, const Forecast& forecast,
                     const Mover& ship, const Bullet& bullet,
                     const std::optional<FiringSolution>& aim, const AimContext& context) {
    return TargetScorer(environment.space, forecast, ship, context.invulnerable_for)
        .accepts(forecast.predict_hit(environment, bullet),
                 aim ? std::optional(aim->contact) : std::nullopt);
}

}  // namespace toroids::ai
