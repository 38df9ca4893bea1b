#include "toroids/ai/steering/avoidance.hpp"

#include <array>
#include <limits>
#include <numeric>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/space/prediction.hpp"

namespace toroids::ai {
namespace {

std::optional<Approach> coming_contact(const Torus& torus, Mover self, const Mover& obstacle,
                                       const AvoidanceParams& caution) {
    self.radius += caution.margin;
    if (!may_touch(torus, self, obstacle, caution.horizon)) return std::nullopt;
    const auto contact = first_contact(torus, self, obstacle, caution.horizon);
    const bool closing = contact && dot(contact->offset, obstacle.velocity - self.velocity) < 0;
    return closing ? contact : std::nullopt;
}

constexpr int escape_directions = 12;
constexpr std::size_t escape_steps = 16;
// An escape is a burn for this fraction of the horizon, and then a coast, so it is a short dodge.
constexpr float burn_share = 0.6f;

// The x and y coordinates are separate arrays, so that the compiler can vectorise over steps.
struct Path {
    std::array<float, escape_steps + 1> x{};
    std::array<float, escape_steps + 1> y{};

    Vec2 operator[](std::size_t i) const { return {x[i], y[i]}; }
};

Path imagine(const Mover& self, Angle heading, const Motor& motor, Vec2 wish, float step) {
    Path path;
    Vec2 velocity = self.velocity;
    Vec2 push;
    const auto face = motor.can_strafe() ? std::optional(heading) : std::nullopt;
    for (std::size_t i = 0; i < escape_steps; ++i) {
        if (static_cast<float>(i) < burn_share * escape_steps) {
            // A ship that keeps its heading keeps its first controls too.
            if (i == 0 || !face) {
                const Controls controls = drive(motor, heading, wish, face, step);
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
float peril(const Torus& torus, const Mover& self, const Path& path,
            std::span<const Mover> obstacles, float margin, float step, float enough) {
    const float half = step * escape_steps / 2;
    const Point midway = torus.moved(self.at, path[escape_steps / 2]);
    float total = 0;
    for (const Mover& obstacle : obstacles) {
        // Follow the image of the obstacle that is nearest half way through the escape.
        const Vec2 start = path[escape_steps / 2] - obstacle.velocity * half +
                           torus.displacement(midway, advanced(torus, obstacle, half).at);
        const float safe = self.radius + obstacle.radius + margin;
        const Vec2 velocity = obstacle.velocity;
        std::array<float, escape_steps> squares{};
        int near = 0;
        for (int i = 0; i < int{escape_steps}; ++i) {
            const auto now = static_cast<std::size_t>(i);
            const Vec2 from = start + velocity * (step * static_cast<float>(i)) - path[now];
            const Vec2 change = velocity * step - (path[now + 1] - path[now]);
            const float free = -dot(from, change) / (length_squared(change) + 1e-6f);
            const float least = free > 0 ? free : 0;
            squares[now] = length_squared(from + change * (least < 1 ? least : 1));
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
        if (total >= enough) break;
    }
    return total;
}

// Returns the obstacles that a burn in some direction could bring within the margin.
SmallVector<Mover, 32> within_reach(const Torus& torus, Mover self, const Motor& motor,
                                    std::span<const Mover> obstacles,
                                    const AvoidanceParams& caution) {
    const float most = length(Vec2{std::max(motor.forward, motor.reverse), motor.sideways});
    const float push = motor.can_strafe() ? std::min(most, motor.forward) : most;
    self.radius += caution.margin + push * caution.horizon * caution.horizon / 2;
    SmallVector<Mover, 32> near;
    for (const Mover& obstacle : obstacles) {
        if (may_touch(torus, self, obstacle, caution.horizon)) near.push_back(obstacle);
    }
    return near;
}

// Hitting a wall costs as much as cutting right through the margin round an obstacle.
float peril(const Torus& torus, const Mover& self, const Path& path, std::span<const Wall> walls,
            float margin) {
    margin = std::max(margin, self.radius / 2);
    for (std::size_t i = 0; i < escape_steps && !walls.empty(); i += 2) {
        const Segment leg{torus.moved(self.at, path[i]), path[i + 2] - path[i]};
        if (cast_walls(torus, leg, self.radius, walls))
            return margin * margin * static_cast<float>((escape_steps - i) * (escape_steps - i));
    }
    return 0;
}

void draw(const Torus& torus, Point start, const Path& path, Tone tone, DebugSink debug) {
    if (!debug.wants(Layer::Steering)) return;
    for (std::size_t i = 0; i < escape_steps; i += 2) {
        debug.line(Layer::Steering, tone, torus.moved(start, path[i]), path[i + 2] - path[i]);
    }
}

}  // namespace

std::optional<Threat> first_threat(const Torus& torus, const Mover& self,
                                   std::span<const Mover> obstacles,
                                   const AvoidanceParams& caution) {
    std::optional<Threat> first;
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        const auto contact = coming_contact(torus, self, obstacles[i], caution);
        if (contact && (!first || contact->seconds < first->seconds)) first = {i, contact->seconds};
    }
    return first;
}

Vec2 avoid(const Torus& torus, const Mover& self, std::span<const Mover> obstacles,
           const AvoidanceParams& caution, float most, DebugSink debug) {
    constexpr float least_seconds = 0.1f;
    Vec2 sum;
    for (const Mover& obstacle : obstacles) {
        const auto contact = coming_contact(torus, self, obstacle, caution);
        if (!contact) continue;
        const Vec2 course = unit(self.velocity - obstacle.velocity);
        // Positive to the right. Dead ahead counts as left.
        const float miss = cross(course, contact->offset);
        const Vec2 aside = right_of(course) * (miss > 0 ? -1.0f : 1.0f);
        const float lacking = self.radius + obstacle.radius + caution.margin - std::abs(miss);
        const float seconds = std::max(contact->seconds, least_seconds);
        // Covering a distance s from rest in time t takes an acceleration of 2s/t^2. The direction
        // also leans away from the obstacle, which brakes.
        const Vec2 away = unit(aside - unit(contact->offset) / 2);
        sum += away * std::min(most, 2 * lacking / (seconds * seconds));
        debug.circle(Layer::Steering, Tone::Alarm, obstacle.at, obstacle.radius + caution.margin);
    }
    return limited(sum, most);
}

Vec2 avoid_walls(const Torus& torus, const Mover& self, std::span<const Wall> walls, float margin,
                 float braking, float most, DebugSink debug) {
    if (walls.empty()) return {};
    const Vec2 ahead = self.velocity * (length(self.velocity) / braking + 0.1f);
    const auto hit = cast_walls(torus, {self.at, ahead}, self.radius + margin, walls);
    if (!hit) return {};
    const float closing = -dot(self.velocity, hit->normal);
    const float gap = -dot(ahead * hit->fraction, hit->normal);
    const float needed = closing * closing / (2 * std::max(gap, 0.5f));
    if (needed < braking && hit->fraction > 0) return {};
    debug.arrow(Layer::Steering, Tone::Alarm, torus.moved(self.at, ahead * hit->fraction),
                hit->normal * self.radius);
    return hit->normal * std::min(most, std::max(1.5f * needed, 10 * closing));
}

Vec2 escape(const Torus& torus, const Mover& self, Angle heading, const Motor& motor,
            std::span<const Mover> obstacles, std::span<const Wall> walls,
            const AvoidanceParams& caution, DebugSink debug) {
    const float step = caution.horizon / escape_steps;
    const auto near = within_reach(torus, self, motor, obstacles, caution);
    float least = std::numeric_limits<float>::infinity();
    const auto peril_of = [&](const Path& path) {
        return peril(torus, self, path, near, caution.margin, step, least) +
               peril(torus, self, path, walls, caution.margin);
    };
    Vec2 best_wish;
    Path best_path = imagine(self, heading, motor, best_wish, step);
    least = peril_of(best_path);
    // Try straight on first, then ever wider to either side, so that a tie goes to the smaller
    // turn.
    for (int i = 0; i < escape_directions && least > 0; ++i) {
        const int spoke = i % 2 == 0 ? -i / 2 : (i + 1) / 2;
        const Angle turn = full_turn * (static_cast<float>(spoke) / escape_directions);
        const Vec2 wish = direction(heading + turn) * motor.forward;
        const Path path = imagine(self, heading, motor, wish, step);
        const float danger = peril_of(path);
        draw(torus, self.at, path, Tone::Faint, debug);
        if (danger < least) {
            least = danger;
            best_wish = wish;
            best_path = path;
        }
    }
    draw(torus, self.at, best_path, Tone::Strong, debug);
    return best_wish;
}

}  // namespace toroids::ai
