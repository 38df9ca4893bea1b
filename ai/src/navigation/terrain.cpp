#include "toroids/ai/navigation/terrain.hpp"

#include <algorithm>
#include <span>

namespace toroids::ai {

std::optional<WallHit> Terrain::cast(Segment path, float radius) const {
    std::optional<WallHit> first =
        space.has_edges() ? cast_walls(space, path, radius, {}) : std::nullopt;
    walls.for_each_group_near(path, radius, [&](std::span<const Wall> group) {
        const auto hit = cast_walls(space, path, radius, group);
        if (hit && (!first || hit->fraction < first->fraction)) first = hit;
    });
    return first;
}

float Terrain::clearance(Point at, float max_clearance) const {
    float least = std::min(max_clearance, space.edge_clearance(at));
    walls.for_each_group_near({at, {}}, std::max(0.0f, least), [&](std::span<const Wall> group) {
        least = std::min(least, clearance_at(space, at, group));
    });
    return least;
}

float Terrain::clearance(Segment path, float max_clearance) const {
    float least = clearance_along(space, path, {}, max_clearance);
    walls.for_each_group_near(path, std::max(0.0f, least), [&](std::span<const Wall> group) {
        least = clearance_along(space, path, group, least);
    });
    return least;
}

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
    bool is_blocked = space.has_edges() && cast_walls(space, path, radius, {});
    walls.for_each_group_near(path, radius, [&](std::span<const Wall> group) {
        is_blocked = is_blocked || cast_walls(space, path, radius, group);
    });
    return !is_blocked && !is_upstream(path);
}

Vec2 Terrain::reach(Segment path, float radius) const {
    const auto hit = cast(path, radius);
    return hit ? path.span * hit->fraction : path.span;
}

}  // namespace toroids::ai
