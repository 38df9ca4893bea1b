#include "toroids/ai/space/prediction.hpp"

namespace toroids::ai {
namespace {

// Returns the least t >= 0 with |offset + velocity t| = radius + growth t: the time at which a
// moving point meets a circle that may be growing. For an intercept, `growth` is the speed of a
// projectile whose direction is still to be chosen.
std::optional<float> time_to_circle(Vec2 offset, Vec2 velocity, double radius, double growth) {
    const auto exact_dot = [](Vec2 u, Vec2 v) {
        return static_cast<double>(u.x) * v.x + static_cast<double>(u.y) * v.y;
    };
    const double a = exact_dot(velocity, velocity) - growth * growth;
    const double half_b = exact_dot(offset, velocity) - radius * growth;
    const double c = exact_dot(offset, offset) - radius * radius;
    if (c <= 0) return 0.0f;
    const double discriminant = half_b * half_b - a * c;
    if (discriminant < 0) return std::nullopt;
    // This form of the root does not divide by a, which is zero when the speeds are equal.
    const double divisor = std::sqrt(discriminant) - half_b;
    if (divisor <= 0) return std::nullopt;
    return static_cast<float>(std::min(c / divisor, 1e30));
}

std::optional<Approach> earliest_intersection(const Space& space, Vec2 offset, Vec2 velocity,
                                              float radius, float growth, float horizon) {
    std::optional<Approach> best;
    const Box reach = Box::around({}, -velocity * horizon, radius + growth * horizon);
    space.for_each_image(offset, reach, [&](Vec2 image) {
        const auto seconds = time_to_circle(image, velocity, radius, growth);
        if (seconds && *seconds <= horizon && (!best || *seconds < best->seconds)) {
            best = {*seconds, image + velocity * *seconds};
        }
    });
    return best;
}

}  // namespace

Approach closest_approach(const Space& space, const Mover& a, const Mover& b, float horizon) {
    const Vec2 offset = space.displacement(a.at, b.at);
    const Vec2 velocity = b.velocity - a.velocity;
    const float speed_squared = length_squared(velocity);
    Approach best{0, offset};
    if (speed_squared == 0) return best;
    space.for_each_image(
        offset, Box::around({}, -velocity * horizon, length(offset)), [&](Vec2 image) {
            const float seconds = std::clamp(-dot(image, velocity) / speed_squared, 0.0f, horizon);
            const Vec2 gap = image + velocity * seconds;
            if (length_squared(gap) < length_squared(best.offset)) best = {seconds, gap};
        });
    return best;
}

std::optional<Approach> first_contact(const Space& space, const Mover& a, const Mover& b,
                                      float horizon) {
    return earliest_intersection(space, space.displacement(a.at, b.at), b.velocity - a.velocity,
                                 a.radius + b.radius, 0, horizon);
}

std::optional<Approach> intercept(const Space& space, Point from, float speed, const Mover& target,
                                  float horizon) {
    return earliest_intersection(space, space.displacement(from, target.at), target.velocity, 0,
                                 speed, horizon);
}

}  // namespace toroids::ai
