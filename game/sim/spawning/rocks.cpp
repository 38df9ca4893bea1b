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
CollisionShape random_rock_shape(const RockRules& rules, int size, Random& random,
                                 Profile profile) {
    const float radius = rules.radius_of(size);
    if (rules.roughness == 0) return circle_shape(radius);
    const int corners = std::clamp(static_cast<int>(radius / 8) + 6, 7, 15);
    const Angle sector = ai::full_turn / static_cast<float>(corners);
    PolygonOutline outline;
    for (int i = 0; i < corners; ++i) {
        const Vec2 ray =
            direction(sector * (static_cast<float>(i) + random.between(-0.25f, 0.25f)));
        // Most corners vary a little, and a few are deep dents.
        const float dent =
            random.chance(0.22f) ? random.between(0.8f, 1.3f) : random.between(-0.3f, 0.4f);
        outline.push_back(ray *
                          std::clamp(profile(ray) * (1 - rules.roughness * dent), 0.6f, 1.25f));
    }
    const float scale = radius * std::sqrt(std::numbers::pi_v<float> / area_of(outline));
    for (Vec2& corner : outline) corner *= scale;
    return outline_error(outline) ? circle_shape(radius) : polygon_shape(outline);
}

Rock& add_rock(const StepContext& context, int size, const RigidBody& body,
               const CollisionShape& shape, bool fragment) {
    Rock& rock =
        context.world.rocks.emplace_back(Rock{context.world.new_id<RockId>(), body, shape, size});
    context.emit(event::RockSpawned{rock.id, size, body.at, fragment});
    return rock;
}

Angle random_spin(const RockRules& rules, int size, Random& random) {
    return rules.spin * (random.between(-1, 1) / std::sqrt(static_cast<float>(size)));
}

Rock& add_whole_rock(const StepContext& context, int size, Point at, Vec2 velocity, bool fragment) {
    Random& random = context.world.random;
    const RockRules& rules = context.rules().rocks;
    const CollisionShape shape = random_rock_shape(rules, size, random, [](Vec2) { return 1.0f; });
    return add_rock(context, size, {at, velocity, random.angle(), random_spin(rules, size, random)},
                    shape, fragment);
}

// Reserves capacity for a fragment. Returns false if there is none, and the fragment is discarded.
bool admit_fragment(const StepContext& context, ArenaOccupancy& occupancy, int size, Point at) {
    constexpr int max_pile_depth = 6;
    if (!occupancy.has_room_for_fragment() ||
        is_piled_up(context, RockSpawn{size}, at, max_pile_depth))
        return false;
    occupancy.add(RockSpawn{size});
    return true;
}

void spawn_burst_fragments(const StepContext& context, ArenaOccupancy& occupancy,
                           const Rock& parent, Vec2 hit_direction) {
    const RockRules& rules = context.rules().rocks;
    const int size = parent.size - 1;
    World& world = context.world;
    const Angle wedge = ai::full_turn / static_cast<float>(rules.fragments);
    // The fragments start far enough out not to overlap each other.
    const float spacing =
        rules.fragments == 1 ? 0 : rules.radius_of(size) / ai::portable::sin(wedge.radians / 2);
    for (int i = 0; i < rules.fragments; ++i) {
        const Angle facing = angle_of(hit_direction) + wedge * (static_cast<float>(i) + 0.5f);
        const Vec2 outward = direction(facing);
        const Point at = world.space.moved(
            parent.body.at, world.level_map->clip_to_walls(parent.body.at, outward * spacing));
        if (!admit_fragment(context, occupancy, size, at)) continue;
        // The side that faces the break is flat, and the rest is rounded.
        const CollisionShape shape = random_rock_shape(rules, size, world.random, [](Vec2 ray) {
            return ray.x < -0.7f ? -0.7f / ray.x : 1.0f;
        });
        const Vec2 away = unit(outward + hit_direction * world.random.between(-0.2f, 0.9f));
        const Vec2 burst = away * world.random.between(rules.burst.low, rules.burst.high);
        add_rock(context, size,
                 {.at = at,
                  .velocity = parent.body.velocity + burst,
                  .angle = wrapped(facing),
                  .spin = parent.body.spin + random_spin(rules, size, world.random)},
                 shape, true)
            .is_worthless = parent.is_worthless;
    }
}

}  // namespace

Rock& spawn_rock(const StepContext& context, int size, Point at, Vec2 velocity) {
    return add_whole_rock(context, size, at, velocity, false);
}

BoundedVector<Vec2, 4> fragment_velocities(const RockRules& rules, int size, Vec2 velocity,
                                           Vec2 shot) {
    const float mass = circle_shape(rules.radius_of(size)).area * rules.density;
    const Vec2 combined_velocity =
        (velocity * mass + shot * rules.shot_mass) / (mass + rules.shot_mass);
    BoundedVector<Vec2, 4> velocities;
    for (int i = 0; size > 1 && i < rules.fragments; ++i)
        velocities.push_back(rotated(
            combined_velocity, rules.fan * (static_cast<float>(2 * i + 1 - rules.fragments) / 2)));
    return velocities;
}

void spawn_fragments(const StepContext& context, ArenaOccupancy& occupancy, const Rock& parent) {
    const RockRules& rules = context.rules().rocks;
    const auto [hit_direction, speed] = *parent.broken;
    if (parent.size == 1 || rules.fragments == 0) return;
    if (rules.split == RockRules::RockSplitMode::Burst) {
        spawn_burst_fragments(context, occupancy, parent, hit_direction);
        return;
    }
    // The physics skips a broken rock, so its last tick of movement is applied here.
    const Point from = parent.body.at;
    const Point centre = context.world.space.moved(
        from, context.world.level_map->clip_to_walls(from, parent.body.velocity * tick_seconds));
    for (const Vec2 velocity :
         fragment_velocities(rules, parent.size, parent.body.velocity, hit_direction * speed)) {
        if (admit_fragment(context, occupancy, parent.size - 1, centre))
            add_whole_rock(context, parent.size - 1, centre, velocity, true).is_worthless =
                parent.is_worthless;
    }
}

void update_rock_motion(const StepContext& context) {
    World& world = context.world;
    const RockRules& rules = context.rules().rocks;

    const auto drag_factor = [](float amount, float limit) {
        return amount > limit ? 1 - (1 - limit / amount) * excess_drag * tick_seconds : 1;
    };
    for (Rock& rock : world.rocks) {
        if (rock.shoved_by && rock.shoved_by->second <= world.now) rock.shoved_by.reset();
        if (rock.shoved_by) continue;
        RigidBody& body = rock.body;
        const Ship* stalling_player =
            world.progress.is_stalemate ? world.nearest_player(body.at) : nullptr;
        if (stalling_player &&
            world.level_map->has_line_of_fire(body.at, stalling_player->body.at)) {
            // Steer, and not merely attract: attraction alone would settle into an orbit.
            const Vec2 wanted =
                unit(world.space.displacement(body.at, stalling_player->body.at)) * rules.top_speed;
            body.velocity +=
                limited(wanted - body.velocity, context.rules().pacing.pull * tick_seconds);
        }
        body.velocity *= drag_factor(length(body.velocity), rules.top_speed);
        body.spin = body.spin * drag_factor(abs(body.spin).radians, 2 * rules.spin.radians);
    }
}

}  // namespace toroids
