// A navigation map made from a plain grid of cells, each blocked or open, as in a tile-based game.
// Each cell is one tile. The blocked cells become walls, so `terrain.walls` also serves sight and
// steering: thin walls trace their square outline, and thick ones fill them in.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "toroids/ai/core/copy_on_write.hpp"
#include "toroids/ai/navigation/nav_map.hpp"

namespace toroids::ai {

struct GridCell {
    bool blocked = false;
    float cost = 1;  ///< See NavMap::set_cost().
};

struct GridParams {
    float cell_size = 1;
    Wrap wrap = Wrap::None;
    float max_clearance_cells = 2;  ///< NavMapParams::max_clearance, in cells.
};

/// The constructors throw std::invalid_argument for a grid with no cells, with fewer than three
/// along an axis that wraps, or with a cost that NavMap::set_cost() rejects.
class GridMap : public NavMap {
public:
    /// Calls `cell_at` once for each cell.
    GridMap(std::uint32_t columns, std::uint32_t rows, const std::function<GridCell(Cell)>& cell_at,
            GridParams params = {});
    /// Reads rows of text, in which `#` is blocked, `.` or a space is open, and a digit from 1 to 9
    /// is open at that cost. Also throws for any other character, or rows of unequal length.
    explicit GridMap(std::span<const std::string> rows, GridParams params = {});
    explicit GridMap(std::initializer_list<std::string_view> rows, GridParams params = {});

    /// The grid's size, and conversions between cells and points.
    const CellGrid& grid() const { return grid_; }
    /// A cell outside the grid is blocked.
    bool is_blocked(Cell cell) const { return !holds(cell) || (*blocked_)[grid_.index(cell)]; }

    /// These two throw std::invalid_argument for a cell outside the grid.
    void set_blocked(Cell cell, bool blocked);
    void set_cell_cost(Cell cell, float cost);

private:
    struct Cells;

    explicit GridMap(const Cells& cells);
    bool holds(Cell cell) const { return cell.column < grid_.columns && cell.row < grid_.rows; }
    void require_inside(Cell cell) const;

    CellGrid grid_;
    CopyOnWrite<std::vector<bool>> blocked_;
};

}  // namespace toroids::ai
