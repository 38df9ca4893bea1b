#include "view/overlays.hpp"

#include <utility>

#include "match/match.hpp"
#include "view/intent_overlay.hpp"

namespace toroids {
namespace {

void draw_shape(const Space& space, const RigidBody& body, const CollisionShape& shape,
                ai::DebugSink debug) {
    if (shape.outline.empty())
        debug.circle(layers::physics, ai::Tone::Normal, body.at, shape.radius);
    for (const CollisionShape::OutlineSlice slice : shape.slices) {
        const ConvexPiece piece = shape.piece(slice);
        Vec2 from = rotated(piece.back(), body.angle);
        for (const Vec2 corner : piece) {
            const Vec2 to = rotated(corner, body.angle);
            debug.line(layers::physics, ai::Tone::Normal, space.moved(body.at, from), to - from);
            from = to;
        }
    }
}

void draw_physics(const World& world, const GameContent& content, const OverlayRegion& region,
                  ai::DebugSink debug) {
    const auto draw = [&](const RigidBody& body, const CollisionShape& shape) {
        if (region.contains(world.space, body.at)) draw_shape(world.space, body, shape, debug);
    };
    for (const Rock& rock : world.rocks) draw(rock.body, rock.shape);
    for (const Ship& ship : world.ships) draw(ship.body, shape_of(ship, content, world.now));
    for (const physics::WallPiece& piece : *world.wall_pieces)
        draw({.at = piece.at, .angle = piece.angle}, piece.shape);
    for (const Shot& shot : world.shots)
        debug.line(layers::physics, ai::Tone::Strong, shot.mover.at,
                   shot.mover.velocity * tick_seconds);
    for (const Pickup& pickup : world.pickups)
        debug.circle(layers::physics, ai::Tone::Faint, pickup.mover.at, pickup.mover.radius);
}

}  // namespace

ai::Layers OverlaySwitches::default_layers() {
    ai::Layers layers;
    layers.set(layers::intent, true);
    return layers;
}

void OverlaySwitches::press(char key) {
    const auto in_group = [&](const OverlayLayer& entry) {
        return entry.keys.find(key) != std::string_view::npos;
    };
    if (std::ranges::none_of(overlay_layers, in_group)) return;
    if (!std::exchange(shown, true)) chosen = {};
    const bool any_on = std::ranges::any_of(overlay_layers, [&](const OverlayLayer& entry) {
        return in_group(entry) && chosen.has(entry.layer);
    });
    for (const OverlayLayer& entry : overlay_layers) {
        if (in_group(entry)) chosen.set(entry.layer, !any_on);
    }
}

std::vector<ai::DebugShape> overlay_of(const Match& match, ai::Layers layers,
                                       std::optional<ShipId> only_ship,
                                       const OverlayRegion& region) {
    std::vector<ai::DebugShape> shapes;
    const ai::DebugSink debug(shapes, layers);
    if (debug.wants(layers::intent)) draw_intents(match, only_ship, region, debug);
    // A program has no intent that the game can read, so its annotation stands in for one.
    if (debug.wants(layers::intent) && !debug.wants(layers::states))
        explain_programs(match, only_ship, ai::DebugSink(shapes, {layers::states}));
    // The other layers run every mind again, which `intent` alone need not pay for.
    layers.set(layers::intent, false);
    if (layers.any() && only_ship) explain(match, *only_ship, debug);
    if (layers.any() && !only_ship) explain(match, debug, region);
    if (debug.wants(layers::physics)) draw_physics(match.world, *match.content, region, debug);
    return shapes;
}

}  // namespace toroids
