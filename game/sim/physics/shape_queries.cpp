#include "sim/physics/shape_queries.hpp"

#include <box2d/b2_time_of_impact.h>

#include "sim/physics/box2d_shapes.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids::physics {
namespace {

struct PlacedShape {
    const b2Shape& shape;
    b2Transform transform;

    const b2PolygonShape* polygon() const { return as<b2PolygonShape>(b2Shape::e_polygon); }
    const b2CircleShape* circle() const { return as<b2CircleShape>(b2Shape::e_circle); }

    template <class Kind>
    const Kind* as(b2Shape::Type type) const {
        return shape.GetType() == type ? static_cast<const Kind*>(&shape) : nullptr;
    }
};

std::optional<float> penetration_depth(const PlacedShape& a, const PlacedShape& b) {
    if (!a.polygon() && b.polygon()) return penetration_depth(b, a);
    b2Manifold manifold{};
    if (b.polygon()) {
        b2CollidePolygons(&manifold, a.polygon(), a.transform, b.polygon(), b.transform);
    } else if (a.polygon()) {
        b2CollidePolygonAndCircle(&manifold, a.polygon(), a.transform, b.circle(), b.transform);
    } else {
        b2CollideCircles(&manifold, a.circle(), a.transform, b.circle(), b.transform);
    }
    if (manifold.pointCount == 0) return std::nullopt;
    b2WorldManifold contact{};
    contact.Initialize(&manifold, a.transform, a.shape.m_radius, b.transform, b.shape.m_radius);
    return -std::min(contact.separations[0], contact.separations[manifold.pointCount - 1]) *
           units_per_metre;
}

b2Sweep make_sweep(Vec2 from, Vec2 travel, Angle angle, Angle turn) {
    b2Sweep sweep{};
    sweep.localCenter.SetZero();
    sweep.c0 = to_metres(from);
    sweep.c = to_metres(from + travel);
    sweep.a0 = angle.radians;
    sweep.a = (angle + turn).radians;
    sweep.alpha0 = 0;
    return sweep;
}

}  // namespace

std::optional<float> overlap_depth(const CollisionShape& a, Angle a_angle, const CollisionShape& b,
                                   Angle b_angle, Vec2 offset) {
    const b2Transform here({0, 0}, b2Rot(a_angle.radians));
    const b2Transform there(to_metres(offset), b2Rot(b_angle.radians));
    std::optional<float> deepest;
    for_each_fixture(a, [&](const b2Shape& first) {
        // Most parts of `a` are far from `b`, so test against its bounding circle first.
        b2CircleShape bounds;
        bounds.m_radius = b.radius / units_per_metre + b2_polygonRadius;
        if (!penetration_depth({first, here}, {bounds, there})) return;
        for_each_fixture(b, [&](const b2Shape& second) {
            deepest = std::max(deepest, penetration_depth({first, here}, {second, there}));
        });
    });
    return deepest;
}

std::optional<float> time_of_impact(const Space& space, const Mover& shot, const RigidBody& body,
                                    const CollisionShape& shape) {
    const Mover bounds{body.at, body.velocity, shape.radius};
    if (!ai::may_touch(space, shot, bounds, tick_seconds)) return std::nullopt;
    const auto near = ai::first_contact(space, shot, bounds, tick_seconds);
    if (!near) return std::nullopt;
    const Vec2 relative = shot.velocity - body.velocity;
    b2CircleShape bullet;
    bullet.m_radius = shot.radius / units_per_metre;
    b2TOIInput input;
    input.proxyA.Set(&bullet, 0);
    input.sweepA =
        make_sweep(-near->offset - relative * near->seconds, relative * tick_seconds, {}, {});
    input.sweepB = make_sweep({}, {}, body.angle, body.spin * tick_seconds);
    input.tMax = 1;

    std::optional<float> first;
    for_each_fixture(shape, [&](const b2Shape& part) {
        input.proxyB.Set(&part, 0);
        b2TOIOutput output{};
        b2TimeOfImpact(&output, &input);
        if (output.state != b2TOIOutput::e_separated && output.t <= first.value_or(1))
            first = output.t;
    });
    return first;
}

}  // namespace toroids::physics
