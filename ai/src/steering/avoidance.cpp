#include "toroids/ai/steering/avoidance.hpp"

#include <array>

#include "toroids/ai/space/prediction.hpp"

namespace toroids::ai {
namespace {

std::optional<Approach> coming_contact(const Torus& torus, Mover self, const Mover& obstacle,
                                       const Caution& caution) {
    self.radius += caution.margin;
    const auto contact = first_contact(torus, self, obstacle, caution.horizon);
    const bool closing = contact && dot(contact->offset, obstacle.velocity - self.velocity) < 0;
    return closing ? contact : std::nullopt;
}

constexpr int escape_directions = 12;
constexpr std::size_t escape_steps = 16;
// An escape is a burn and then a coast, for this share of the horizon: a dodge, not a departure.
constexpr float burn_share = 0.6f;

using Path = std::array<Vec2, escape_steps + 1>;

Path imagine(const Mover& self, Angle heading, const Motor& motor, Vec2 wish, float step) {
    Path path;
    Vec2 velocity = self.velocity;
    const auto face = motor.can_strafe() ? std::optional(heading) : std::nullopt;
    for (std::size_t i = 0; i < escape_steps; ++i) {
        if (static_cast<float>(i) < burn_share * escape_steps) {
            const Controls controls = drive(motor, heading, wish, face, step);
            velocity += acceleration_of(motor, heading, controls) * step;
            heading = heading + motor.turn_rate * (controls.turn * step);
        }
        path[i + 1] = path[i] + velocity * step;
    }
    return path;
}

// How deeply, and how soon, the path cuts into the margin round each obstacle.
float peril(const Torus& torus, const Mover& self, const Path& path,
            std::span<const Mover> obstacles, float margin, float step) {
    float total = 0;
    for (const Mover& obstacle : obstacles) {
        // Of all its images, follow the one that is nearest half way through.
        const float half = step * escape_steps / 2;
        const Point midway = torus.moved(self.at, path[escape_steps / 2]);
        const Vec2 start = path[escape_steps / 2] - obstacle.velocity * half +
                           torus.displacement(midway, advanced(torus, obstacle, half).at);
        const float safe = self.radius + obstacle.radius + margin;
        for (std::size_t i = 0; i < escape_steps; ++i) {
            const Vec2 from = start + obstacle.velocity * (step * static_cast<float>(i)) - path[i];
            const Vec2 change = obstacle.velocity * step - (path[i + 1] - path[i]);
            const float t =
                std::clamp(-dot(from, change) / (length_squared(change) + 1e-6f), 0.0f, 1.0f);
            const float depth = std::max(0.0f, safe - length(from + change * t));
            total += depth * depth * static_cast<float>(2 * escape_steps - i);
        }
    }
    return total;
}

// Flying into a wall counts as much as cutting right through the margin round an obstacle.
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
                                   std::span<const Mover> obstacles, const Caution& caution) {
    std::optional<Threat> first;
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        const auto contact = coming_contact(torus, self, obstacles[i], caution);
        if (contact && (!first || contact->seconds < first->seconds)) first = {i, contact->seconds};
    }
    return first;
}

Vec2 avoid(const Torus& torus, const Mover& self, std::span<const Mover> obstacles,
           const Caution& caution, float most, DebugSink debug) {
    constexpr float least_seconds = 0.1f;
    Vec2 sum;
    for (const Mover& obstacle : obstacles) {
        const auto contact = coming_contact(torus, self, obstacle, caution);
        if (!contact) continue;
        const Vec2 course = unit(self.velocity - obstacle.velocity);
        const float miss =
            cross(course, contact->offset);  // to the right; dead ahead counts as left
        const Vec2 aside = right_of(course) * (miss > 0 ? -1.0f : 1.0f);
        const float lacking = self.radius + obstacle.radius + caution.margin - std::abs(miss);
        const float seconds = std::max(contact->seconds, least_seconds);
        // Covering `lacking` from rest in `seconds` takes 2s/t^2. Lean away too, which brakes.
        const Vec2 away = unit(aside - unit(contact->offset) / 2);
        sum += away * std::min(most, 2 * lacking / (seconds * seconds));
        debug.circle(Layer::Steering, Tone::Alarm, obstacle.at, obstacle.radius + caution.margin);
    }
    return limited(sum, most);
}

Vec2 avoid_walls(const Torus& torus, const Mover& self, std::span<const Wall> walls, float margin,
                 float braking, float most, DebugSink debug) {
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
            std::span<const Mover> obstacles, std::span<const Wall> walls, const Caution& caution,
            DebugSink debug) {
    const float step = caution.horizon / escape_steps;
    const auto peril_of = [&](const Path& path) {
        return peril(torus, self, path, obstacles, caution.margin, step) +
               peril(torus, self, path, walls, caution.margin);
    };
    Vec2 best_wish;
    Path best_path = imagine(self, heading, motor, best_wish, step);
    float least = peril_of(best_path);
    // Straight on first, then ever wider to either side, so that a tie goes to the smaller turn.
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
