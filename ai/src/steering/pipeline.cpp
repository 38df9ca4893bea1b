#include "toroids/ai/steering/pipeline.hpp"

#include "toroids/ai/space/prediction.hpp"
#include "toroids/ai/steering/car.hpp"

namespace toroids::ai {
namespace {

struct PathCollision {
    float seconds = 0;
    Mover obstacle;         // The obstacle, at the start of the step in which they collide.
    Vec2 offset;            // From the agent to the obstacle, at the collision.
    Vec2 travel_direction;  // The agent's unit direction, at the collision.
};

std::optional<PathCollision> first_collision(const Space& space, const PredictedPath& path,
                                             std::span<const Mover> obstacles, float margin) {
    for (std::size_t i = 0; i < PredictedPath::steps; ++i) {
        const Segment step = path.step(space, i);
        const Mover self{step.start, step.span / path.step_seconds, path.self.radius + margin};
        const float start = path.step_seconds * static_cast<float>(i);
        for (const Mover& obstacle : obstacles) {
            const Mover then = advanced(space, obstacle, start);
            if (!may_touch(space, self, then, path.step_seconds)) continue;
            const auto contact = first_contact(space, self, then, path.step_seconds);
            if (contact && dot(contact->offset, then.velocity - self.velocity) < 0)
                return PathCollision{start + contact->seconds, then, contact->offset,
                                     unit(step.span)};
        }
    }
    return std::nullopt;
}

}  // namespace

PredictedPath CarActuator::predict(const SteeringGoal& goal) const {
    PredictedPath path{self, horizon / PredictedPath::steps};
    const float step = path.step_seconds;
    Vec2 to_goal = space.displacement(self.at, goal.at);
    Angle facing = heading;
    float speed = dot(self.velocity, direction(heading));
    for (std::size_t i = 0; i < PredictedPath::steps; ++i) {
        const Vec2 at = path.offsets.at(i);
        // After reaching the goal the agent flies straight on, as by then it will have another.
        if (length(to_goal - at) < std::max(self.radius, speed * step))
            to_goal += direction(facing) * (goal.speed * horizon + self.radius);
        const Controls held = drive_car(motor, facing, speed, to_goal - at, goal.speed, step);
        const Angle turn = motor.turn_rate_at(speed) * (held.turn * step);
        speed += acceleration_of(motor, {}, held).x * step;
        path.offsets.at(i + 1) = at + direction(facing + turn / 2) * (speed * step);
        facing = facing + turn;
    }
    return path;
}

Controls CarActuator::controls(const SteeringGoal& goal) const {
    return drive_car(motor, heading, dot(self.velocity, direction(heading)),
                     space.displacement(self.at, goal.at), goal.speed, tick);
}

std::optional<ConstraintViolation> AvoidObstacleConstraint::operator()(
    const PredictedPath& path, const SteeringGoal& goal) const {
    constexpr float clearance_factor = 1.5f;
    constexpr float speed_factor = 0.85f;
    const auto collision = first_collision(space, path, obstacles, margin);
    if (!collision) return std::nullopt;
    const Vec2 aside = right_of(collision->travel_direction) *
                       (cross(collision->travel_direction, collision->offset) > 0 ? -1.0f : 1.0f);
    const float clearance =
        clearance_factor * (path.self.radius + collision->obstacle.radius + margin);
    const Point favoured = space.moved(collision->obstacle.at, aside * clearance);
    const Point other = space.moved(collision->obstacle.at, aside * -clearance);
    const float room = space.edge_clearance(favoured);
    const bool switches = room < path.self.radius && space.edge_clearance(other) > room;
    return ConstraintViolation{
        collision->seconds,
        {space.clamped(switches ? other : favoured, path.self.radius), goal.speed * speed_factor}};
}

std::optional<ConstraintViolation> SlowDownConstraint::operator()(const PredictedPath& path,
                                                                  const SteeringGoal& goal) const {
    constexpr float speed_factor = 0.6f;
    const auto collision = first_collision(space, path, obstacles, 0);
    // Slowing down does not help against an obstacle that hits from behind.
    if (!collision || dot(collision->offset, collision->travel_direction) <= 0) return std::nullopt;
    return ConstraintViolation{collision->seconds, {goal.at, goal.speed * speed_factor}};
}

std::optional<ConstraintViolation> AvoidWallConstraint::operator()(const PredictedPath& path,
                                                                   const SteeringGoal& goal) const {
    constexpr float speed_factor = 0.7f;
    const float clearance = path.self.radius + margin;
    for (std::size_t i = 0; i < PredictedPath::steps; ++i) {
        const Segment step = path.step(space, i);
        const auto hit = cast_walls(space, step, clearance, walls);
        if (!hit) continue;
        const Vec2 slide = unit(step.span - hit->normal * dot(step.span, hit->normal));
        const Vec2 away = step.span * hit->fraction + (hit->normal * 2 + slide) * clearance;
        return ConstraintViolation{(static_cast<float>(i) + hit->fraction) * path.step_seconds,
                                   {space.clamped(space.moved(step.start, away), 2 * clearance),
                                    goal.speed * speed_factor}};
    }
    return std::nullopt;
}

void draw(const Space& space, const PredictedPath& path, Tone tone, DebugSink debug) {
    if (!debug.wants(Layer::Steering)) return;
    for (std::size_t i = 0; i < PredictedPath::steps; ++i) {
        const Segment step = path.step(space, i);
        debug.line(Layer::Steering, tone, step.start, step.span);
    }
}

}  // namespace toroids::ai
