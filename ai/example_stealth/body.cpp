#include "body.hpp"

#include <toroids/ai/steering/behaviours.hpp>

namespace stealth {
namespace {

void draw_trail(const ai::Space& space, Body& body, ai::DebugSink debug) {
    const ai::Vec2 stretch = space.displacement(body.trail_end, body.at);
    if (ai::length(stretch) < Body::radius) return;
    debug.line(layers::trails, ai::Tone::Normal, body.trail_end, stretch);
    body.trail_end = body.at;
}

}  // namespace

ai::Status go_to(World& world, Body& body, ai::Point goal, float speed) {
    const Level& level = world.level;
    const ai::Space& space = level.space();
    const ai::DebugSink debug = world.recorder.sink(body.id);
    const ai::Clearance clearance{.required = 1.5f * Body::radius, .preferred = 3 * Body::radius};
    const ai::Point next = ai::navigate(level.map(), body.navigator, body.mover(), goal, clearance,
                                        {}, world.now, debug);
    const ai::Status status =
        ai::arrival_status(level.map(), body.navigator, body.at, goal, Body::radius);
    if (status != ai::Status::Running) {
        body.velocity = {};
        return status;
    }

    const ai::Limits limits{
        .speed = speed / level.slowness(body.at), .acceleration = 900, .response = 0.1f};
    body.velocity += ai::seek(space, body.mover(), next, limits) * seconds_per_tick;
    body.facing = ai::angle_of(body.velocity);

    const ai::Vec2 step =
        level.map().terrain.reach({body.at, body.velocity * seconds_per_tick}, Body::radius);
    body.at = space.moved(body.at, step);
    draw_trail(space, body, debug);
    return ai::Status::Running;
}

void tell(World& world, const Body& body, std::string_view deed) {
    world.recorder.add({body.id, body.at, body.name + ' ' + std::string(deed) + '.'});
}

}  // namespace stealth
