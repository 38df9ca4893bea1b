#include "sim/world/barriers.hpp"

#include "sim/physics/terrain_forces.hpp"
#include "sim/spawning/spawn_placement.hpp"

namespace toroids {
namespace {

// A hit this near to a panel's surface is on it.
constexpr float panel_surface_tolerance = 0.5f;

void install_map(World& world, LevelMap map) {
    world.wall_pieces = std::make_shared<const std::vector<physics::WallPiece>>(wall_pieces(map));
    world.level_map = std::make_shared<const LevelMap>(std::move(map));
}

void damage_panel(const StepContext& context, std::size_t panel, Point at, int damage) {
    int& health = context.world.panels[panel].health;
    if (health == 0 || damage <= 0) return;
    health = std::max(0, health - damage);
    context.emit(event::WallPanelHit{panel, at, health});
}

bool can_move_door(const StepContext& context, DoorId door) {
    const World& world = context.world;
    const DoorState& state = world.doors[index_of(door)];
    if (state.is_closed == state.should_close || world.now - state.moved_at < DoorState::slide_time)
        return false;
    return state.is_closed || std::ranges::none_of(world.ships, [&](const Ship& ship) {
               return ai::distance_to(world.space, ship.body.at,
                                      world.level_map->doors[door].wall) <
                      mover_of(ship, context.content).radius;
           });
}

// Moves the rocks and pickups in a closing door's way to the side of it that each is on.
void clear_doorway(World& world, const ai::Wall& door) {
    const auto push_out = [&](Point& at, float radius) {
        if (ai::distance_to(world.space, at, door) >= radius) return;
        const Vec2 normal = right_of(unit(door.line.span));
        const float depth = dot(ai::offset_to(world.space, at, door.line), normal);
        at = world.space.moved(at, normal * (depth - std::copysign(door.radius + radius, depth)));
    };
    for (Rock& rock : world.rocks) push_out(rock.body.at, rock.shape.radius);
    for (Pickup& pickup : world.pickups) push_out(pickup.mover.at, pickup.mover.radius);
}

// If a door has shut a player off from the start, play goes on where that player is.
void update_play_area(const StepContext& context, LevelMap& map) {
    const float radius = context.content.assets.player_radius();
    map.find_play_area(map.play_area_start, radius);
    for (const Ship& ship : context.world.ships) {
        if (ship.seat && !map.is_in_play(ship.body.at, radius) &&
            map.find_play_area(ship.body.at, radius))
            return;
    }
}

// A player whom a door has parted from the other jumps through to join them.
void regroup_players(const StepContext& context) {
    World& world = context.world;
    const float radius = context.content.assets.player_radius();
    for (Ship& ship : world.ships) {
        if (!ship.seat || world.players.size() < 2 ||
            world.level_map->is_in_play(ship.body.at, radius))
            continue;
        const Point to = find_respawn_point(context);
        context.emit(event::HyperspaceJumped{ship.identity(), ship.body.at, to});
        ship.previous_position = ship.body.at = to;
        ship.body.velocity = {};
    }
}

}  // namespace

void set_up_barriers(World& world, LevelMap map) {
    for (const Door& door : map.doors.all())
        world.doors.push_back({.is_closed = !door.starts_open, .should_close = !door.starts_open});
    for (const WallPanel& panel : map.panels) world.panels.push_back({panel.health});
    install_map(world, std::move(map));
}

void hit_wall(const StepContext& context, Point at, int damage) {
    const World& world = context.world;
    // Panels overlap at their joints, so the hit goes to the one whose middle is nearest.
    std::optional<std::pair<float, std::size_t>> nearest;
    for (std::size_t i = 0; i < world.panels.size(); ++i) {
        const ai::Wall& wall = world.level_map->panels[i].wall;
        if (!world.panels[i].is_standing ||
            ai::distance_to(world.space, at, wall) > panel_surface_tolerance)
            continue;
        const std::pair candidate(
            world.space.distance(at, world.space.moved(wall.line.start, wall.line.span / 2)), i);
        if (!nearest || candidate < *nearest) nearest = candidate;
    }
    if (nearest) damage_panel(context, nearest->second, at, damage);
}

void blast_walls(const StepContext& context, Point centre, float radius, int damage) {
    const World& world = context.world;
    for (std::size_t i = 0; i < world.panels.size(); ++i) {
        const ai::Wall& wall = world.level_map->panels[i].wall;
        const Vec2 offset = ai::offset_to(world.space, centre, wall.line);
        if (length(offset) - wall.radius > radius) continue;
        // The line to a panel's end may graze its neighbour, so it stops well short.
        const Vec2 near = limited(offset, std::max(0.0f, length(offset) - 3 * wall.radius));
        if (world.level_map->has_line_of_fire(centre, near))
            damage_panel(context, i, world.space.moved(centre, offset), damage);
    }
}

void update_barriers(const StepContext& context) {
    World& world = context.world;
    std::optional<LevelMap> changed;
    const auto map = [&]() -> LevelMap& {
        return changed ? *changed : changed.emplace(*world.level_map);
    };
    for (std::size_t i = 0; i < world.doors.size(); ++i) {
        const auto door = static_cast<DoorId>(i);
        if (!can_move_door(context, door)) continue;
        DoorState& state = world.doors[i];
        state.is_closed = state.should_close;
        state.moved_at = world.now;
        map().set_door(door, state.is_closed);
        if (state.is_closed) clear_doorway(world, map().doors[door].wall);
        context.emit(event::DoorMoved{door, state.is_closed});
    }
    for (std::size_t i = 0; i < world.panels.size(); ++i) {
        if (world.panels[i].health > 0 || !world.panels[i].is_standing) continue;
        world.panels[i].is_standing = false;
        map().remove_panel(i);
    }
    if (!changed) return;

    changed->join_beacons();
    if (context.content.level.player) update_play_area(context, *changed);
    install_map(world, std::move(*changed));
    regroup_players(context);
}

}  // namespace toroids
