#include "toroids/ai/steering/avoidance.hpp"

#include <array>
#include <limits>
#include <numeric>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids::ai {
namespace {

std::optional<Approach> closing_contact(const Space& space, Mover self, const Mover& obstacle,
                                        const AvoidanceParams& params) {
    self.radius += params.margin;
    if (!may_touch(space, self, obstacle, params.horizon)) return std::nullopt;
    const auto contact = first_contact(space, self, obstacle, params.horizon);
    const bool closing = contact && dot(contact->offset, obstacle.velocity - self.velocity) < 0;
    return closing ? contact : std::nullopt;
}

constexpr int escape_directions = 12;
constexpr std::size_t escape_steps = 16;
// An escape is a burn for this fraction of the horizon, and then a coast, so it is a short dodge.
constexpr float burn_fraction = 0.6f;

// The x and y coordinates are separate arrays, so that the compiler can vectorise over steps.
struct EscapePath {
    std::array<float, escape_steps + 1> x{};
    std::array<float, escape_steps + 1> y{};

    Vec2 operator[](std::size_t i) const { return {x[i], y[i]}; }
};

EscapePath simulate_escape(const Mover& self, Angle heading, const Motor& motor, Vec2 desired,
                           float step) {
    EscapePath path;
    Vec2 velocity = self.velocity;
    Vec2 push;
    const auto face = motor.can_strafe() ? std::optional(heading) : std::nullopt;
    for (std::size_t i = 0; i < escape_steps; ++i) {
        if (static_cast<float>(i) < burn_fraction * escape_steps) {
            // A ship that keeps its heading keeps its first controls too.
            if (i == 0 || !face) {
                const Controls controls = drive(motor, heading, desired, face, step);
                push = acceleration_of(motor, heading, controls);
                heading = heading + motor.turn_rate * (controls.turn * step);
            }
            velocity += push * step;
        }
        path.x[i + 1] = path.x[i] + velocity.x * step;
        path.y[i + 1] = path.y[i] + velocity.y * step;
    }
    return path;
}

// Returns a cost for how deeply, and how soon, the path cuts into the margin round each obstacle.
// It stops early once the cost reaches `cutoff`.
float escape_cost(const Space& space, const Mover& self, const EscapePath& path,
                  std::span<const Mover> obstacles, float margin, float step, float cutoff) {
    const float half = step * escape_steps / 2;
    const Point midway = space.moved(self.at, path[escape_steps / 2]);
    float total = 0;
    for (const Mover& obstacle : obstacles) {
        // Follow the image of the obstacle that is nearest half way through the escape.
        const Vec2 start = path[escape_steps / 2] - obstacle.velocity * half +
                           space.displacement(midway, advanced(space, obstacle, half).at);
        const float safe = self.radius + obstacle.radius + margin;
        const Vec2 velocity = obstacle.velocity;
        std::array<float, escape_steps> squares{};
        int near = 0;
        for (int i = 0; i < int{escape_steps}; ++i) {
            const auto now = static_cast<std::size_t>(i);
            const Vec2 from = start + velocity * (step * static_cast<float>(i)) - path[now];
            const Vec2 change = velocity * step - (path[now + 1] - path[now]);
            const float unclamped = -dot(from, change) / (length_squared(change) + 1e-6f);
            const float non_negative = unclamped > 0 ? unclamped : 0;
            squares[now] = length_squared(from + change * (non_negative < 1 ? non_negative : 1));
            near += squares[now] < safe * safe + 1 ? 1 : 0;
        }
        if (near == 0) continue;
        std::array<float, escape_steps> costs{};
        for (int i = 0; i < int{escape_steps}; ++i) {
            const float short_by = safe - std::sqrt(squares[static_cast<std::size_t>(i)]);
            const float depth = short_by > 0 ? short_by : 0;
            costs[static_cast<std::size_t>(i)] =
                depth * depth * static_cast<float>(2 * int{escape_steps} - i);
        }
        total = std::accumulate(costs.begin(), costs.end(), total);
        if (total >= cutoff) break;
    }
    return total;
}

// Returns the obstacles that a burn in some direction could bring within the margin.
SmallVector<Mover, 32> reachable_obstacles(const Space& space, Mover self, const Motor& motor,
                                           std::span<const Mover> obstacles,
                                           const AvoidanceParams& params) {
    const float max_acceleration =
        length(Vec2{std::max(motor.forward, motor.reverse), motor.sideways});
    const float push =
        motor.can_strafe() ? std::min(max_acceleration, motor.forward) : max_acceleration;
    self.radius += params.margin + push * params.horizon * params.horizon / 2;
    SmallVector<Mover, 32> near;
    for (const Mover& obstacle : obstacles) {
        if (may_touch(space, self, obstacle, params.horizon)) near.push_back(obstacle);
    }
    return near;
}

// Hitting a wall costs as much as cutting right through the margin round an obstacle.
float escape_cost(const Space& space, const Mover& self, const EscapePath& path,
                  std::span<const Wall> walls, float margin) {
    margin = std::max(margin, self.radius / 2);
    for (std::size_t i = 0; i < escape_steps && has_walls(space, walls); i += 2) {
        const Segment segment{space.moved(self.at, path[i]), path[i + 2] - path[i]};
        if (cast_walls(space, segment, self.radius, walls))
            return margin * margin * static_cast<float>((escape_steps - i) * (escape_steps - i));
    }
    return 0;
}

void draw(const Space& space, Point start, const EscapePath& path, Tone tone, DebugSink debug) {
    if (!debug.wants(Layer::Steering)) return;
    for (std::size_t i = 0; i < escape_steps; i += 2) {
        debug.line(Layer::Steering, tone, space.moved(start, path[i]), path[i + 2] - path[i]);
    }
}

}  // namespace

