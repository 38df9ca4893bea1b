#include "toroids/ai/space/neighbour_grid.hpp"

#include <numeric>
#include <utility>

namespace toroids::ai {
namespace {

std::uint32_t cells_across(float side, float cell_size) {
    constexpr float most = 512;
    return static_cast<std::uint32_t>(std::clamp(side / cell_size, 1.0f, most));
}

std::uint32_t cell_along(std::uint32_t fraction, std::uint32_t cells) {
    return static_cast<std::uint32_t>((std::uint64_t{fraction} * cells) >> 32U);
}

// The cells along one axis that a query touches, none twice. `first + count` may pass the seam.
struct CellRun {
    std::uint32_t first;
    std::uint32_t count;
};

CellRun cells_touched(std::uint32_t centre, float radius, float side, std::uint32_t cells) {
    constexpr double rounding_margin = 1e-6;
    const double reach = static_cast<double>(radius) / side + rounding_margin;
    const double first = std::floor((centre * 0x1p-32 - reach) * cells);
    const double count = std::floor((centre * 0x1p-32 + reach) * cells) - first + 1;
    if (count >= cells) return {0, cells};
    return {static_cast<std::uint32_t>(first + cells) % cells, static_cast<std::uint32_t>(count)};
}

}  // namespace

NeighbourGrid::NeighbourGrid(const Torus& torus, float cell_size)
    : torus_(torus),
      columns_(cells_across(torus.size().x, cell_size)),
      rows_(cells_across(torus.size().y, cell_size)),
      cell_start_(std::size_t{columns_} * rows_ + 1) {}

std::uint32_t NeighbourGrid::cell_of(Point at) const {
    return cell_along(at.y, rows_) * columns_ + cell_along(at.x, columns_);
}

void NeighbourGrid::rebuild(std::span<const Point> points) {
    // A counting sort: find where each group ends, then fill it backwards.
    points_.assign(points.begin(), points.end());
    by_cell_.resize(points.size());
    std::ranges::fill(cell_start_, 0);
    for (const Point at : points) ++cell_start_[cell_of(at)];
    std::partial_sum(cell_start_.begin(), cell_start_.end(), cell_start_.begin());
    for (std::uint32_t i = 0; i < points.size(); ++i)
        by_cell_[--cell_start_[cell_of(points[i])]] = i;
}

void NeighbourGrid::within(Point centre, float radius, Indices& found) const {
    found.clear();
    const CellRun across = cells_touched(centre.x, radius, torus_.size().x, columns_);
    const CellRun down = cells_touched(centre.y, radius, torus_.size().y, rows_);
    for (std::uint32_t row = down.first; row < down.first + down.count; ++row) {
        for (std::uint32_t column = across.first; column < across.first + across.count; ++column) {
            const std::uint32_t cell = row % rows_ * columns_ + column % columns_;
            for (std::uint32_t slot = cell_start_[cell]; slot < cell_start_[cell + 1]; ++slot) {
                const Vec2 offset = torus_.displacement(centre, points_[by_cell_[slot]]);
                if (length_squared(offset) <= radius * radius) found.push_back(by_cell_[slot]);
            }
        }
    }
    std::ranges::sort(found);
}

void NeighbourGrid::nearest(Point centre, std::size_t count, Indices& found) const {
    count = std::min(count, points_.size());
    found.clear();
    for (float radius = torus_.size().x / static_cast<float>(columns_); found.size() < count;) {
        within(centre, radius, found);
        radius *= 2;
    }
    std::ranges::partial_sort(
        found, found.begin() + static_cast<std::ptrdiff_t>(count), {}, [&](std::uint32_t i) {
            return std::pair(length_squared(torus_.displacement(centre, points_[i])), i);
        });
    found.resize(count);
}

void NeighbourGrid::in_cone(Point apex, Angle facing, Angle half_angle, float radius,
                            Indices& found) const {
    within(apex, radius, found);
    std::erase_if(found, [&](std::uint32_t i) {
        bool inside = false;
        torus_.for_each_image(torus_.displacement(apex, points_[i]), Box::around({}, {}, radius),
                              [&](Vec2 image) {
                                  inside = inside || (length_squared(image) <= radius * radius &&
                                                      within_angle(image, facing, half_angle));
                              });
        return !inside;
    });
}

}  // namespace toroids::ai
