#include "client/render/hud/label_placer.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace toroids {
namespace {

float overlap(const ai::Box& a, const ai::Box& b) {
    return std::max(0.0f, std::min(a.high.x, b.high.x) - std::max(a.low.x, b.low.x)) *
           std::max(0.0f, std::min(a.high.y, b.high.y) - std::max(a.low.y, b.low.y));
}

}  // namespace

ai::Box LabelPlacer::place(Vec2 anchor, float radius, Vec2 extent) {
    // Only tall boxes are worth a search of the whole screen: they are few, and they hide the most.
    const ai::Box beside = find_beside(anchor, radius, extent);
    const bool searches = extent.y > 100 * ui_scale_ && overlap_area(beside) > 0;
    return occupied_.emplace_back(searches ? find_anywhere(anchor, beside) : beside);
}

float LabelPlacer::overlap_area(ai::Box box) const {
    float covered = 0;
    for (const ai::Box& other : occupied_) covered += overlap(box, other);
    return covered;
}

ai::Box LabelPlacer::find_anywhere(Vec2 anchor, ai::Box best) const {
    constexpr int steps = 12;
    const Vec2 extent = best.high - best.low;
    const Vec2 spare{std::max(0.0f, bounds_.x - extent.x), std::max(0.0f, bounds_.y - extent.y)};
    const auto cost = [&](ai::Box box) {
        return std::pair(overlap_area(box), length(box.low + extent / 2 - anchor));
    };
    auto least = cost(best);
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            const Vec2 low =
                Vec2{spare.x * static_cast<float>(column), spare.y * static_cast<float>(row)} /
                steps;
            if (const auto here = cost({low, low + extent}); here < least) {
                least = here;
                best = {low, low + extent};
            }
        }
    }
    return best;
}

ai::Box LabelPlacer::find_beside(Vec2 anchor, float radius, Vec2 extent) const {
    constexpr std::array<Vec2, 8> sides{
        {{1, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, 0}, {-1, 0}, {0, -1}, {0, 1}}};
    const float inset = 6 * ui_scale_;
    const Vec2 last = bounds_ - extent - Vec2{inset, inset};
    ai::Box best;
    float least = std::numeric_limits<float>::max();
    for (const float gap : {1.8f * radius + 4 * ui_scale_, radius + 75 * ui_scale_,
                            radius + 140 * ui_scale_, radius + 300 * ui_scale_}) {
        for (const Vec2 side : sides) {
            const Vec2 wanted = anchor + unit(side) * gap +
                                Vec2{(side.x - 1) * extent.x, (side.y - 1) * extent.y} / 2;
            const Vec2 low{std::max(inset, std::min(wanted.x, last.x)),
                           std::max(inset, std::min(wanted.y, last.y))};
            const ai::Box box{low, low + extent};
            const float covered = overlap_area(box);
            if (covered == 0) return box;
            if (covered < least) {
                least = covered;
                best = box;
            }
        }
    }
    return best;
}

void draw_leader_line(const Painter& painter, Vec2 anchor, float radius, ai::Box box,
                      const StrokeStyle& stroke) {
    const Vec2 nearest{std::clamp(anchor.x, box.low.x, box.high.x),
                       std::clamp(anchor.y, box.low.y, box.high.y)};
    if (length(nearest - anchor) > radius)
        painter.path({anchor + unit(nearest - anchor) * radius, nearest}, stroke);
}

}  // namespace toroids
