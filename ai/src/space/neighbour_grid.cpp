#include "toroids/ai/space/neighbour_grid.hpp"

#include <array>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>

#include "toroids/ai/detail/simd.hpp"

namespace toroids::ai {
namespace {

std::uint32_t cell_count(float side, float cell_size) {
    constexpr float max_cells = 512;
    if (std::isnan(cell_size) || cell_size <= 0)
        throw std::invalid_argument("the cell size of a neighbour grid must be positive");
    return static_cast<std::uint32_t>(std::clamp(side / cell_size, 1.0f, max_cells));
}

// A rank sort for short lists: each index goes to the position given by how many are lower. Unlike
// a comparison sort it has no branch to mispredict, which is most of the cost for the dozen indices
// that a typical query finds.
void sort_distinct(std::span<std::uint32_t> indices) {
    constexpr std::size_t max_rank_sort = 16;
    if (indices.size() > max_rank_sort) {
        std::ranges::sort(indices);
        return;
    }
    std::array<std::int32_t, max_rank_sort> padded{};
    padded.fill(std::numeric_limits<std::int32_t>::max());
    for (std::size_t i = 0; i < indices.size(); ++i)
        padded[i] = static_cast<std::int32_t>(indices[i]);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        std::uint32_t lower = 0;
        for (const std::int32_t other : padded) lower += other < padded[i] ? 1U : 0U;
        indices[lower] = static_cast<std::uint32_t>(padded[i]);
    }
}

}  // namespace

NeighbourGrid::NeighbourGrid(const Space& space, float cell_size)
    : space_(space),
      columns_(cell_count(space.size().x, cell_size)),
      rows_(cell_count(space.size().y, cell_size)),
      cell_start_(std::size_t{columns_} * rows_ + 1) {}

NeighbourGrid::CellSpan NeighbourGrid::cells_touched(const Axis& axis, std::uint32_t centre,
                                                     float radius, std::uint32_t cells) {
    constexpr float rounding_margin = 1e-6f;
    const bool is_radius = radius >= 0;  // It is false for NaN too.
    if (!is_radius) return {0, 0};
    if (!axis.wraps()) {
        const float reach = radius + (radius + axis.side()) * rounding_margin;
        const std::uint32_t first = axis.cell_at(axis.moved(centre, -reach), cells);
        return {first, axis.cell_at(axis.moved(centre, reach), cells) - first + 1};
    }
    constexpr std::uint64_t full_range = std::uint64_t{1} << 32U;
    const auto reach = static_cast<std::uint64_t>(static_cast<std::int64_t>(
        std::min(radius / axis.side() + rounding_margin, 0.5f) * 0x1p32f));
    const auto first = static_cast<std::uint32_t>(((full_range + centre - reach) * cells) >> 32U);
    const auto last = static_cast<std::uint32_t>(((full_range + centre + reach) * cells) >> 32U);
    if (last - first + 1 >= cells) return {0, cells};
    return {first >= cells ? first - cells : first, last - first + 1};
}

void NeighbourGrid::rebuild(std::span<const Point> points) {
    points_.assign(points.begin(), points.end());
    sort_into_cells();
}

// A counting sort: find where each cell's slots end, then fill them backwards.
void NeighbourGrid::sort_into_cells() {
    for (Indices* by_slot : {&slots_.xs, &slots_.ys, &slots_.indices})
        by_slot->resize(points_.size() + simd::width);
    std::ranges::fill(cell_start_, 0);
    cell_of_point_.resize(points_.size());
    // These copies cannot change as the arrays are written, so they stay in registers.
    const auto cell_of = [x = space_.x(), y = space_.y(), columns = columns_,
                          rows = rows_](Point at) {
        return y.cell_at(at.y, rows) * columns + x.cell_at(at.x, columns);
    };
    for (std::size_t i = 0; i < points_.size(); ++i) {
        cell_of_point_[i] = cell_of(points_[i]);
        ++cell_start_[cell_of_point_[i]];
    }
    std::partial_sum(cell_start_.begin(), cell_start_.end(), cell_start_.begin());
    for (std::uint32_t i = 0; i < points_.size(); ++i) {
        const std::uint32_t slot = --cell_start_[cell_of_point_[i]];
        slots_.xs[slot] = points_[i].x;
        slots_.ys[slot] = points_[i].y;
        slots_.indices[slot] = i;
    }
}

// Tests runs of slots against a circle. Whether a point is inside is unpredictable, so the test is
// branchless: each index is written, and the output pointer advances only if the point is inside.
class NeighbourGrid::RadiusFilter {
public:
    RadiusFilter(const NeighbourGrid& grid, Point centre, float radius)
        : grid_(grid),
          centre_(centre),
          radius_(radius),
          step_{static_cast<float>(grid.space_.x().step()),
                static_cast<float>(grid.space_.y().step())} {}

