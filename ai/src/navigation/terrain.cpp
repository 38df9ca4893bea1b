#include "toroids/ai/navigation/terrain.hpp"

namespace toroids::ai {

bool Terrain::is_upstream(Segment path) const {
    // Flying straight across counts as upstream, because the flow would carry an agent off its
    // line.
    constexpr float min_alignment = 0.3f;
    return std::ranges::any_of(currents, [&](const Current& current) {
        return dot(path.span, current.course()) < min_alignment * length(path.span) &&
               distance_to(space, path, current.bed, 1) <= 0;
    });
}

bool Terrain::is_open(Segment path, float radius) const {
    return !cast_walls(space, path, radius, walls) && !is_upstream(path);
}

Vec2 Terrain::reach(Segment path, float radius) const {
    const auto hit = cast_walls(space, path, radius, walls);
    return hit ? path.span * hit->fraction : path.span;
}

}  // namespace toroids::ai