std::optional<Threat> first_threat(const Space& space, const Mover& self,
                                   std::span<const Mover> obstacles,
                                   const AvoidanceParams& params) {
    std::optional<Threat> first;
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        const auto contact = closing_contact(space, self, obstacles[i], params);
        if (contact && (!first || contact->seconds < first->seconds)) first = {i, contact->seconds};
    }
    return first;
}

Vec2 avoid(const Space& space, const Mover& self, std::span<const Mover> obstacles,
           const AvoidanceParams& params, float max_acceleration, DebugSink debug) {
    constexpr float min_seconds = 0.1f;
    Vec2 sum;
    for (const Mover& obstacle : obstacles) {
        const auto contact = closing_contact(space, self, obstacle, params);
        if (!contact) continue;
        const Vec2 course = unit(self.velocity - obstacle.velocity);
        // Positive to the right. Dead ahead counts as left.
        const float miss = cross(course, contact->offset);
        const Vec2 aside = right_of(course) * (miss > 0 ? -1.0f : 1.0f);
        const float shortfall = self.radius + obstacle.radius + params.margin - std::abs(miss);
        const float seconds = std::max(contact->seconds, min_seconds);
        // Covering a distance s from rest in time t takes an acceleration of 2s/t^2. The direction
        // also leans away from the obstacle, which brakes.
        const Vec2 away = unit(aside - unit(contact->offset) / 2);
        sum += away * std::min(max_acceleration, 2 * shortfall / (seconds * seconds));
        debug.circle(Layer::Steering, Tone::Alarm, obstacle.at, obstacle.radius + params.margin);
    }
    return limited(sum, max_acceleration);
}

Vec2 avoid_walls(const Space& space, const Mover& self, std::span<const Wall> walls, float margin,
                 float braking, float max_acceleration, DebugSink debug) {
    if (!has_walls(space, walls)) return {};
    const float radius = self.radius + margin;
    const auto brake_for = [&](Vec2 path, std::span<const Wall> in_the_way) -> Vec2 {
        const auto hit = cast_walls(space, {self.at, path}, radius, in_the_way);
        if (!hit) return {};
        const float closing = -dot(self.velocity, hit->normal);
        const float gap = -dot(path * hit->fraction, hit->normal);
        const float needed = closing * closing / (2 * std::max(gap, 0.5f));
        if (needed < braking && hit->fraction > 0) return {};
        debug.arrow(Layer::Steering, Tone::Alarm, space.moved(self.at, path * hit->fraction),
                    hit->normal * self.radius);
        return hit->normal * std::min(max_acceleration, std::max(1.5f * needed, 10 * closing));
    };
    const Vec2 ahead = self.velocity * (length(self.velocity) / braking + 0.1f);
    if (!space.has_edges()) return brake_for(ahead, walls);

    // Each edge is tested apart, and the walls along the path that slides on from the edges.
    // Otherwise an edge that the agent is grazing would hide the corner or the wall ahead.
    const Box room = space.room_around(self.at, radius);
    const Vec2 sliding = Box::around({}, ahead, 0).clamped(room.clamped(ahead));
    return limited(brake_for({ahead.x, 0}, {}) + brake_for({0, ahead.y}, {}) +
                       (walls.empty() ? Vec2{} : brake_for(sliding, walls)),
                   max_acceleration);
}

Vec2 escape(const Space& space, const Mover& self, Angle heading, const Motor& motor,
            std::span<const Mover> obstacles, std::span<const Wall> walls,
            const AvoidanceParams& params, DebugSink debug) {
    const float step = params.horizon / escape_steps;
    const auto near = reachable_obstacles(space, self, motor, obstacles, params);
    float best_cost = std::numeric_limits<float>::infinity();
    const auto cost_of = [&](const EscapePath& path) {
        return escape_cost(space, self, path, near, params.margin, step, best_cost) +
               escape_cost(space, self, path, walls, params.margin);
    };
    Vec2 best_acceleration;
    EscapePath best_path = simulate_escape(self, heading, motor, best_acceleration, step);
    best_cost = cost_of(best_path);
    // Try straight on first, then ever wider to either side, so that a tie goes to the smaller
    // turn.
    for (int i = 0; i < escape_directions && best_cost > 0; ++i) {
        const int direction_index = i % 2 == 0 ? -i / 2 : (i + 1) / 2;
        const Angle turn = full_turn * (static_cast<float>(direction_index) / escape_directions);
        const Vec2 desired = direction(heading + turn) * motor.forward;
        const EscapePath path = simulate_escape(self, heading, motor, desired, step);
        const float cost = cost_of(path);
        draw(space, self.at, path, Tone::Faint, debug);
        if (cost < best_cost) {
            best_cost = cost;
            best_acceleration = desired;
            best_path = path;
        }
    }
    draw(space, self.at, best_path, Tone::Strong, debug);
    return best_acceleration;
}

}  // namespace toroids::ai
