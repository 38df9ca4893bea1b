#include "toroids/ai/groups/marching.hpp"

#include "stations.hpp"
#include "toroids/ai/steering/avoidance.hpp"
#include "toroids/ai/steering/blending.hpp"

namespace toroids::ai {
namespace {

// The anchor uses this share of the members' engines, and leaves them the rest for keeping station.
constexpr float effort = 0.45f;
constexpr float slowest_pace = 0.25f;
// Close to its goal it flies no faster than would take this long, so that it does not overshoot.
constexpr float approach_seconds = 1.1f;
constexpr Angle fastest_wheel = degrees(110);
constexpr std::size_t most_crumbs = 200;

// Whether it is making its last small corrections, and is no longer going anywhere.
bool is_settling(const Formation& formation, const March& march, const MarchingOrders& orders,
                 float radius) {
    return !orders.goal ||
           (orders.stops && orders.goal->velocity == Vec2{} &&
            march.map.terrain.torus.distance(formation.anchor.at, orders.goal->at) < 2 * radius);
}

bool is_through(const Formation& formation, const March& march, Point at, float by) {
    return formation.crossing.distance(march.map.terrain.torus, march.gates, at) < -by;
}

std::optional<Crossing> gate_ahead(const Formation& formation, const March& march, float range) {
    return next_crossing(march.map.terrain.torus, march.gates, formation.navigator.plan.route,
                         formation.anchor.at, range);
}

bool has_passed(const Formation& formation, const March& march, float radius) {
    const Torus& torus = march.map.terrain.torus;
    const float from_gate =
        torus.distance(formation.anchor.at, march.gates[formation.crossing.gate].centre);
    const bool all_through = std::ranges::all_of(march.members, [&](const Member& member) {
        // Far enough round the torus, "before the gate" and "beyond it" lose their meaning.
        return is_through(formation, march, member.mover.at, 2 * radius) ||
               torus.distance(member.mover.at, march.gates[formation.crossing.gate].centre) >
                   formation.depth() + 2 * march.drill.gate_range;
    });
    if (formation.passing == Passing::Rallying) return all_through;
    return all_through || from_gate > formation.depth() + march.drill.gate_range;
}

// No -> Nearing -> (GivingWay -> Nearing) -> (Rallying) -> No.
Passing next_passing(Formation& formation, const March& march, const MarchingOrders& orders,
                     float radius) {
    const float range = march.drill.gate_range;
    if (orders.ward || march.drill.movement == Movement::Offsets) return Passing::No;
    if (formation.passing == Passing::No) {
        const auto crossing = gate_ahead(formation, march, range);
        const float width = 2 * (formation.half_width() + 2 * radius);
        if (!crossing || march.gates[crossing->gate].width > width) return Passing::No;
        formation.crossing = *crossing;
        return Passing::Nearing;
    }
    if (formation.passing == Passing::Rallying)
        return has_passed(formation, march, radius) ? Passing::No : Passing::Rallying;
    if (orders.signal == Signal::GiveWay && !is_through(formation, march, formation.anchor.at, 0))
        return Passing::GivingWay;
    if (formation.passing == Passing::GivingWay) return Passing::Nearing;

    if (gate_ahead(formation, march, 2 * range) == formation.crossing) {
        const bool there = !is_through(formation, march, formation.anchor.at, 0) &&
                           gate_ahead(formation, march, range / 2);
        return march.drill.chokepoint == Chokepoint::Wait && there ? Passing::Rallying
                                                                   : Passing::Nearing;
    }
    // The gate is no longer ahead: either the anchor is through, or the goal has changed.
    const bool strung_out = std::ranges::any_of(march.members, [&](const Member& member) {
        return is_through(formation, march, member.mover.at, -2 * radius);
    });
    // One that stops just beyond the gate would leave its tail on the other side for ever.
    const bool halted = is_settling(formation, march, orders, radius) ||
                        length(formation.cruise) < slowest_pace * radius;
    return strung_out && !halted && !has_passed(formation, march, radius) ? Passing::Nearing
                                                                          : Passing::No;
}

// Parks the anchor beyond the gate, with room behind it for the whole shape.
void rally(Formation& formation, const March& march, float radius) {
    const Terrain& terrain = march.map.terrain;
    const Point gate = march.gates[formation.crossing.gate].centre;
    const Vec2 course = formation.crossing.course(march.gates);
    const Vec2 way = terrain.reach({gate, course * (formation.depth() + 6 * radius)}, radius);
    formation.anchor = {terrain.torus.moved(gate, way)};
    formation.heading = angle_of(course);
    formation.cruise = {};
    formation.trail = {};
    formation.navigator = {};
}

// The velocity that would take the anchor to its goal.
Vec2 wanted_velocity(Formation& formation, const March& march, const MarchingOrders& orders,
                     float radius) {
    if (!orders.goal) {
        formation.navigator = {};
        return {};
    }
    const Torus& torus = march.map.terrain.torus;
    const float whole = formation.half_width() + radius;
    const bool as_body = march.drill.movement == Movement::Body && !formation.squeezed;
    const Room room{as_body ? whole : 1.2f * radius,
                    as_body ? whole : std::clamp(whole, 3 * radius, 5 * radius)};
    Navigator& navigator = formation.navigator;
    const Point aim = navigate(march.map, navigator, formation.anchor, orders.goal->at, room,
                               march.drill.wayfinding, march.now);
    if (as_body && navigator.is_lost()) {
        formation.squeezed = true;
        navigator = {};
        return formation.cruise;
    }
    if (navigator.is_direct() && formation.passing == Passing::No) formation.squeezed = false;

    const float straggling = (formation.error - radius) / (3 * radius);
    const float pace = orders.speed * std::clamp(1 - straggling, slowest_pace, 1.0f);
    const float braking = effort * march.limits.acceleration / 2;
    const Route& route = navigator.plan.route;
    float speed = cornering_speed(torus, route, formation.anchor.at, pace, braking);
    const float left = distance_left(torus, route, formation.anchor.at);
    if (orders.stops)
        speed = std::min({speed, std::sqrt(2 * braking * left), left / approach_seconds});
    const Vec2 carried = navigator.is_direct() ? orders.goal->velocity : Vec2{};
    return limited(unit(torus.displacement(formation.anchor.at, aim)) * speed + carried, pace);
}

void move_anchor(Formation& formation, const March& march, const MarchingOrders& orders,
                 float radius) {
    const Terrain& terrain = march.map.terrain;
    const Limits gentle{orders.speed, effort * march.limits.acceleration, march.limits.response};
    const Mover body{formation.anchor.at, formation.cruise};
    Vec2 push = match_velocity(body, wanted_velocity(formation, march, orders, radius), gentle);
    if (march.drill.movement == Movement::Body) {
        constexpr Caution early{.horizon = 2.5f};
        const float half_depth = formation.depth() / 2;
        const Mover whole{terrain.torus.moved(body.at, direction(formation.heading) * -half_depth),
                          body.velocity, length(Vec2{half_depth, formation.half_width()}) + radius};
        push = blend_by_priority(
            {avoid(terrain.torus, whole, march.obstacles, early, gentle.acceleration), push},
            gentle.acceleration);
    }
    formation.cruise += push * march.seconds;

    if (is_led(formation, march.drill, orders)) return;
    const Vec2 step = formation.cruise * march.seconds;
    if (const auto hit = cast_walls(terrain.torus, {body.at, step}, radius, terrain.walls))
        formation.cruise -= hit->normal * dot(formation.cruise, hit->normal);
    formation.anchor = {terrain.torus.moved(body.at, formation.cruise * march.seconds),
                        formation.cruise};
}

// Turns the formation no faster than its outermost ship can fly round. Returns the rate.
Angle wheel(Formation& formation, const March& march, const MarchingOrders& orders, float radius) {
    const bool moving =
        !is_settling(formation, march, orders, radius) && length(formation.cruise) > radius / 2;
    const Angle wanted =
        orders.face.value_or(moving ? angle_of(formation.cruise) : formation.heading);
    const float spare =
        std::max(march.limits.speed - length(formation.cruise), slowest_pace * march.limits.speed);
    const Angle most = formation.bends
                           ? fastest_wheel
                           : std::min(fastest_wheel, Angle{spare / (formation.reach() + radius)});
    const Angle rate = std::clamp(
        turn_between(formation.heading, wanted) / (2 * march.limits.response), -most, most);
    formation.heading = wrapped(formation.heading + rate * march.seconds);
    return rate;
}

// For an anchor that has gone backwards, or a column would fold up behind it.
void cut_back_trail(Formation& formation, const Torus& torus) {
    auto& crumbs = formation.trail.crumbs;
    while (!crumbs.empty() && dot(torus.displacement(formation.anchor.at, crumbs.back().at),
                                  direction(formation.heading)) > 0)
        crumbs.pop_back();
}

// Puts the anchor on the leader. A successor is some way behind the old one.
void take_lead(Formation& formation, const Torus& torus, const Mover& leader) {
    const bool jumped = torus.distance(formation.anchor.at, leader.at) > leader.radius;
    formation.anchor = {leader.at, leader.velocity};
    if (jumped) cut_back_trail(formation, torus);
}

}  // namespace

bool wants_column(const Formation& formation, const Drill& drill) {
    return formation.passing == Passing::Nearing && drill.chokepoint == Chokepoint::FallIn;
}

bool is_led(const Formation& formation, const Drill& drill, const MarchingOrders& orders) {
    const bool virtual_anchor =
        drill.movement == Movement::Anchor || drill.movement == Movement::Body;
    return !virtual_anchor && !orders.ward && formation.passing != Passing::Rallying &&
           formation.leader == formation.posts.front().agent &&
           formation.posts.front().offset == Vec2{};
}

void march(Formation& formation, const March& march, MarchingOrders orders) {
    const Torus& torus = march.map.terrain.torus;
    const float radius = std::ranges::max(march.members, {}, [](const Member& m) {
                             return m.mover.radius;
                         }).mover.radius;
    if (is_led(formation, march.drill, orders))
        take_lead(formation, torus, march.members.front().mover);

    const Passing before = formation.passing;
    formation.passing = next_passing(formation, march, orders, radius);
    if (formation.passing == Passing::GivingWay) {
        orders.goal = {lay_by(march.map.terrain, march.gates, formation.crossing,
                              0.7f * march.drill.gate_range, formation.half_width() + 5 * radius,
                              radius)};
        orders.stops = true;
        orders.face = angle_of(formation.crossing.course(march.gates));
    }

    Angle turning;
    if (formation.passing == Passing::Rallying) {
        if (before != Passing::Rallying) rally(formation, march, radius);
    } else {
        if (orders.ward) {
            formation.anchor = {orders.ward->at, orders.ward->velocity};
            formation.cruise = orders.ward->velocity;
            formation.navigator = {};
        } else {
            move_anchor(formation, march, orders, radius);
        }
        turning = wheel(formation, march, orders, radius);
    }
    if (!orders.ward && !orders.face && is_settling(formation, march, orders, radius))
        cut_back_trail(formation, torus);
    formation.trail.drop(torus, {formation.anchor.at, march.now}, radius, most_crumbs);
    set_stations(formation, march, orders, turning);
}

}  // namespace toroids::ai
