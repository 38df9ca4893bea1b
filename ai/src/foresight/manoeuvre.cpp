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
constexpr float negligible = 0.004f;
// The weight of a collision at the horizon. It is low as there will be more chances to avoid it.
constexpr float far_weight = 0.3f;
// The most that a hazard's agility adds to the margin, in multiples of the margin. No hazard keeps
// up a swerve for long enough to stray farther.
constexpr float widest_stray = 1.5f;
constexpr float response = 0.35f;
constexpr Angle burn_cone = degrees(70);
constexpr int spokes = 10;

struct Future {
    float peril = 0;
    std::optional<float> impact_in;
};

struct Imagination {
    const ForecastEnvironment& field;
    const VehicleState& craft;
    const DesiredMotion& wish;
    const LookaheadParams& lookahead;
    std::span<EvasionPlanner::Hazard> hazards;
    std::span<const Wall> walls;
    DebugSink debug;

    Controls controls(const Manoeuvre& manoeuvre, Motion motion, float now, float seconds) const {
        const Motor& motor = craft.model.motor;
        const bool is_on = now < manoeuvre.seconds;
        if (is_on && manoeuvre.heading) {
            const Angle off = turn_between(motion.heading, *manoeuvre.heading);
            return {.thrust = abs(off) < burn_cone ? manoeuvre.thrust : 0,
                    .turn = std::clamp(off / (motor.turn_rate * seconds), -1.0f, 1.0f)};
        }
        const Vec2 push = (wish.velocity.value_or(motion.velocity) - motion.velocity) / response;
        Controls wished = drive(motor, motion.heading, push, wish.face, seconds);
        if (is_on) wished.thrust = manoeuvre.thrust;
        return wished;
    }

    Future fly(const Manoeuvre& manoeuvre, Tone tone) const {
        const float step = lookahead.horizon / static_cast<float>(lookahead.steps);
        for (EvasionPlanner::Hazard& hazard : hazards) hazard.peril = 0;
        Future future;
        Motion motion{craft.mover.velocity, craft.heading};
        Vec2 at;
        Vec2 drawn;
        for (int i = 0; i < lookahead.steps; ++i) {
            const float now = step * static_cast<float>(i);
            const float weight = 1 - (1 - far_weight) * now / lookahead.horizon;
            const Vec2 before = motion.velocity;
            motion = step_flight(craft.model, motion, controls(manoeuvre, motion, now, step), step);
            Vec2 stride = lerp(before, motion.velocity, 0.5f) * step;
            if (!walls.empty()) future.peril += weight * slide(at, stride, motion);
            for (EvasionPlanner::Hazard& hazard : hazards)
                pass(hazard, at, stride, now, weight, future);
            at += stride;
            if (i % 3 != 2 || !debug.wants(Layer::Steering)) continue;
            debug.line(Layer::Steering, tone, field.torus.moved(craft.mover.at, drawn), at - drawn);
            drawn = at;
        }
        for (const EvasionPlanner::Hazard& hazard : hazards) future.peril += hazard.peril;
        return future;
    }

    // Clips one step's movement to slide along any wall that it hits, and returns the cost of that.
    float slide(Vec2 at, Vec2& stride, Motion& motion) const {
        const auto hit = cast_walls(field.torus, {field.torus.moved(craft.mover.at, at), stride},
                                    craft.mover.radius, walls);
        if (!hit) return 0;
        const float closing = std::max(0.0f, -dot(motion.velocity, hit->normal));
        stride -= hit->normal * (dot(stride, hit->normal) * (1 - hit->fraction));
        motion.velocity += hit->normal * closing;
        return closing < craft.wall_speed ? bump_cost * closing / craft.wall_speed : 1;
    }

    // Updates one hazard's cost from its closest approach during one step.
    void pass(EvasionPlanner::Hazard& hazard, Vec2 at, Vec2 stride, float now, float weight,
              Future& future) const {
        const Contact& contact = *hazard.contact;
        const float step = lookahead.horizon / static_cast<float>(lookahead.steps);
        if (now + step < contact.from || now > contact.until) return;
        const Vec2 start = hazard.offset + contact.mover.velocity * now - at;
        const Vec2 change = contact.mover.velocity * step - stride;
        const float share = share_along(change, -start);
        const float solid = craft.mover.radius + contact.mover.radius;
        const float margin = lookahead.margin + std::min(contact.agility * now * now / 2,
                                                         widest_stray * lookahead.margin);
        const float squared = length_squared(start + change * share);
        if (squared >= (solid + margin) * (solid + margin)) return;
        const float gap = std::sqrt(squared) - solid;
        // Deeper penetration costs more, so that hill climbing has a gradient even when every
        // candidate collides.
        const float nearness = 1 - gap / margin;
        const float peril = gap < 0 ? 1 - gap / solid : graze_cost * nearness * nearness;
        hazard.peril = std::max(hazard.peril, contact.harm * weight * peril);
        if (gap < 0 && !future.impact_in) future.impact_in = std::max(contact.from, now);
    }
};

float effort_of(const Manoeuvre& manoeuvre) {
    return manoeuvre.seconds * (thrust_cost + (manoeuvre.heading ? turn_cost : 0));
}