    void append_matches(std::uint32_t first, std::uint32_t end, QueryResultIndices& found) const {
        std::uint32_t* const start = found.room_for(end - first + simd::width);
        std::uint32_t* next = start;
        const float inner = radius_ * radius_ * (1 - rim_tolerance);
        const float outer = radius_ * radius_ * (1 + rim_tolerance);
        std::uint32_t slot = first;
        do {
            const simd::Floats x = simd::steps_from(centre_.x, &grid_.slots_.xs[slot]) * step_.x;
            const simd::Floats y = simd::steps_from(centre_.y, &grid_.slots_.ys[slot]) * step_.y;
            const simd::Floats squared = x * x + y * y;
            simd::Ints is_in = (squared <= outer) & simd::first_lanes(end - slot);
            const simd::Ints on_rim = is_in & (squared >= inner);
            if ((on_rim[0] | on_rim[1] | on_rim[2] | on_rim[3]) != 0)
                is_in &= exact_inside_mask(slot);
#pragma GCC unroll 4
            for (std::uint32_t lane = 0; lane < simd::width; ++lane) {
                *next = grid_.slots_.indices[slot + lane];
                next -= is_in[lane];
            }
            slot += simd::width;
        } while (slot < end);
        found.wrote(static_cast<std::size_t>(next - start));
    }

private:
    // Space::displacement() rounds differently, so it decides for points this near to the rim.
    static constexpr float rim_tolerance = 2e-6f;

    [[gnu::cold]] simd::Ints exact_inside_mask(std::uint32_t slot) const {
        simd::Ints is_in{};
        for (std::uint32_t lane = 0; lane < simd::width; ++lane) {
            const Point at{grid_.slots_.xs[slot + lane], grid_.slots_.ys[slot + lane]};
            is_in[lane] =
                length_squared(grid_.space_.displacement(centre_, at)) <= radius_ * radius_ ? -1
                                                                                            : 0;
        }
        return is_in;
    }

    const NeighbourGrid& grid_;
    Point centre_;
    float radius_;
    Vec2 step_;
};

[[gnu::flatten]] void NeighbourGrid::collect_within(Point centre, float radius,
                                                    QueryResultIndices& found) const {
    if (points_.empty()) return;
    const RadiusFilter filter(*this, centre, radius);
    for_each_run(centre, radius, [&](std::uint32_t first, std::uint32_t end) {
        filter.append_matches(first, end, found);
    });
}

void NeighbourGrid::within(Point centre, float radius, Indices& found) const {
    found.clear();
    for_each_within(centre, radius, [&](std::uint32_t index) { found.push_back(index); });
    sort_distinct(found);
}

void NeighbourGrid::nearest(Point centre, std::size_t count, Indices& found) const {
    count = std::min(count, points_.size());
    found.clear();
    for (float radius = space_.size().x / static_cast<float>(columns_); found.size() < count;) {
        within(centre, radius, found);
        radius *= 2;
    }
    std::ranges::partial_sort(
        found, found.begin() + static_cast<std::ptrdiff_t>(count), {}, [&](std::uint32_t i) {
            return std::pair(length_squared(space_.displacement(centre, points_[i])), i);
        });
    found.resize(count);
}

void NeighbourGrid::in_cone(Point apex, Angle facing, Angle half_angle, float radius,
                            Indices& found) const {
    within(apex, radius, found);
    std::erase_if(found, [&](std::uint32_t i) {
        bool inside = false;
        space_.for_each_image(space_.displacement(apex, points_[i]), Box::around({}, {}, radius),
                              [&](Vec2 image) {
                                  inside = inside || (length_squared(image) <= radius * radius &&
                                                      within_angle(image, facing, half_angle));
                              });
        return !inside;
    });
}

void NeighbourGrid::show_query(Point centre, float radius, DebugSink debug) const {
    if (!debug.wants(Layer::Neighbours)) return;
    const CellSpan across = cells_touched(space_.x(), centre.x, radius, columns_);
    const CellSpan down = cells_touched(space_.y(), centre.y, radius, rows_);
    const Vec2 size{space_.size().x / static_cast<float>(columns_),
                    space_.size().y / static_cast<float>(rows_)};
    const auto corner = [&](std::uint32_t column, std::uint32_t row) {
        return space_.point({size.x * static_cast<float>(across.first + column),
                             size.y * static_cast<float>(down.first + row)});
    };
    std::size_t tested = 0;
    // Go one cell past the last on each axis to draw the far borders, unless they wrap onto the
    // near ones.
    const auto borders = [](const Axis& axis, CellSpan span, std::uint32_t cells) {
        return axis.wraps() ? std::min(span.count + 1, cells) : span.count + 1;
    };
    for (std::uint32_t row = 0; row < borders(space_.y(), down, rows_); ++row) {
        for (std::uint32_t column = 0; column < borders(space_.x(), across, columns_); ++column) {
            if (column < across.count)
                debug.dashes(Layer::Neighbours, Tone::Faint, corner(column, row), {size.x, 0});
            if (row < down.count)
                debug.dashes(Layer::Neighbours, Tone::Faint, corner(column, row), {0, size.y});
            if (column == across.count || row == down.count) continue;
            const std::size_t cell = std::size_t{(down.first + row) % rows_} * columns_ +
                                     (across.first + column) % columns_;
            tested += cell_start_[cell + 1] - cell_start_[cell];
        }
    }
    Indices found;
    within(centre, radius, found);
    for (const std::uint32_t i : found)
        debug.line(Layer::Neighbours, Tone::Faint, centre, space_.displacement(centre, points_[i]));
    debug.circle(Layer::Neighbours, Tone::Normal, centre, radius);
    const auto n_of_total = [](std::size_t some, std::size_t all) {
        return std::to_string(some) + " of " + std::to_string(all);
    };
    debug.label(Layer::Neighbours, Tone::Normal, centre, 0,
                "neighbour grid\nread " +
                    n_of_total(std::size_t{across.count} * down.count, cell_start_.size() - 1) +
                    " cells\ntested " + n_of_total(tested, points_.size()) + ", found " +
                    std::to_string(found.size()));
}

}  // namespace toroids::ai
