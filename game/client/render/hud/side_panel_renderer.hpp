// Draws the side panel, which holds all of the overlays' long text.
#pragma once

#include <map>

#include "client/render/camera.hpp"
#include "client/render/painter.hpp"
#include "view/side_panel.hpp"

namespace toroids {

/// Each section keeps the most rows that it has needed, so that the sections below it stay still
/// while its text grows and shrinks.
class SidePanelRenderer {
public:
    /// The panel is at the right of `bounds`, between whatever in `occupied` is above and below it.
    /// Returns the UI area covered.
    ai::Box draw(const Painter& ui, const SidePanelView& panel, ai::Box bounds,
                 std::span<const ai::Box> occupied);

private:
    std::optional<std::uint32_t> ship_;
    std::map<SidePanelView::SectionKey, std::size_t> reserved_rows_;
};

/// Draws brackets round the ship that the panel is about. `painter` draws in arena units.
void draw_inspected_ship_marker(const Painter& painter, const Camera& camera, const Frame& frame,
                                const Assets& assets, std::uint32_t ship);

}  // namespace toroids
