// A division of a space into equal rectangular cells, numbered row by row. It is the geometry that
// the tile map and the wall index share.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "toroids/ai/space/casts.hpp"

namespace toroids::ai {

/// A place in a grid, counted from the top left.
struct Cell {
    std::uint32_t column = 0;
    std::uint32_t row = 0;

    friend constexpr bool operator==(Cell, Cell) = default;
};

struct CellGrid {
    Space space{{1, 1}, Wrap::None};
    std::uint32_t columns = 1;
    std::uint32_t rows = 1;
    Point origin;  ///< The top left corner of the first cell. It is zero on a bounded axis.

    std::uint32_t size() const { return columns * rows; }
    Vec2 cell_size() const {
        return {space.size().x / static_cast<float>(columns),
                space.size().y / static_cast<float>(rows)};
    }
    std::uint32_t index(Cell cell) const { return cell.row * columns + cell.column; }
    Cell cell(std::uint32_t index) const { return {index % columns, index / columns}; }

    /// The cell that holds `at`. Beyond an edge, it is the nearest cell.
    Cell cell_at(Point at) const {
        return {space.x().cell_at(at.x - origin.x, columns),
                space.y().cell_at(at.y - origin.y, rows)};
    }
    Point centre(Cell cell) const {
        return Space::rebased(
            {space.x().cell_centre(cell.column, columns), space.y().cell_centre(cell.row, rows)},
            origin);
    }
    /// The cell that is some steps from `from`, or nothing if that is beyond an edge.
    std::optional<Cell> moved(Cell from, int right, int down) const {
        const auto column = space.x().wrap_cell(std::int64_t{from.column} + right, columns);
        const auto row = space.y().wrap_cell(std::int64_t{from.row} + down, rows);
        return column && row ? std::optional(Cell{*column, *row}) : std::nullopt;
    }

    /// Calls `visit(Cell)` once for each cell within `margin` of `line`, and for a few that are a
    /// little farther. A cell at an edge counts as reaching for ever beyond it.
    template <class Visit>
    void for_each_cell_near(Segment line, float margin, Visit visit) const {
        constexpr float rounding = 0.01f;  // In cells, as are all lengths below.
        const Vec2 size = cell_size();
        const auto in_cells = [&](Vec2 v) { return Vec2{v.x / size.x, v.y / size.y}; };
        const Vec2 start = in_cells(space.coordinates(line.start, origin));
        const Vec2 span = in_cells(line.span);
        const Vec2 reach = in_cells({margin, margin}) + Vec2{rounding, rounding};
        const Run down = run_over(start.y, start.y + span.y, reach.y, space.y(), rows);
        // In a row that the line passes only once, only the part of it near that row counts.
        const bool clips = (down.count < rows || !space.y().wraps()) && std::abs(span.y) > 1;
        for (std::uint32_t i = 0; i < down.count; ++i) {
            const auto top = static_cast<float>(down.first + i);
            const auto share_at = [&](float y) {
                return std::clamp((y - start.y) / span.y, 0.0f, 1.0f);
            };
            const float first_share = span.y > 0 || !clips ? 0 : 1;
            const float from = clips && i > 0 ? share_at(top - reach.y) : first_share;
            const float to =
                clips && i + 1 < down.count ? share_at(top + 1 + reach.y) : 1 - first_share;
            const Run across = run_over(start.x + span.x * from, start.x + span.x * to, reach.x,
                                        space.x(), columns);
            const std::uint32_t row = *space.y().wrap_cell(down.first + i, rows);
            for (std::uint32_t j = 0; j < across.count; ++j)
                visit(Cell{*space.x().wrap_cell(across.first + j, columns), row});
        }
    }

private:
    struct Run {
        std::int64_t first = 0;  // Not yet wrapped.
        std::uint32_t count = 0;
    };

    static Run run_over(float a, float b, float reach, const Axis& axis, std::uint32_t cells) {
        const float low = axis.wraps() ? -1e9f : 0;
        const float high = axis.wraps() ? 1e9f : static_cast<float>(cells - 1);
        const auto cell_of = [&](float at) {
            // In this order, min and max also turn a NaN into a number.
            const float within = std::max(low, std::min(high, at));
            const auto whole = static_cast<std::int64_t>(within);
            return static_cast<float>(whole) > within ? whole - 1 : whole;
        };
        const std::int64_t first = cell_of(std::min(a, b) - reach);
        const std::int64_t count = cell_of(std::max(a, b) + reach) - first + 1;
        return {first, static_cast<std::uint32_t>(std::clamp<std::int64_t>(count, 0, cells))};
    }
};

}  // namespace toroids::ai
