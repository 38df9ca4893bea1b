#include "toroids/ai/foresight/manoeuvre.hpp"

#include "toroids/ai/decide/hill_climb.hpp"

namespace toroids::ai {
namespace {

// Costs, on a scale where one collision now costs 1.
constexpr float graze_cost = 0.2f;    // For a near miss with no clearance.
constexpr float bump_cost = 0.03f;    // For hitting a wall too slowly to take damage.
constexpr float thrust_cost = 0.03f;  // For each second of a manoeuvre.
// Added per second if the manoeuvre sets the heading, which spoils the aim.
constexpr float turn_cost = 0.03f;
constexpr float negligible_cost = 0.004f;
// The weight of a collision at the horizon. It is low as there will be more chances to avoid it.
constexpr float horizon_weight = 0.3f;
// The most that a hazard's agility adds to the margin, in multiples of the margin. No hazard keeps
// up a swerve for long enough to stray farther.
constexpr float max_extra_margins = 1.5f;
constexpr float velocity_response_seconds = 0.35f;
constexpr Angle max_thrust_angle = degrees(70);
constexpr int heading_samples = 10;
// The durations of the first manoeuvres that are tried, as shares of the horizon.
constexpr float short_burn = 0.2f;
constexpr float long_burn = 0.5f;
constexpr float no_bound = std::numeric_limits<float>::infinity();

// Returns the clearance to keep from a contact at the time `now`.
float margin_from(const Contact& contact, const Lookahead& lookahead, float now) {
    return lookahead.margin * contact.margin_scale +
           std::min(contact.agility * now * now / 2, max_extra_margins * lookahead.margin);
}

struct RolloutResult {
    float cost = 0;
    std::optional<float> impact_in;
};

struct RolloutSimulator {
    const ForecastEnvironment& environment;
    const VehicleState& vehicle;
    const DesiredMotion& desired;
    const Lookahead& lookahead;
    std::span<EvasionPlanner::Hazard> hazards;
    std::span<const EvasionPlanner::StepHazard> step_hazards;
    std::span<const std::size_t> step_ends;
    std::span<const Wall> walls;
    DebugSink debug;

    Controls controls(const Manoeuvre& manoeuvre, Motion motion, float now, float seconds) const {
        const Motor& motor = vehicle.model.motor;
        const bool is_active = now < manoeuvre.seconds;
        if (is_active && manoeuvre.heading) {
            const Angle off = turn_between(motion.heading, *manoeuvre.heading);
            return {.thrust = abs(off) < max_thrust_angle ? manoeuvre.thrust : 0,
                    .turn = std::clamp(off / (motor.turn_rate * seconds), -1.0f, 1.0f)};
        }
        const Vec2 push = (desired.velocity.value_or(motion.velocity) - motion.velocity) /
                          velocity_response_seconds;
        Controls desired_controls = drive(motor, motion.heading, push, desired.face, seconds);
        if (is_active) desired_controls.thrust = manoeuvre.thrust;
        return desired_controls;
    }

    // Stops early once the cost is above `bound`.
    RolloutResult roll_out(const Manoeuvre& manoeuvre, float bound, Tone tone) const {
        const float step = lookahead.horizon / static_cast<float>(lookahead.steps);
        for (EvasionPlanner::Hazard& hazard : hazards) hazard.cost = 0;
        RolloutResult rollout;
        Motion motion{vehicle.mover.velocity, vehicle.heading};
        Vec2 at;
        Vec2 drawn;
        std::size_t next = 0;
        for (int i = 0; i < lookahead.steps && rollout.cost <= bound; ++i) {
            const float now = step * static_cast<float>(i);
            const float weight = 1 - (1 - horizon_weight) * now / lookahead.horizon;
            const Vec2 before = motion.velocity;
            motion =
                step_flight(vehicle.model, motion, controls(manoeuvre, motion, now, step), step);
            Vec2 move = lerp(before, motion.velocity, 0.5f) * step;
            if (has_walls(environment.space, walls))
                rollout.cost += weight * slide_along_walls(at, move, motion, now);
            const Vec2 middle = at + move / 2;
            for (; next < step_ends[static_cast<std::size_t>(i)]; ++next) {
                const EvasionPlanner::StepHazard& near = step_hazards[next];
                if (length_squared(near.middle - middle) < near.range_squared)
                    score_hazard(hazards[near.hazard], at, move, now, weight, rollout);
            }
            at += move;
            if (i % 3 != 2 || !debug.wants(Layer::Steering)) continue;
            debug.line(Layer::Steering, tone, environment.space.moved(vehicle.mover.at, drawn),
                       at - drawn);
            drawn = at;
        }
        return rollout;
    }

