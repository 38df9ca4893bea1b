#include "render/room.hpp"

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

ai::Box Room::take(Vec2 anchor, float radius, Vec2 extent) {
    return taken_.emplace_back(find(anchor, radius, extent));
}

ai::Box Room::find(Vec2 anchor, float radius, Vec2 extent) const {
    constexpr std::array<Vec2, 8> sides{
        {{1, -1}, {1, 1}, {-1, -1}, {-1, 1}, {1, 0}, {-1, 0}, {0, -1}, {0, 1}}};
    const float inset = 6 * size_;
    const Vec2 last = bounds_ - extent - Vec2{inset, inset};
    ai::Box best;
    float least = std::numeric_limits<float>::max();
    for (const float gap : {1.8f * radius + 4 * size_, radius + 75 * size_, radius + 140 * size_,
                            radius + 300 * size_}) {
        for (const Vec2 side : sides) {
            const Vec2 wanted = anchor + unit(side) * gap +
                                Vec2{(side.x - 1) * extent.x, (side.y - 1) * extent.y} / 2;
            const Vec2 low{std::max(inset, std::min(wanted.x, last.x)),
                           std::max(inset, std::min(wanted.y, last.y))};
            const ai::Box box{low, low + extent};
            float covered = 0;
            for (const ai::Box& other : taken_) covered += overlap(box, other);
            if (covered == 0) return box;
            if (covered < least) {
                least = covered;
                best = box;
            }
        }
    }
    return best;
}

void draw_leader(const Pen& pen, Vec2 anchor, float radius, ai::Box box, const Ink& ink) {
    const Vec2 nearest{std::clamp(anchor.x, box.low.x, box.high.x),
                       std::clamp(anchor.y, box.low.y, box.high.y)};
    if (length(nearest - anchor) > radius)
        pen.path({anchor + unit(nearest - anchor) * radius, nearest}, ink);
}

}  // namespace toroids
