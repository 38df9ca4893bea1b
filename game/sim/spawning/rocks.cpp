#include "sim/spawning/rocks.hpp"

#include <numbers>

namespace toroids {
namespace {

// The fraction of its excess speed or spin that a rock loses per second.
constexpr float excess_drag = 1.5f;

// Returns a polygon with corners at random angles and radii, scaled to the area for `size`.
// `profile` gives the relative radius in each direction, near 1. Every corner has its own sector
// and a minimum radius, so the outline is valid however thin the profile is.
template <class Profile>
CollisionShape rough_shape(const RockRules& rules, int size, Random& random, Profile profile) {
    const float radius = rules.radius_of(size);
    if (rules.roughness == 0) return circle_shape(radius);
    const int corners = std::clamp(static_cast<int>(radius / 8) + 6, 7, 15);
    const Angle sector = ai::full_turn / static_cast<float>(corners);
    Outline outline;
    for (int i = 0; i < corners; ++i) {
        const Vec2 ray =
            direction(sector * (static_cast<float>(i) + random.between(-0.25f, 0.25f)));
        // Most corners vary a little, and a few are deep dents.
        const float bite =
            random.chance(0.22f) ? random.between(0.8f, 1.3f) : random.between(-0.3f, 0.4f);
        outline.push_back(ray *
                          std::clamp(profile(ray) * (1 - rules.roughness * bite), 0.6f, 1.25f));
    }
    const float scale = radius * std::sqrt(std::numbers::pi_v<float> / area_of(outline));
    for (Vec2& corner : outline) corner *= scale;
    return outline_fault(outline) ? circle_shape(radius) : polygon_shape(outline);
}

void add_rock(const StepContext& stage, int size, const RigidBody& body,
              const CollisionShape& shape, bool fragment) {
    const Rock& rock =
        stage.world.rocks.emplace_back(Rock{stage.world.new_id<RockId>(), body, shape, size});
    stage.report(event::RockSpawned{rock.id, size, body.at, fragment});
}

Angle random_spin(const RockRules& rules, int size, Random& random) {
    return rules.spin * (random.between(-1, 1) / std::sqrt(static_cast<float>(size)));
}

void add_whole_rock(const StepContext& stage, int size, Point at, Vec2 velocity, bool fragment) {
    Random& random = stage.world.random;
    const RockRules& rules = stage.rules().rocks;
    const CollisionShape shape = rough_shape(rules, size, random, [](Vec2) { return 1.0f; });
    add_rock(stage, size, {at, velocity, random.angle(), random_spin(rules, size, random)}, shape,
             fragment);
}

// Reserves capacity for a fragment. Returns false if there is none, and the fragment is discarded.
bool admit_fragment(const StepContext& stage, ArenaOccupancy& occupancy, int size, Point at) {
    constexpr int deepest_pile = 6;
    if (!occupancy.has_room_for_fragment() || is_piled_up(stage, RockSpawn{size}, at, deepest_pile))
        return false;
    occupancy.add(RockSpawn{size});
    return true;
}

void burst_apart(const StepContext& stage, ArenaOccupancy& occupancy, const Rock& parent,
                 Vec2 blow) {
    const RockRules& rules = stage.rules().rocks;
    const int size = parent.size - 1;
    World& world = stage.world;
    const Angle wedge = ai::full_turn / static_cast<float>(rules.fragments);
    // The fragments start far enough out not to overlap each other.
    const float spacing =
        rules.fragments == 1 ? 0 : rules.radius_of(size) / std::sin(wedge.radians / 2);
    for (int i = 0; i < rules.fragments; ++i) {
        const Angle facing = angle_of(blow) + wedge * (static_cast<float>(i) + 0.5f);
        const Vec2 outward = direction(facing);
        const Point at = world.torus.moved(
            parent.body.at, world.chart->short_of_walls(parent.body.at, outward * spacing));
        if (!admit_fragment(stage, occupancy, size, at)) continue;
        // The side that faces the break is flat, and the rest is rounded.
        const CollisionShape shape = rough_shape(rules, size, world.random, [](Vec2 ray) {
            return ray.x < -0.7f ? -0.7f / ray.x : 1.0f;
        });
        const Vec2 burst = unit(outward + blow * world.random.between(-0.2f, 0.9f)) *
                           world.random.between(rules.burst.low, rules.burst.high);
        add_rock(stage, size,
                 {.at = at,
                  .velocity = parent.body.velocity + burst,
                  .angle = wrapped(facing),
                  .spin = parent.body.spin + random_spin(rules, size, world.random)},
                 shape, true);
    }
}

}  // namespace

void spawn_rock(const StepContext& stage, int size, Point at, Vec2 velocity) {
    add_whole_rock(stage, size, at, velocity, false);
}

BoundedVector<Vec2, 4> fan_out(const RockRules& rules, int size, Vec2 velocity, Vec2 shot) {
    const float mass = circle_shape(rules.radius_of(size)).area * rules.density;
    const Vec2 course = (velocity * mass + shot * rules.shot_mass) / (mass + rules.shot_mass);
    BoundedVector<Vec2, 4> velocities;
    for (int i = 0; size > 1 && i < rules.fragments; ++i)
        velocities.push_back(
            rotated(course, rules.fan * (static_cast<float>(2 * i + 1 - rules.fragments) / 2)));
    return velocities;
}

void scatter_fragments(const StepContext& stage, ArenaOccupancy& occupancy, const Rock& parent) {
    const RockRules& rules = stage.rules().rocks;
    const auto [blow, speed] = *parent.broken;
    if (parent.size == 1 || rules.fragments == 0) return;
    if (rules.split == RockRules::SplitMode::Burst) {
        burst_apart(stage, occupancy, parent, blow);
        return;
    }
    // The physics skips a broken rock, so its last tick of movement is applied here.
    const Point from = parent.body.at;
    const Point centre = stage.world.torus.moved(
        from, stage.world.chart->short_of_walls(from, parent.body.velocity * tick_seconds));
    for (const Vec2 velocity : fan_out(rules, parent.size, parent.body.velocity, blow * speed)) {
        if (admit_fragment(stage, occupancy, parent.size - 1, centre))
            add_whole_rock(stage, parent.size - 1, centre, velocity, true);
    }
}

void govern_rocks(const StepContext& stage) {
    World& world = stage.world;
    const RockRules& rules = stage.rules().rocks;

    const auto shed = [](float amount, float limit) {
        return amount > limit ? 1 - (1 - limit / amount) * excess_drag * tick_seconds : 1;
    };
    for (Rock& rock : world.rocks) {
        if (rock.hurled && rock.hurled->second <= world.now) rock.hurled.reset();
        if (rock.hurled) continue;
        RigidBody& body = rock.body;
        const Ship* lurker = world.progress.restless ? world.nearest_player(body.at) : nullptr;
        if (lurker && world.chart->is_clear(body.at, lurker->body.at)) {
            // Steer, and not merely attract: attraction alone would settle into an orbit.
            const Vec2 wanted =
                unit(world.torus.displacement(body.at, lurker->body.at)) * rules.top_speed;
            body.velocity +=
                limited(wanted - body.velocity, stage.rules().pacing.pull * tick_seconds);
        }
        body.velocity *= shed(length(body.velocity), rules.top_speed);
        body.spin = body.spin * shed(abs(body.spin).radians, 2 * rules.spin.radians);
    }
}

}  // namespace toroids
