#include "toroids/ai/navigation/trail.hpp"

namespace toroids::ai {

void BreadcrumbTrail::drop(const Space& space, Breadcrumb crumb, float spacing,
                           std::size_t max_crumbs) {
    if (!crumbs.empty() && space.distance(crumbs.back().at, crumb.at) < spacing) return;
    crumbs.reserve(max_crumbs + 1);
    crumbs.push_back(crumb);
    if (crumbs.size() > max_crumbs) crumbs.erase(crumbs.begin());
}

void BreadcrumbTrail::forget_before(Ticks when) {
    std::erase_if(crumbs, [&](const Breadcrumb& crumb) { return crumb.dropped < when; });
}

std::optional<Breadcrumb> BreadcrumbTrail::freshest(const Terrain& terrain, Point from, float range,
                                                    float radius) const {
    for (std::size_t i = crumbs.size(); i-- > 0;) {
        const Vec2 offset = terrain.space.displacement(from, crumbs[i].at);
        if (length(offset) <= range && terrain.is_open({from, offset}, radius)) return crumbs[i];
    }
    return std::nullopt;
}

BreadcrumbTrail::Spot BreadcrumbTrail::behind(const Space& space, Spot head, float distance) const {
    Spot spot = head;
    for (std::size_t i = crumbs.size(); i-- > 0 && distance > 0;) {
        const Vec2 step = space.displacement(crumbs[i].at, spot.at);
        spot.forward = unit(step, spot.forward);
        if (distance < length(step)) break;
        distance -= length(step);
        spot.at = crumbs[i].at;
    }
    return {space.clamped(space.moved(spot.at, spot.forward * -distance)), spot.forward};
}

}  // namespace toroids::ai
