#include "toroids/ai/navigation/trail.hpp"

namespace toroids::ai {

void Trail::drop(const Torus& torus, Crumb crumb, float spacing, std::size_t most) {
    if (!crumbs.empty() && torus.distance(crumbs.back().at, crumb.at) < spacing) return;
    crumbs.reserve(most + 1);
    crumbs.push_back(crumb);
    if (crumbs.size() > most) crumbs.erase(crumbs.begin());
}

void Trail::forget_before(Ticks when) {
    std::erase_if(crumbs, [&](const Crumb& crumb) { return crumb.dropped < when; });
}

std::optional<Crumb> Trail::freshest(const Terrain& terrain, Point nose, float range,
                                     float radius) const {
    for (std::size_t i = crumbs.size(); i-- > 0;) {
        const Vec2 way = terrain.torus.displacement(nose, crumbs[i].at);
        if (length(way) <= range && terrain.is_open({nose, way}, radius)) return crumbs[i];
    }
    return std::nullopt;
}

Trail::Spot Trail::behind(const Torus& torus, Spot maker, float distance) const {
    Spot spot = maker;
    for (std::size_t i = crumbs.size(); i-- > 0 && distance > 0;) {
        const Vec2 step = torus.displacement(crumbs[i].at, spot.at);
        spot.forward = unit(step, spot.forward);
        if (distance < length(step)) break;
        distance -= length(step);
        spot.at = crumbs[i].at;
    }
    return {torus.moved(spot.at, spot.forward * -distance), spot.forward};
}

}  // namespace toroids::ai
