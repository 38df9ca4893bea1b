#include "sim/physics/terrain_forces.hpp"

namespace toroids {

std::vector<physics::WallPiece> wall_pieces(const LevelMap& map) {
    constexpr float min_piece_length = 4;
    std::vector<physics::WallPiece> pieces;
    for (const auto& [line, radius] : map.walls()) {
        // A wall too short to make a valid polygon is covered by its round ends.
        if (length(line.span) >= min_piece_length)
            std::ranges::copy(physics::split_wall(map.space(), line.start, line.span, 2 * radius),
                              std::back_inserter(pieces));
        for (const Point end : {line.start, map.space().moved(line.start, line.span)})
            pieces.push_back({end, {}, circle_shape(radius)});
    }
    return pieces;
}

void apply_currents(const StepContext& context) {
    World& world = context.world;
    const LevelMap& map = *world.level_map;
    const float pull = context.rules().terrain.current_pull * tick_seconds;
    for (std::size_t i = 0; i < map.current_speeds.size(); ++i) {
        const ai::Current& current = map.terrain().currents[i];
        const auto accelerate = [&](Point at, Vec2& velocity) {
            if (!current.holds(world.space, at)) return;
            const float speed_deficit = map.current_speeds[i] - dot(velocity, current.course());
            velocity += current.course() * std::clamp(speed_deficit, 0.0f, pull);
        };
        for (Ship& ship : world.ships) accelerate(ship.body.at, ship.body.velocity);
        for (Rock& rock : world.rocks) accelerate(rock.body.at, rock.body.velocity);
        for (Pickup& pickup : world.pickups) accelerate(pickup.mover.at, pickup.mover.velocity);
    }
}

Mover drift_one_tick(const LevelMap& map, Mover mover) {
    const auto hit = ai::cast_walls(map.space(), {mover.at, mover.velocity * tick_seconds},
                                    mover.radius, map.walls());
    if (!hit) return advanced(map.space(), mover, tick_seconds);
    mover.velocity -= hit->normal * (2 * dot(mover.velocity, hit->normal));
    return mover;
}

}  // namespace toroids
