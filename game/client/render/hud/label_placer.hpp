// Finds places on the screen for boxes of text, clear of each other.
#pragma once

#include <vector>

#include "client/render/painter.hpp"

namespace toroids {

class LabelPlacer {
public:
    /// `bounds` is the screen, and `size` one unit of the page, both in the arena's units.
    LabelPlacer(Vec2 bounds, float size) : bounds_(bounds), size_(size) {}

    float size() const { return size_; }
    void keep_clear(ai::Box box) { taken_.push_back(box); }

    /// A place for a box of `extent`, beside a thing of `radius`, and wholly on screen. It is the
    /// first that is free, in a fixed order, so a box stays put while nothing is in its way. With
    /// none free, it is the one that covers least.
    ai::Box take(Vec2 anchor, float radius, Vec2 extent);

private:
    ai::Box find(Vec2 anchor, float radius, Vec2 extent) const;
    ai::Box find_anywhere(Vec2 anchor, ai::Box best) const;
    float covered_by(ai::Box box) const;

    Vec2 bounds_;
    float size_;
    std::vector<ai::Box> taken_;
};

/// A line from a thing of `radius` to the box that is about it.
void draw_leader(const Painter& pen, Vec2 anchor, float radius, ai::Box box,
                 const StrokeStyle& ink);

}  // namespace toroids
