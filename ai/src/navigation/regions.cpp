#include "toroids/ai/navigation/regions.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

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
    const Point own = sites[static_cast<std::size_t>(region)];
    // Even a lone site is bounded, by the edges or by its own wrapped images.
    const auto extent = [](const Axis& axis, std::uint32_t position) {
        const float low = axis.wraps() ? -axis.side() / 2 : -axis.coordinate(position);
        return std::pair(low, low + axis.side());
    };
    const auto [left, right] = extent(space.x(), own.x);
    const auto [top, bottom] = extent(space.y(), own.y);
    std::vector<Vec2> outline{{right, bottom}, {left, bottom}, {left, top}, {right, top}};
    for (const Point site : sites) {
        if (site == own) continue;
        space.for_each_image(
            space.displacement(own, site), {-space.period(), space.period()},
            [&](Vec2 other_site) { outline = clipped_to_bisector(outline, other_site); });
    }
    return outline;
}

}  // namespace toroids::ai
