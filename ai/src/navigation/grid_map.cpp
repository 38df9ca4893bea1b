#include "toroids/ai/navigation/grid_map.hpp"

#include <algorithm>
#include <cstddef>
#include <stdexcept>

namespace toroids::ai {
namespace {

// Turns blocked cells into walls. Neighbours in a line share a wall, but only within a stretch of
// `run_cells`, so that a change to one cell alters only a few short walls.
struct GridWallTracer {
    static constexpr std::uint32_t run_cells = 16;
    static constexpr float outline_radius = 1.0f / 1024;  // In cells, as are all lengths below.

    enum class Part : std::uint8_t { Fill, TopSides, LeftSides };

    const CellGrid& grid;
    const std::vector<bool>& blocked;
    std::vector<Wall> walls;

    bool has(Part part, Cell cell) const {
        if (part == Part::Fill) return blocked[grid.index(cell)];
        // The edge of a bounded space is a wall already.
        const auto other =
            part == Part::TopSides ? grid.moved(cell, 0, -1) : grid.moved(cell, -1, 0);
        return other && blocked[grid.index(*other)] != blocked[grid.index(cell)];
    }

    void add_wall(Part part, Cell first, std::uint32_t cells) {
        const float size = grid.cell_size().x;
        const Vec2 corner{static_cast<float>(first.column), static_cast<float>(first.row)};
        const auto count = static_cast<float>(cells);
        const auto add = [&](Vec2 start, Vec2 span, float radius) {
            walls.push_back({{grid.space.point(start * size), span * size}, radius * size});
        };
        switch (part) {
            case Part::Fill: add(corner + Vec2{0.5f, 0.5f}, {count - 1, 0}, 0.5f); break;
            case Part::TopSides: add(corner, {count, 0}, outline_radius); break;
            case Part::LeftSides: add(corner, {0, count}, outline_radius); break;
        }
    }

    // Adds the walls of one part in the stretch that holds `cell`.
    void trace(Part part, Cell cell) {
        const bool runs_down = part == Part::LeftSides;
        const auto at = [&](std::uint32_t i) {
            return runs_down ? Cell{cell.column, i} : Cell{i, cell.row};
        };
        std::uint32_t first = (runs_down ? cell.row : cell.column) / run_cells * run_cells;
        const std::uint32_t end = std::min(first + run_cells, runs_down ? grid.rows : grid.columns);
        for (std::uint32_t i = first; i <= end; ++i) {
            if (i < end && has(part, at(i))) continue;
            if (i > first) add_wall(part, at(first), i - first);
            first = i + 1;
        }
    }
};

std::vector<Wall> all_grid_walls(const CellGrid& grid, const std::vector<bool>& blocked) {
    GridWallTracer tracer{grid, blocked};
    for (std::uint32_t i = 0; i < grid.size(); ++i) {
        const Cell cell = grid.cell(i);
        if (cell.row % GridWallTracer::run_cells == 0)
            tracer.trace(GridWallTracer::Part::LeftSides, cell);
        if (cell.column % GridWallTracer::run_cells != 0) continue;
        tracer.trace(GridWallTracer::Part::Fill, cell);
        tracer.trace(GridWallTracer::Part::TopSides, cell);
    }
    return tracer.walls;
}

// The walls that depend on whether `cell` is blocked.
std::vector<Wall> grid_walls_around(const CellGrid& grid, const std::vector<bool>& blocked,
                                    Cell cell) {
    using Part = GridWallTracer::Part;
    GridWallTracer tracer{grid, blocked};
    for (const Part part : {Part::Fill, Part::TopSides, Part::LeftSides}) tracer.trace(part, cell);
    if (const auto below = grid.moved(cell, 0, 1)) tracer.trace(Part::TopSides, *below);
    if (const auto right = grid.moved(cell, 1, 0)) tracer.trace(Part::LeftSides, *right);
    return tracer.walls;
}

GridCell read_grid_cell(std::span<const std::string> rows, Cell cell) {
    const std::string& row = rows[cell.row];
    const auto fail = [&](const std::string& cause) {
        return std::invalid_argument("row " + std::to_string(cell.row) + " of the grid " + cause);
    };
    if (row.size() != rows.front().size()) throw fail("is not as long as the first");
    const char symbol = row[cell.column];
    if (symbol >= '1' && symbol <= '9') return {.cost = static_cast<float>(symbol - '0')};
    if (symbol != '#' && symbol != '.' && symbol != ' ')
        throw fail(std::string("has '") + symbol + "', which is not '#', '.', a space or 1 to 9");
    return {.blocked = symbol == '#'};
}

CellGrid checked_cell_grid(std::uint32_t columns, std::uint32_t rows, GridParams params) {
    if (std::min(columns, rows) == 0 || std::max(columns, rows) > TileMap::max_tiles_along) {
        throw std::invalid_argument("a grid must have from 1 to " +
                                    std::to_string(TileMap::max_tiles_along) + " cells a side");
    }
    const Space space(
        Vec2{static_cast<float>(columns), static_cast<float>(rows)} * params.cell_size,
        params.wrap);
    if ((space.x().wraps() && columns < 3) || (space.y().wraps() && rows < 3))
        throw std::invalid_argument("a grid needs at least three cells along an axis that wraps");
    return {space, columns, rows};
}

}  // namespace

struct GridMap::Cells {
    GridParams params;
    CellGrid grid;
    std::vector<bool> blocked;
    std::vector<float> costs;

