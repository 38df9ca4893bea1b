#include "toroids/ai/space/neighbour_grid.hpp"

#include <bit>
#include <cstring>
#include <limits>
#include <numeric>
#include <string>
#include <utility>

namespace toroids::ai {
namespace {

// The number of slots that are tested at once.
constexpr std::uint32_t simd_width = 4;

std::uint32_t cell_count(float side, float cell_size) {
    constexpr float max_cells = 512;
    return static_cast<std::uint32_t>(std::clamp(side / cell_size, 1.0f, max_cells));
}

std::uint32_t cell_index(std::uint32_t fraction, std::uint32_t cells) {
    return static_cast<std::uint32_t>((std::uint64_t{fraction} * cells) >> 32U);
}

// The cells along one axis that a query touches, each once. `first + count` may pass the seam.
struct GridCellSpan {
    std::uint32_t first;
    std::uint32_t count;
};

inline GridCellSpan cells_touched(std::uint32_t centre, float radius, float side,
                                  std::uint32_t cells) {
    constexpr float rounding_margin = 1e-6f;
    constexpr std::uint64_t full_range = std::uint64_t{1} << 32U;
    const auto reach = static_cast<std::uint64_t>(static_cast<std::int64_t>(
        std::clamp(radius / side + rounding_margin, 0.0f, 0.5f) * 0x1p32f));
    const auto first = static_cast<std::uint32_t>(((full_range + centre - reach) * cells) >> 32U);
    const auto last = static_cast<std::uint32_t>(((full_range + centre + reach) * cells) >> 32U);
    if (last - first + 1 >= cells) return {0, cells};
    return {first >= cells ? first - cells : first, last - first + 1};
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

void NeighbourGrid::rebuild(std::span<const Point> points) {
    points_.assign(points.begin(), points.end());
    sort_into_cells();
}

// A counting sort: find where each cell's slots end, then fill them backwards.
void NeighbourGrid::sort_into_cells() {
    const auto cell_of = [&](Point at) {
        return cell_index(at.y, rows_) * columns_ + cell_index(at.x, columns_);
    };
    // The padding lets a SIMD load start at the last slot.
    for (Indices* by_slot : {&xs_, &ys_, &indices_}) by_slot->resize(points_.size() + simd_width);
    std::ranges::fill(cell_start_, 0);
    for (const Point at : points_) ++cell_start_[cell_of(at)];
    std::partial_sum(cell_start_.begin(), cell_start_.end(), cell_start_.begin());
    for (std::uint32_t i = 0; i < points_.size(); ++i) {
        const std::uint32_t slot = --cell_start_[cell_of(points_[i])];
        xs_[slot] = points_[i].x;
        ys_[slot] = points_[i].y;
        indices_[slot] = i;
    }
}

// Tests runs of slots against a circle. Whether a point is inside is unpredictable, so the test is
// branchless: each index is written, and the output pointer advances only if the point is inside.
class NeighbourGrid::RadiusFilter {
public:
    RadiusFilter(const NeighbourGrid& grid, Point centre, float radius)
        : grid_(grid), centre_(centre), radius_(radius), step_(grid.space_.size() * 0x1p-32f) {}

    void append_matches(std::uint32_t first, std::uint32_t end, QueryResultIndices& found) const {
        std::uint32_t* const start = found.room_for(end - first + simd_width);
        std::uint32_t* next = start;
        const float inner = radius_ * radius_ * (1 - rim_tolerance);
        const float outer = radius_ * radius_ * (1 + rim_tolerance);
        std::uint32_t slot = first;
        do {
            const SimdFloats x = offsets(&grid_.xs_[slot], centre_.x) * step_.x;
            const SimdFloats y = offsets(&grid_.ys_[slot], centre_.y) * step_.y;
            const SimdFloats squared = x * x + y * y;
            const SimdInts is_in_run = SimdInts{0, 1, 2, 3} < static_cast<std::int32_t>(end - slot);
            SimdInts is_in = (squared <= outer) & is_in_run;
            const SimdInts on_rim = is_in & (squared >= inner);
            if ((on_rim[0] | on_rim[1] | on_rim[2] | on_rim[3]) != 0)
                is_in &= exact_inside_mask(slot);
#pragma GCC unroll 4
            for (std::uint32_t lane = 0; lane < simd_width; ++lane) {
                *next = grid_.indices_[slot + lane];
                next -= is_in[lane];
            }
            slot += simd_width;
        } while (slot < end);
        found.wrote(static_cast<std::size_t>(next - start));
    }

private:
    // SIMD vectors of four lanes. A comparison gives -1 in each lane where it is true.
    using SimdFloats = float __attribute__((vector_size(16)));
    using SimdInts = std::int32_t __attribute__((vector_size(16)));
    using SimdCoordinates = std::uint32_t __attribute__((vector_size(16)));

    // Space::displacement() rounds differently, so it decides for points this near to the rim.
    static constexpr float rim_tolerance = 2e-6f;

    static SimdFloats offsets(const std::uint32_t* first, std::uint32_t from) {
        SimdCoordinates fractions;
        std::memcpy(&fractions, first, sizeof fractions);
        return __builtin_convertvector(std::bit_cast<SimdInts>(fractions - from), SimdFloats);
    }

    [[gnu::cold]] SimdInts exact_inside_mask(std::uint32_t slot) const {
        SimdInts is_in{};
        for (std::uint32_t lane = 0; lane < simd_width; ++lane) {
            const Point at{grid_.xs_[slot + lane], grid_.ys_[slot + lane]};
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

// Each row of cells is one run of slots, or two where it crosses the seam.
[[gnu::flatten]] void NeighbourGrid::collect_within(Point centre, float radius,
                                                    QueryResultIndices& found) const {
    if (points_.empty()) return;
    const GridCellSpan across = cells_touched(centre.x, radius, space_.size().x, columns_);
    const GridCellSpan down = cells_touched(centre.y, radius, space_.size().y, rows_);
    const std::uint32_t end = across.first + across.count;
    const RadiusFilter filter(*this, centre, radius);
    for (std::uint32_t row = down.first; row < down.first + down.count; ++row) {
        const std::uint32_t* starts =
            &cell_start_[std::size_t{row < rows_ ? row : row - rows_} * columns_];
        filter.append_matches(starts[across.first], starts[std::min(end, columns_)], found);
        if (end > columns_) filter.append_matches(starts[0], starts[end - columns_], found);
    }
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
    const GridCellSpan across = cells_touched(centre.x, radius, space_.size().x, columns_);
    const GridCellSpan down = cells_touched(centre.y, radius, space_.size().y, rows_);
    const Vec2 size{space_.size().x / static_cast<float>(columns_),
                    space_.size().y / static_cast<float>(rows_)};
    const auto corner = [&](std::uint32_t column, std::uint32_t row) {
        return space_.point({size.x * static_cast<float>(across.first + column),
                             size.y * static_cast<float>(down.first + row)});
    };
    std::size_t tested = 0;
    // Go one cell past the last on each axis to draw the far borders, unless they wrap onto the
    // near ones.
    for (std::uint32_t row = 0; row < std::min(down.count + 1, rows_); ++row) {
        for (std::uint32_t column = 0; column < std::min(across.count + 1, columns_); ++column) {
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
