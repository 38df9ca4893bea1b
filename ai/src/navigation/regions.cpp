#include "toroids/ai/navigation/regions.hpp"

namespace toroids::ai {
namespace {

// The part of a convex outline that is nearer to the origin than to `other_site`.
std::vector<Vec2> clipped_to_bisector(const std::vector<Vec2>& outline, Vec2 other_site) {
    const auto excess = [&](Vec2 corner) {
        return dot(corner, other_site) - length_squared(other_site) / 2;
    };
    std::vector<Vec2> kept;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i];
        const Vec2 b = outline[(i + 1) % outline.size()];
        if (excess(a) <= 0) kept.push_back(a);
        if ((excess(a) <= 0) != (excess(b) <= 0))
            kept.push_back(lerp(a, b, excess(a) / (excess(a) - excess(b))));
    }
    return kept;
}

}  // namespace

NodeId region_at(const Space& space, std::span<const Point> sites, Point at) {
    const auto nearest =
        std::ranges::min_element(sites, {}, [&](Point site) { return space.distance(at, site); });
    return static_cast<NodeId>(nearest - sites.begin());
}

std::vector<Vec2> region_outline(const Space& space, std::span<const Point> sites, NodeId region) {
    // Even a lone site is bounded by its own wrapped images, which leave it one arena.
    const Vec2 half = space.size() / 2;
    std::vector<Vec2> outline{half, {-half.x, half.y}, -half, {half.x, -half.y}};
    const Point own = sites[static_cast<std::size_t>(region)];
    for (const Point site : sites) {
        if (site == own) continue;
        space.for_each_image(
            space.displacement(own, site), {-space.size(), space.size()},
            [&](Vec2 other_site) { outline = clipped_to_bisector(outline, other_site); });
    }
    return outline;
}

}  // namespace toroids::ai
