#include "toroids/ai/senses/hearing.hpp"

namespace toroids::ai {

void draw(const Space& space, const Noise& noise, Point listener, float range, DebugSink debug) {
    constexpr float cross_radius = 6;
    const bool is_heard = hears(space, listener, range, noise);
    const Tone tone = is_heard ? Tone::Strong : Tone::Faint;
    debug.cross(Layer::Senses, tone, noise.at, cross_radius);
    debug.circle(Layer::Senses, tone, noise.at, range * noise.loudness);
    if (is_heard)
        debug.dashes(Layer::Senses, tone, noise.at, space.displacement(noise.at, listener));
}

}  // namespace toroids::ai
