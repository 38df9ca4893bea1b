// Places text boxes on the screen so that they do not overlap.
#pragma once

#include <vector>

#include "client/render/painter.hpp"

namespace toroids {

class LabelPlacer {
public:
    /// `bounds` is the screen's size in arena units, and `ui_scale` is arena units per UI unit.
    LabelPlacer(Vec2 bounds, float ui_scale) : bounds_(bounds), ui_scale_(ui_scale) {}

    float ui_scale() const { return ui_scale_; }
    void keep_clear(ai::Box box) { occupied_.push_back(box); }

    /// Reserves and returns a place for a box of `extent`, beside an object of `radius`, and wholly
    /// on screen. Candidates are tried in a fixed order and the first free one wins, so a box does
    /// not move while nothing is in its way. If none is free, the one with the least overlap wins.
    ai::Box place(Vec2 anchor, float radius, Vec2 extent);

private:
    ai::Box find_beside(Vec2 anchor, float radius, Vec2 extent) const;
    ai::Box find_anywhere(Vec2 anchor, ai::Box best) const;
    float overlap_area(ai::Box box) const;

    Vec2 bounds_;
    float ui_scale_;
    std::vector<ai::Box> occupied_;
};

/// Draws a line from the edge of an object of `radius` to its label's box.
void draw_leader_line(const Painter& painter, Vec2 anchor, float radius, ai::Box box,
                      const StrokeStyle& stroke);

}  // namespace toroids
