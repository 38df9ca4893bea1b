#include "sim/physics/terrain_forces.hpp"

namespace toroids {

std::vector<physics::WallPiece> wall_pieces(const LevelMap& chart) {
    constexpr float shortest_piece = 4;
    std::vector<physics::WallPiece> pieces;
    for (const auto& [line, radius] : chart.walls()) {
        // A wall too short to make a valid polygon is covered by its round ends.
        if (length(line.span) >= shortest_piece)
            std::ranges::copy(physics::cut_wall(chart.torus(), line.start, line.span, 2 * radius),
                              std::back_inserter(pieces));
        for (const Point end : {line.start, chart.torus().moved(line.start, line.span)})
            pieces.push_back({end, {}, circle_shape(radius)});
    }
    return pieces;
}

void run_currents(const StepContext& stage) {
    World& world = stage.world;
    const LevelMap& chart = *world.chart;
    const float pull = stage.rules().terrain.current_pull * tick_seconds;
    for (std::size_t i = 0; i < chart.current_speeds.size(); ++i) {
        const ai::Current& current = chart.terrain().currents[i];
        const auto carry = [&](Point at, Vec2& velocity) {
            if (!current.holds(world.torus, at)) return;
            const float lacking = chart.current_speeds[i] - dot(velocity, current.course());
            velocity += current.course() * std::clamp(lacking, 0.0f, pull);
        };
        for (Ship& ship : world.ships) carry(ship.body.at, ship.body.velocity);
        for (Rock& rock : world.rocks) carry(rock.body.at, rock.body.velocity);
        for (Pickup& pickup : world.pickups) carry(pickup.mover.at, pickup.mover.velocity);
    }
}

Mover drifted(const LevelMap& chart, Mover thing) {
    const auto hit = ai::cast_walls(chart.torus(), {thing.at, thing.velocity * tick_seconds},
                                    thing.radius, chart.walls());
    if (!hit) return advanced(chart.torus(), thing, tick_seconds);
    thing.velocity -= hit->normal * (2 * dot(thing.velocity, hit->normal));
    return thing;
}

}  // namespace toroids