    Cells(std::uint32_t columns, std::uint32_t rows, const std::function<GridCell(Cell)>& cell_at,
          GridParams given)
        : params(given), grid(checked_cell_grid(columns, rows, given)) {
        if (!cell_at) throw std::invalid_argument("a grid needs a function that gives its cells");
        for (std::uint32_t i = 0; i < grid.size(); ++i) {
            const GridCell cell = cell_at(grid.cell(i));
            blocked.push_back(cell.blocked);
            costs.push_back(cell.cost);
        }
    }
};

GridMap::GridMap(const Cells& cells)
    : NavMap({cells.grid.space, all_grid_walls(cells.grid, cells.blocked)},
             {cells.params.cell_size, cells.params.max_clearance_cells * cells.params.cell_size},
             cells.costs),
      grid_(cells.grid),
      blocked_(cells.blocked) {}

GridMap::GridMap(std::uint32_t columns, std::uint32_t rows,
                 const std::function<GridCell(Cell)>& cell_at, GridParams params)
    : GridMap(Cells(columns, rows, cell_at, params)) {}

GridMap::GridMap(std::span<const std::string> rows, GridParams params)
    : GridMap(
          static_cast<std::uint32_t>(rows.empty() ? 0 : rows.front().size()),
          static_cast<std::uint32_t>(rows.size()),
          [rows](Cell cell) { return read_grid_cell(rows, cell); }, params) {}

GridMap::GridMap(std::initializer_list<std::string_view> rows, GridParams params)
    : GridMap(std::vector<std::string>(rows.begin(), rows.end()), params) {}

void GridMap::set_blocked(Cell cell, bool blocked) {
    require_inside(cell);
    if (is_blocked(cell) == blocked) return;
    const std::vector<Wall> before = grid_walls_around(grid_, *blocked_, cell);
    blocked_.edit()[grid_.index(cell)] = blocked;
    // The circle holds the cell's square and its outline.
    const Wall area{{grid_.centre(cell), {}}, 0.71f * grid_.cell_size().x};
    replace_walls(before, grid_walls_around(grid_, *blocked_, cell),
                  {blocked ? MapChange::Kind::Blocked : MapChange::Kind::Opened, area});
}

void GridMap::set_cell_cost(Cell cell, float cost) {
    require_inside(cell);
    set_cost({{grid_.centre(cell), {}}, grid_.cell_size().x / 100}, cost);
}

void GridMap::require_inside(Cell cell) const {
    if (holds(cell)) return;
    throw std::invalid_argument("the cell at column " + std::to_string(cell.column) + ", row " +
                                std::to_string(cell.row) + " is outside the grid");
}

}  // namespace toroids::ai
