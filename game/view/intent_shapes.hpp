// The geometry of the `intent` overlay: ships that are close together form a cluster, which has one
// outline and one arrow.
#pragma once

#include "brains/explain/ship_intent.hpp"

namespace toroids {

using ShipIntentList = std::vector<const ShipIntent*>;

struct ShipCluster {
    ShipIntentList ships;  ///< There is at least one. The first has the lowest id.
    Point centre;

    /// The distance from the centre to the cluster's outline, along the unit vector `towards`.
    float extent(const Space& space, Vec2 towards) const;
};

/// Single-linkage clustering: two ships within `link_distance` of each other are in one cluster.
std::vector<ShipCluster> clusters_of(const Space& space, ShipIntentList ships, float link_distance);

/// Draws a rounded convex outline round the ships, unless there is only one.
void draw_cluster_outline(const Space& space, const ShipCluster& cluster, ai::DebugSink debug);

/// Draws `path`, which starts at the cluster's centre, as one arrow from the cluster's outline. The
/// arrow is left out if it is too short. One that leads to `enemy` has the alarm tone, and stops
/// short of it.
void draw_intent_arrow(const Space& space, const ShipCluster& cluster, IntendedPath path,
                       const std::optional<BelievedEnemy>& enemy, ai::DebugSink debug);

/// Draws a dashed line from the ship to its focus, unless its arrow already leads there.
void draw_focus_line(const Space& space, const ShipIntent& ship, ai::DebugSink debug);

/// Returns the offset from the path's start to its end.
inline Vec2 end_of(const IntendedPath& path) {
    Vec2 end;
    for (const Vec2 leg : path) end += leg;
    return end;
}

}  // namespace toroids
