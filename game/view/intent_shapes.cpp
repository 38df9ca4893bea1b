#include "view/intent_shapes.hpp"

namespace toroids {
namespace {

// These are in world units.
constexpr float outline_margin = 16;
constexpr float min_arrow_length = 34;
constexpr float arrow_gap_to_enemy = 26;
// An arrow that ends this close to something leads to it.
constexpr float arrow_reach = 130;

// The support point: the point of the cluster's outline that is farthest along `towards`.
Vec2 outline_point(const Space& space, const ShipCluster& cluster, Vec2 towards) {
    std::optional<Vec2> farthest;
    for (const ShipIntent* ship : cluster.ships) {
        const Vec2 point = space.displacement(cluster.centre, ship->body.at) +
                           towards * (ship->body.radius + outline_margin);
        if (!farthest || dot(point, towards) > dot(*farthest, towards)) farthest = point;
    }
    return *farthest;
}

// Removes `distance` from the end of the path.
void shorten_path(IntendedPath& path, float distance) {
    while (!path.empty() && distance >= length(path.back())) {
        distance -= length(path.back());
        path.truncate(path.size() - 1);
    }
    if (!path.empty()) path.back() -= unit(path.back()) * distance;
}

}  // namespace

float ShipCluster::extent(const Space& space, Vec2 towards) const {
    return dot(outline_point(space, *this, towards), towards);
}

std::vector<ShipCluster> clusters_of(const Space& space, ShipIntentList ships,
                                     float link_distance) {
    std::vector<ShipCluster> clusters;
    while (!ships.empty()) {
        ShipIntentList members{ships.front()};
        ships.erase(ships.begin());
        std::vector<Point> positions;
        for (std::size_t i = 0; i < members.size(); ++i) {
            positions.push_back(members[i]->body.at);
            std::erase_if(ships, [&](const ShipIntent* other) {
                const bool is_near = space.distance(positions[i], other->body.at) < link_distance;
                if (is_near) members.push_back(other);
                return is_near;
            });
        }
        clusters.push_back({std::move(members), Space::centroid(positions)});
    }
    return clusters;
}

void draw_cluster_outline(const Space& space, const ShipCluster& cluster, ai::DebugSink debug) {
    constexpr int corners = 20;
    if (cluster.ships.size() < 2) return;
    const auto corner = [&](int i) {
        return outline_point(space, cluster,
                             direction(degrees(360.0f / corners * static_cast<float>(i))));
    };
    Vec2 from = corner(0);
    for (int i = 1; i <= corners; ++i) {
        const Vec2 to = corner(i);
        debug.line(layers::intent, ai::Tone::Faint, space.moved(cluster.centre, from), to - from);
        from = to;
    }
}

void draw_intent_arrow(const Space& space, const ShipCluster& cluster, IntendedPath path,
                       const std::optional<BelievedEnemy>& enemy, ai::DebugSink debug) {
    ai::Tone tone = ai::Tone::Strong;
    if (enemy) {
        const float gap =
            space.distance(space.moved(cluster.centre, end_of(path)), enemy->mover.at) -
            enemy->mover.radius;
        if (gap < arrow_reach) tone = ai::Tone::Alarm;
        shorten_path(path, std::max(0.0f, arrow_gap_to_enemy - gap));
    }
    // The legs that end inside the outline are merged into the leg after them.
    const auto length_outside = [&](Vec2 leg) {
        return length(leg) - cluster.extent(space, unit(leg, {1, 0}));
    };
    std::size_t first = 0;
    for (; first + 1 < path.size() && length_outside(path[first]) < min_arrow_length; ++first)
        path[first + 1] += path[first];
    if (path.empty() || length_outside(path[first]) < min_arrow_length) return;

    const Vec2 outside = unit(path[first]) * length_outside(path[first]);
    Point from = space.moved(cluster.centre, path[first] - outside);
    path[first] = outside;
    for (std::size_t i = first; i + 1 < path.size(); ++i) {
        debug.line(layers::intent, tone, from, path[i]);
        from = space.moved(from, path[i]);
    }
    debug.arrow(layers::intent, tone, from, path.back());
}

void draw_focus_line(const Space& space, const ShipIntent& ship, ai::DebugSink debug) {
    // A gadget's wind-up shows its own target.
    if (!ship.focus || ship.ship->gadget_wind_up) return;
    const Mover& focus = *ship.focus;
    const Point arrow_end = space.moved(ship.body.at, end_of(ship.path));
    const bool is_enemy = ship.enemy && space.distance(focus.at, ship.enemy->mover.at) < 1;
    // Most ships face their enemy whatever they do, so only an attacker has a line to it.
    if (space.distance(arrow_end, focus.at) < focus.radius + arrow_reach ||
        (is_enemy && !ship.is_about_to_attack))
        return;
    const Vec2 offset = space.displacement(ship.body.at, focus.at);
    const float start = ship.body.radius + outline_margin;
    const float ring = focus.radius + outline_margin;
    if (length(offset) - start - ring < min_arrow_length) return;
    const ai::Tone tone = is_enemy ? ai::Tone::Alarm : ai::Tone::Normal;
    debug.dashes(layers::intent, tone, space.moved(ship.body.at, unit(offset) * start),
                 offset - unit(offset) * (start + ring));
    if (!is_enemy) debug.about(0).circle(layers::intent, tone, focus.at, ring);
}

}  // namespace toroids
