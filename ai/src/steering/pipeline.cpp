#include "toroids/ai/steering/pipeline.hpp"

#include "toroids/ai/space/prediction.hpp"
#include "toroids/ai/steering/car.hpp"

namespace toroids::ai {
namespace {

struct Meeting {
    float seconds = 0;
    Mover obstacle;  // The obstacle, at the start of the step in which they collide.
    Vec2 offset;     // From the agent to the obstacle, at the collision.
    Vec2 course;     // The agent's unit direction, at the collision.
};

std::optional<Meeting> first_meeting(const Torus& torus, const PredictedPath& course,
                                     std::span<const Mover> obstacles, float margin) {
    for (std::size_t i = 0; i < PredictedPath::steps; ++i) {
        const Segment step = course.step(torus, i);
        const Mover self{step.start, step.span / course.step_seconds, course.self.radius + margin};
        const float start = course.step_seconds * static_cast<float>(i);
        for (const Mover& obstacle : obstacles) {
            const Mover then = advanced(torus, obstacle, start);
            const auto contact = first_contact(torus, self, then, course.step_seconds);
            if (contact && dot(contact->offset, then.velocity - self.velocity) < 0)
                return Meeting{start + contact->seconds, then, contact->offset, unit(step.span)};
        }
    }
    return std::nullopt;
}

}  // namespace

PredictedPath CarActuator::predict(const SteeringGoal& goal) const {
    PredictedPath course{self, horizon / PredictedPath::steps};
    const float step = course.step_seconds;
    Vec2 way = torus.displacement(self.at, goal.at);
    Angle facing = heading;
    float speed = dot(self.velocity, direction(heading));
    for (std::size_t i = 0; i < PredictedPath::steps; ++i) {
        const Vec2 at = course.offsets.at(i);
        // After reaching the goal the agent flies straight on, as by then it will have another.
        if (length(way - at) < std::max(self.radius, speed * step))
            way += direction(facing) * (goal.speed * horizon + self.radius);
        const Controls held = drive_car(motor, facing, speed, way - at, goal.speed, step);
        const Angle turn = motor.turn_rate_at(speed) * (held.turn * step);
        speed += acceleration_of(motor, {}, held).x * step;
        course.offsets.at(i + 1) = at + direction(facing + turn / 2) * (speed * step);
        facing = facing + turn;
    }
    return course;
}

Controls CarActuator::controls(const SteeringGoal& goal) const {
    return drive_car(motor, heading, dot(self.velocity, direction(heading)),
                     torus.displacement(self.at, goal.at), goal.speed, tick);
}

std::optional<ConstraintViolation> AvoidObstacleConstraint::operator()(
    const PredictedPath& course, const SteeringGoal& goal) const {
    constexpr float berth = 1.5f;
    constexpr float slowing = 0.85f;
    const auto meeting = first_meeting(torus, course, obstacles, margin);
    if (!meeting) return std::nullopt;
    const Vec2 aside =
        right_of(meeting->course) * (cross(meeting->course, meeting->offset) > 0 ? -1.0f : 1.0f);
    const float room = berth * (course.self.radius + meeting->obstacle.radius + margin);
    return ConstraintViolation{
        meeting->seconds, {torus.moved(meeting->obstacle.at, aside * room), goal.speed * slowing}};
}

std::optional<ConstraintViolation> SlowDownConstraint::operator()(const PredictedPath& course,
                                                                  const SteeringGoal& goal) const {
    constexpr float slowing = 0.6f;
    const auto meeting = first_meeting(torus, course, obstacles, 0);
    // Slowing down does not help against an obstacle that hits from behind.
    if (!meeting || dot(meeting->offset, meeting->course) <= 0) return std::nullopt;
    return ConstraintViolation{meeting->seconds, {goal.at, goal.speed * slowing}};
}

std::optional<ConstraintViolation> AvoidWallConstraint::operator()(const PredictedPath& course,
                                                                   const SteeringGoal& goal) const {
    constexpr float slowing = 0.7f;
    const float room = course.self.radius + margin;
    for (std::size_t i = 0; i < PredictedPath::steps; ++i) {
        const Segment step = course.step(torus, i);
        const auto hit = cast_walls(torus, step, room, walls);
        if (!hit) continue;
        const Vec2 slide = unit(step.span - hit->normal * dot(step.span, hit->normal));
        const Vec2 away = step.span * hit->fraction + (hit->normal * 2 + slide) * room;
        return ConstraintViolation{(static_cast<float>(i) + hit->fraction) * course.step_seconds,
                                   {torus.moved(step.start, away), goal.speed * slowing}};
    }
    return std::nullopt;
}

void draw(const Torus& torus, const PredictedPath& course, Tone tone, DebugSink debug) {
    if (!debug.wants(Layer::Steering)) return;
    for (std::size_t i = 0; i < PredictedPath::steps; ++i) {
        const Segment step = course.step(torus, i);
        debug.line(Layer::Steering, tone, step.start, step.span);
    }
}

}  // namespace toroids::ai