BoundedVector<Manoeuvre, 6> variations(const Manoeuvre& from, float stride, float horizon,
                                       float least_thrust) {
    BoundedVector<Manoeuvre, 6> near;
    for (const float way : {-stride, stride}) {
        if (from.heading)
            near.push_back({wrapped(*from.heading + full_turn * (way / (2 * spokes))), from.thrust,
                            from.seconds});
        near.push_back({from.heading, from.thrust,
                        std::clamp(from.seconds + way * horizon / 5, 0.0f, horizon)});
        const float thrust = std::clamp(from.thrust + way / 2, least_thrust, 1.0f);
        if (thrust != from.thrust) near.push_back({from.heading, thrust, from.seconds});
    }
    return near;
}

// Returns the starting points for hill climbing: thrust changes with no turn, and then a burn in
// each sampled direction.
BoundedVector<Manoeuvre, 3 + 2 * spokes> openings(const VehicleState& craft, float horizon) {
    BoundedVector<Manoeuvre, 3 + 2 * spokes> all;
    const bool reverses = craft.model.motor.reverse > 0;
    for (const float thrust : {0.0f, 1.0f, -1.0f}) {
        if (thrust >= 0 || reverses) all.push_back({{}, thrust, horizon / 2});
    }
    for (int i = 0; i < spokes; ++i) {
        const Angle turn = wrapped(full_turn * (static_cast<float>(i) / spokes));
        const float seconds =
            std::min(horizon, abs(turn) / craft.model.motor.turn_rate + horizon / 2);
        all.push_back({wrapped(craft.heading + turn), 1, seconds});
        // Reverse thrust is tried only for forward headings: turning round to back up is pointless.
        if (reverses && abs(turn) < half_turn / 2)
            all.push_back({wrapped(craft.heading + turn), -1, seconds});
    }
    return all;
}

}  // namespace

void EvasionPlanner::keep_reachable(const ForecastEnvironment& field,
                                    std::span<const Contact> contacts, const VehicleState& craft,
                                    const LookaheadParams& lookahead) {
    const Mover& self = craft.mover;
    const float horizon = lookahead.horizon;
    const float reach = (length(self.velocity) + craft.model.top_speed) / 2 * horizon +
                        self.radius + (1 + widest_stray) * lookahead.margin;
    hazards_.clear();
    for (const Contact& contact : contacts) {
        if (contact.harm == 0 || contact.from > horizon) continue;
        const Vec2 course = contact.mover.velocity * std::min(horizon, contact.until);
        const float range = reach + contact.mover.radius;
        field.torus.for_each_image(
            field.torus.displacement(self.at, contact.mover.at), Box::around({}, -course, range),
            [&](Vec2 image) {
                const float nearest = length(image + course * share_along(course, -image));
                if (nearest < range)
                    hazards_.push_back({image, &contact, nearest - contact.mover.radius});
            });
    }
    if (hazards_.size() > lookahead.most_hazards) {
        std::ranges::stable_sort(hazards_, {}, &Hazard::gap);
        hazards_.resize(lookahead.most_hazards);
    }
    walls_.clear();
    for (const Wall& wall : field.walls) {
        if (gap_at(field.torus, self.at, {&wall, 1}) < reach) walls_.push_back(wall);
    }
}

Evasion EvasionPlanner::choose(const ForecastEnvironment& field, std::span<const Contact> contacts,
                               const VehicleState& craft, const DesiredMotion& wish,
                               Manoeuvre before, const LookaheadParams& lookahead,
                               DebugSink debug) {
    keep_reachable(field, contacts, craft, lookahead);
    const Mover& self = craft.mover;
    const float horizon = lookahead.horizon;
    const Imagination mind{field, craft, wish, lookahead, hazards_, walls_, debug};
    const int allowed = lookahead.budget / lookahead.steps;
    int flown = 0;
    Manoeuvre best;
    Future outcome{.peril = std::numeric_limits<float>::infinity()};
    const auto score = [&](const Manoeuvre& manoeuvre) {
        ++flown;
        const Future future = mind.fly(manoeuvre, Tone::Faint);
        const float cost = future.peril + effort_of(manoeuvre);
        if (cost < outcome.peril + effort_of(best)) {
            best = manoeuvre;
            outcome = future;
        }
        return -cost;
    };

    if (score({}) < -negligible) {
        before.seconds -= field.tick;
        if (before.seconds > 0 && flown < allowed) score(before);
        for (const Manoeuvre& opening : openings(craft, horizon)) {
            if (flown < allowed) score(opening);
        }
        const float least_thrust = craft.model.motor.reverse > 0 ? -1 : 0;
        const auto neighbours = [&](const Manoeuvre& from, float stride) {
            return variations(from, stride, horizon, least_thrust);
        };
        if (flown < allowed) hill_climb(Manoeuvre(best), neighbours, score, allowed - flown);
    }
    if (debug.wants(Layer::Steering))
        mind.fly(best, outcome.impact_in ? Tone::Alarm : Tone::Strong);
    return {best, mind.controls(best, {self.velocity, craft.heading}, 0, field.tick),
            outcome.impact_in, flown};
}

}  // namespace toroids::ai
