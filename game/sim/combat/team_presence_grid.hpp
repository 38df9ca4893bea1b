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
        const Vec2 reach{std::min(radius, space_.size().x / 2),
                         std::min(radius, space_.size().y / 2)};
        const Point low = space_.moved(at, -reach);
        const std::uint32_t left = cell_along(low.x, columns_);
        const std::uint32_t top = cell_along(low.y, rows_);
        const std::uint32_t across = cells_spanned(low.x, reach.x / space_.size().x, columns_);
        const std::uint32_t down = cells_spanned(low.y, reach.y / space_.size().y, rows_);
        for (std::uint32_t row = top; row < top + down; ++row) {
            std::uint8_t* cells = &cells_[std::size_t{row < rows_ ? row : row - rows_} * columns_];
            for (std::uint32_t column = left; column < left + across; ++column)
                cells[column < columns_ ? column : column - columns_] |= bit;
        }
    }

    /// A conservative test: false only if everything marked at `at` belongs to `team`.
    bool may_have_others(Point at, TeamId team) const {
        const std::uint8_t here =
            cells_[std::size_t{cell_along(at.y, rows_)} * columns_ + cell_along(at.x, columns_)];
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
    static std::uint32_t cell_along(std::uint64_t coordinate, std::uint32_t cells) {
        return static_cast<std::uint32_t>(coordinate * cells >> 32U);
    }
    static std::uint32_t cells_spanned(std::uint32_t low, float half_width_fraction,
                                       std::uint32_t cells) {
        const auto width = static_cast<std::uint64_t>(std::llrint(half_width_fraction * 0x1p33f));
        return std::min(cells, cell_along(low + width, cells) - cell_along(low, cells) + 1);
    }

    Space space_;
    std::uint32_t columns_;
    std::uint32_t rows_;
    std::vector<std::uint8_t> cells_;
};

}  // namespace toroids
