#include "sim/physics/physics.hpp"

namespace toroids::physics {

std::vector<WallPiece> split_wall(const Space& space, Point start, Vec2 span, float thickness) {
    constexpr float max_piece_length = 96;
    const int count = std::max(1, static_cast<int>(std::ceil(length(span) / max_piece_length)));
    const Vec2 step = span / static_cast<float>(count);
    const Vec2 half{length(step) / 2, thickness / 2};
    const CollisionShape shape = polygon_shape({half, {-half.x, half.y}, -half, {half.x, -half.y}});
    std::vector<WallPiece> pieces;
    pieces.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i)
        pieces.push_back(
            {space.moved(start, step * (static_cast<float>(i) + 0.5f)), angle_of(span), shape});
    return pieces;
}

}  // namespace toroids::physics
