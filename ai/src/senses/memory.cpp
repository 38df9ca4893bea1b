#include "toroids/ai/senses/memory.hpp"

#include <cmath>
#include <string>

namespace toroids::ai {

void TargetMemory::draw(const Space& space, Ticks now, Ticks max_extrapolation,
                        float seconds_per_tick, DebugSink debug) const {
    constexpr float min_radius = 6;
    const auto when = latest();
    if (!when || !debug.wants(Layer::Senses)) return;
    const Point believed = estimate(space, now, max_extrapolation, seconds_per_tick).at;
    const float radius = std::max(last_known.radius, min_radius);
    debug.cross(Layer::Senses, Tone::Normal, last_known.at, radius);
    debug.dashes(Layer::Senses, Tone::Faint, last_known.at,
                 space.displacement(last_known.at, believed));
    debug.circle(Layer::Senses, Tone::Strong, believed, radius);
    const float age = static_cast<float>(std::max(0, (now - *when).count)) * seconds_per_tick;
    const long long tenths = std::llround(10 * age);
    debug.label(Layer::Senses, Tone::Normal, believed, radius,
                (when == seen ? "seen " : "heard ") + std::to_string(tenths / 10) + "." +
                    std::to_string(tenths % 10) + " s ago");
}

}  // namespace toroids::ai
