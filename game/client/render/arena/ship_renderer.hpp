// Draws ships, each in the pose of its current state.
#pragma once

#include <map>

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"

namespace toroids {

class ShipRenderer {
public:
    /// Eases each ship's wings towards its pose.
    void tick(const Frame& frame, const Assets& assets);
    void draw(const Painter& painter, const Camera& camera, const Frame& frame,
              const Assets& assets) const;

private:
    std::map<std::uint32_t, Angle> wing_sweeps_;
};

/// Draws a ship of that type at rest, with its turrets, to fill a circle of `radius` round `at`.
/// With a `silhouette` colour, only its outline is drawn.
void draw_ship_portrait(const Painter& painter, const Assets& assets, ShipTypeId id, Vec2 at,
                        float radius, Angle heading, std::optional<Colour> silhouette = {});

/// The radius of a circle that holds the ship in any pose and, for a player's ship, its gauges.
float drawn_radius(const ShipView& ship, const Assets& assets);

}  // namespace toroids