    // Clips one step's movement to slide along any wall or edge that it hits, and returns the cost
    // of that.
    float slide_along_walls(Vec2 at, Vec2& move, Motion& motion, float now) const {
        const auto hit =
            cast_walls(environment.space, {environment.space.moved(vehicle.mover.at, at), move},
                       vehicle.mover.radius, walls);
        if (!hit) return 0;
        const float closing = std::max(0.0f, -dot(motion.velocity, hit->normal));
        move -= hit->normal * (dot(move, hit->normal) * (1 - hit->fraction));
        motion.velocity += hit->normal * closing;
        if (closing < vehicle.wall_speed) return bump_cost * closing / vehicle.wall_speed;
        return now < vehicle.invulnerable_for ? bump_cost : 1;
    }

    // Updates one hazard's cost from its closest approach during one step.
    void score_hazard(EvasionPlanner::Hazard& hazard, Vec2 at, Vec2 move, float now, float weight,
                      RolloutResult& rollout) const {
        const Contact& contact = *hazard.contact;
        const float step = lookahead.horizon / static_cast<float>(lookahead.steps);
        const Vec2 start = hazard.offset + contact.mover.velocity * now - at;
        const Vec2 change = contact.mover.velocity * step - move;
        const float fraction = share_along(change, -start);
        const float combined_radius = vehicle.mover.radius + contact.mover.radius;
        const float margin = margin_from(contact, lookahead, now);
        const float squared = length_squared(start + change * fraction);
        if (squared >= (combined_radius + margin) * (combined_radius + margin)) return;
        const float gap = std::sqrt(squared) - combined_radius;
        // Deeper penetration costs more, so that hill climbing has a gradient even when every
        // candidate collides.
        const float nearness = 1 - gap / margin;
        const float cost = gap < 0 ? 1 - gap / combined_radius : graze_cost * nearness * nearness;
        const float increase = std::max(0.0f, contact.harm * weight * cost - hazard.cost);
        hazard.cost += increase;
        rollout.cost += increase;
        if (gap < 0 && !rollout.impact_in) rollout.impact_in = std::max(contact.from, now);
    }
};

float effort_cost(const Manoeuvre& manoeuvre) {
    return manoeuvre.seconds * (thrust_cost + (manoeuvre.heading ? turn_cost : 0));
}

BoundedVector<Manoeuvre, 6> neighbouring_manoeuvres(const Manoeuvre& from, float step_size,
                                                    float horizon, float min_thrust) {
    BoundedVector<Manoeuvre, 6> near;
    for (const float delta : {-step_size, step_size}) {
        if (from.heading)
            near.push_back({wrapped(*from.heading + full_turn * (delta / (2 * heading_samples))),
                            from.thrust, from.seconds});
        near.push_back({from.heading, from.thrust,
                        std::clamp(from.seconds + delta * horizon / 5, 0.0f, horizon)});
        const float thrust = std::clamp(from.thrust + delta / 2, min_thrust, 1.0f);
        if (thrust != from.thrust) near.push_back({from.heading, thrust, from.seconds});
    }
    return near;
}

using SeedManoeuvres = BoundedVector<Manoeuvre, 6 + 4 * heading_samples>;

// Returns the starting points for hill climbing: thrust changes with no turn, and then a burn in
// each sampled direction. Each is tried for a long time and a short one.
SeedManoeuvres seed_manoeuvres(const VehicleState& vehicle, float horizon) {
    SeedManoeuvres all;
    const bool reverses = vehicle.model.motor.reverse > 0;
    for (const float burn : {long_burn * horizon, short_burn * horizon}) {
        for (const float thrust : {0.0f, 1.0f, -1.0f}) {
            if (thrust >= 0 || reverses) all.push_back({{}, thrust, burn});
        }
        for (int i = 0; i < heading_samples; ++i) {
            const Angle turn = wrapped(full_turn * (static_cast<float>(i) / heading_samples));
            const float seconds =
                std::min(horizon, abs(turn) / vehicle.model.motor.turn_rate + burn);
            all.push_back({wrapped(vehicle.heading + turn), 1, seconds});
            // Turning round to back up is pointless, so only forward headings try reverse thrust.
            if (reverses && abs(turn) < half_turn / 2)
                all.push_back({wrapped(vehicle.heading + turn), -1, seconds});
        }
    }
    return all;
}

// Appends the legs of a contact's path that follow a bounce off an edge: two, for a corner.
void append_rebounds(const Space& space, Contact contact, float horizon,
                     std::vector<Contact>& rebounds) {
    for (int bounces = 0; bounces < 2 && contact.bounce > 0; ++bounces) {
        const float seconds = std::min(horizon, contact.until) - contact.from;
        Mover mover = advanced(space, contact.mover, contact.from);
        const auto hit = cast_walls(space, {mover.at, mover.velocity * seconds}, mover.radius, {});
        if (seconds <= 0 || !hit) return;
        mover = advanced(space, mover, seconds * hit->fraction);
        mover.velocity -= hit->normal * ((1 + contact.bounce) * dot(mover.velocity, hit->normal));
        contact.from += seconds * hit->fraction;
        contact.mover = advanced(space, mover, -contact.from);
        rebounds.push_back(contact);
    }
}

// Returns `lookahead` with at least one step, and a horizon that is not negative.
Lookahead runnable(Lookahead lookahead) {
    lookahead.steps = std::max(1, lookahead.steps);
    lookahead.horizon = std::max(0.0f, lookahead.horizon);
    return lookahead;
}

}  // namespace

void EvasionPlanner::collect_reachable(const ForecastEnvironment& environment,
                                       std::span<const Contact> contacts,
                                       const VehicleState& vehicle, const Lookahead& lookahead) {
    const Mover& self = vehicle.mover;
    const float horizon = lookahead.horizon;
    const float reach = (length(self.velocity) + vehicle.model.top_speed) / 2 * horizon +
                        self.radius + (1 + max_extra_margins) * lookahead.margin;
    hazards_.clear();
    const auto add_images = [&](const Contact& contact) {
        if (contact.harm == 0 || contact.from > horizon) return;
        const Vec2 course = contact.mover.velocity * std::min(horizon, contact.until);
        const float range =
            reach + contact.mover.radius + lookahead.margin * (contact.margin_scale - 1);
        environment.space.for_each_image(
            environment.space.displacement(self.at, contact.mover.at),
            Box::around({}, -course, range), [&](Vec2 image) {
                const float nearest = length(image + course * share_along(course, -image));
                if (nearest < range)
                    hazards_.push_back({image, &contact, nearest - contact.mover.radius});
            });
    };
    for (const Contact& contact : contacts) add_images(contact);
    rebounds_.clear();
    if (environment.space.has_edges()) {
        for (const Contact& contact : contacts)
            append_rebounds(environment.space, contact, horizon, rebounds_);
    }
    for (const Contact& rebound : rebounds_) add_images(rebound);
    if (hazards_.size() > lookahead.most_hazards) {
        std::ranges::stable_sort(hazards_, {}, &Hazard::gap);
        hazards_.resize(lookahead.most_hazards);
    }
    walls_.clear();
    for (const Wall& wall : environment.walls) {
        if (distance_to(environment.space, self.at, wall) < reach) walls_.push_back(wall);
    }
}

void EvasionPlanner::index_by_step(const VehicleState& vehicle, const Lookahead& lookahead) {
    const float step = lookahead.horizon / static_cast<float>(lookahead.steps);
    const Motor& motor = vehicle.model.motor;
    const float acceleration = std::max(motor.forward, motor.reverse) + motor.sideways;
    float speed = length(vehicle.mover.velocity);
    const float top_speed = std::max(speed, vehicle.model.top_speed);
    float reach = 0;  // The farthest that the ship can be from its start at the end of the step.
    step_hazards_.clear();
    step_ends_.clear();
    for (int i = 0; i < lookahead.steps; ++i) {
        const float now = step * static_cast<float>(i);
        speed = std::min(top_speed, speed + acceleration * step);
        reach += speed * step;
        const bool can_be_harmed = now + step >= vehicle.invulnerable_for;
        for (std::uint32_t h = 0; can_be_harmed && h < hazards_.size(); ++h) {
            const Contact& contact = *hazards_[h].contact;
            if (now + step < contact.from || now > contact.until) continue;
            const Vec2 middle = hazards_[h].offset + contact.mover.velocity * (now + step / 2);
            const float range = vehicle.mover.radius + contact.mover.radius +
                                margin_from(contact, lookahead, now) +
                                (speed + length(contact.mover.velocity)) * step / 2;
            if (length_squared(middle) < (reach + range) * (reach + range))
                step_hazards_.push_back({middle, range * range, h});
        }
        step_ends_.push_back(step_hazards_.size());
    }
}

Evasion EvasionPlanner::choose(const ForecastEnvironment& environment,
                               std::span<const Contact> contacts, const VehicleState& vehicle,
                               const DesiredMotion& desired, Manoeuvre previous,
                               const Lookahead& settings, DebugSink debug) {
    const Lookahead lookahead = runnable(settings);
    collect_reachable(environment, contacts, vehicle, lookahead);
    index_by_step(vehicle, lookahead);
    const Mover& self = vehicle.mover;
    const float horizon = lookahead.horizon;
    const RolloutSimulator simulator{environment,   vehicle,    desired, lookahead, hazards_,
                                     step_hazards_, step_ends_, walls_,  debug};
    const int max_rollouts = lookahead.budget / lookahead.steps;
    int rollouts = 0;
    Manoeuvre best;
    RolloutResult best_rollout{.cost = no_bound};
    const auto score = [&](const Manoeuvre& manoeuvre) {
        ++rollouts;
        const float best_cost = best_rollout.cost + effort_cost(best);
        const float bound = best_cost - effort_cost(manoeuvre);
        const RolloutResult rollout = simulator.roll_out(manoeuvre, bound, Tone::Faint);
        const float cost = rollout.cost + effort_cost(manoeuvre);
        if (rollout.cost <= bound && cost < best_cost) {
            best = manoeuvre;
            best_rollout = rollout;
        }
        return -cost;
    };

    if (score({}) < -negligible_cost) {
        previous.seconds -= environment.tick;
        if (previous.seconds > 0 && rollouts < max_rollouts) score(previous);
        for (const Manoeuvre& seed : seed_manoeuvres(vehicle, horizon)) {
            if (rollouts < max_rollouts) score(seed);
        }
        const float min_thrust = vehicle.model.motor.reverse > 0 ? -1 : 0;
        const auto neighbours = [&](const Manoeuvre& from, float step_size) {
            return neighbouring_manoeuvres(from, step_size, horizon, min_thrust);
        };
        if (rollouts < max_rollouts)
            hill_climb(Manoeuvre(best), neighbours, score, max_rollouts - rollouts);
    }
    if (debug.wants(Layer::Steering))
        simulator.roll_out(best, no_bound, best_rollout.impact_in ? Tone::Alarm : Tone::Strong);
    return {best, simulator.controls(best, {self.velocity, vehicle.heading}, 0, environment.tick),
            best_rollout.impact_in, rollouts};
}

}  // namespace toroids::ai
