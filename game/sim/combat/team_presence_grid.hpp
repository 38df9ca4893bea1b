// A coarse grid that holds a bit mask of the teams present in each cell. Most shots have nothing to
// hit, and reading one byte lets them skip the neighbour search.
#pragma once

#include <vector>

#include "content/levels/spawn_def.hpp"

namespace toroids {

class TeamPresenceGrid {
public:
    explicit TeamPresenceGrid(const Space& space)
        : space_(space),
          columns_(cells_across(space.size().x)),
          rows_(cells_across(space.size().y)),
          cells_(std::size_t{columns_} * rows_) {}

    void clear() { std::ranges::fill(cells_, 0); }

    /// Marks the cells that the circle covers. An object with no team can be hit by every team.
    void mark(Point at, float radius, std::optional<TeamId> team) {
        const std::uint8_t bit = team ? bit_of(*team) : all_teams_bit;
        const CellRange across = cells_covered(space_.x(), at.x, radius, columns_);
        const CellRange down = cells_covered(space_.y(), at.y, radius, rows_);
        for (std::uint32_t row = down.first; row < down.end; ++row) {
            std::uint8_t* cells = &cells_[std::size_t{row < rows_ ? row : row - rows_} * columns_];
            for (std::uint32_t column = across.first; column < across.end; ++column)
                cells[column < columns_ ? column : column - columns_] |= bit;
        }
    }

    /// A conservative test: false only if everything marked at `at` belongs to `team`.
    bool may_have_others(Point at, TeamId team) const {
        const std::uint8_t here = cells_[std::size_t{space_.y().cell_at(at.y, rows_)} * columns_ +
                                         space_.x().cell_at(at.x, columns_)];
        return (here & (all_teams_bit | static_cast<std::uint8_t>(~bit_of(team)))) != 0;
    }

private:
    static constexpr std::uint8_t all_teams_bit = 0x80;

    // Teams beyond the seventh have no bit of their own.
    static std::uint8_t bit_of(TeamId team) {
        return static_cast<std::uint8_t>(1U << std::min<std::size_t>(index_of(team), 7));
    }
    static std::uint32_t cells_across(float side) {
        return static_cast<std::uint32_t>(std::clamp(side / 128, 1.0f, 256.0f));
    }

    // On an axis that wraps, `end` may pass the last cell.
    struct CellRange {
        std::uint32_t first;
        std::uint32_t end;
    };
    static CellRange cells_covered(const ai::Axis& axis, std::uint32_t centre, float radius,
                                   std::uint32_t cells) {
        if (2 * radius >= axis.side() * (1 - 1 / static_cast<float>(cells))) return {0, cells};
        const std::uint32_t first = axis.cell_at(axis.moved(centre, -radius), cells);
        const std::uint32_t last = axis.cell_at(axis.moved(centre, radius), cells);
        return {first, last + 1 + (last < first ? cells : 0)};
    }

    Space space_;
    std::uint32_t columns_;
    std::uint32_t rows_;
    std::vector<std::uint8_t> cells_;
};

}  // namespace toroids
