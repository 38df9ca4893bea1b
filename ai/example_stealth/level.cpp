#include "level.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace stealth {
namespace {

// #  a wall      T  the thief's start   D  the door        $  the loot   1, 2, 3  Ada's posts
// ~  the pond    K  the key             d  its threshold   E  the exit   4, 5     Ben's posts
constexpr auto rows = std::to_array<std::string_view>({
    "################################",
    "#......#......#.........#......#",
    "#......#......#.......1.#......#",
    "#..K...#..##..#..2......#...$..#",
    "#......#..##..#.........#......#",
    "#......#......#.........###D####",
    "####..##......#............d...#",
    "#.............#................#",
    "#..............................#",
    "#..~~~.........................#",
    "#.~~~~~.......#................#",
    "#~~~~~~.......#............#...#",
    "#~~~~~~...##..#............#...#",
    "#.~~~.....##..#............#...#",
    "#.............#.........5..#...#",
    "#.T...........#.3.4........#...#",
    "#.............#............#.E.#",
    "################################",
});
constexpr float pond_cost = 4;

char symbol_at(ai::Cell cell) { return rows.at(cell.row).at(cell.column); }

ai::GridCell read_cell(ai::Cell cell) {
    const char symbol = symbol_at(cell);
    return {.blocked = symbol == '#' || symbol == 'D', .cost = symbol == '~' ? pond_cost : 1};
}

}  // namespace

Level::Level()
    : map_(static_cast<std::uint32_t>(rows[0].size()), rows.size(), read_cell,
           {.cell_size = cell_size, .wrap = ai::Wrap::None}) {}

std::vector<ai::Point> Level::places(char symbol) const {
    const ai::CellGrid& grid = map_.grid();
    std::vector<ai::Point> found;
    for (std::uint32_t i = 0; i < grid.size(); ++i) {
        if (symbol_at(grid.cell(i)) == symbol) found.push_back(grid.centre(grid.cell(i)));
    }
    return found;
}

float Level::slowness(ai::Point at) const { return read_cell(map_.grid().cell_at(at)).cost; }

void Level::open_door() { map_.set_blocked(map_.grid().cell_at(place('D')), false); }

}  // namespace stealth
