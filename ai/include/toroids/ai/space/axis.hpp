// One axis of a Space: a circle if it wraps, and otherwise an interval with an edge at each end.
//
// A position is a 32-bit count of steps. On an axis that wraps, 2^32 steps go once round, so
// wrapping is integer overflow. On a bounded axis they span 64 sides and the count is signed, which
// leaves room for the positions outside the world that predictions need.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

namespace toroids::ai {

/// One axis of a Space. Most code needs only the Space; grids use its axes to find their cells.
class Axis {
public:
    /// A query looks at most this many arenas away, so that even an infinite range ends.
    static constexpr int max_turns = 64;

    /// Throws std::invalid_argument unless `side` is positive and finite.
    Axis(float side, bool wraps);

    float side() const { return side_; }
    bool wraps() const { return side_bits_ == 32; }
    /// The distance between two images of a point. It is infinite on a bounded axis.
    float period() const { return period_; }
    /// The length of a step, which is the smallest change in a position.
    double step() const { return units_per_step_; }
    /// A side is 2^side_bits() steps long.
    unsigned side_bits() const { return side_bits_; }

    /// The shortest signed distance. It is negative if both ways round are equally long.
    float displacement(std::uint32_t from, std::uint32_t to) const {
        return static_cast<float>(static_cast<std::int32_t>(to - from) * units_per_step_);
    }
    /// A bounded axis stops a position 15 sides outside the world.
    std::uint32_t moved(std::uint32_t from, float by) const {
        if (!wraps()) return moved_on_interval(from, by);
        return from + static_cast<std::uint32_t>(std::llrint(by * steps_per_unit_));
    }
    /// The distance from zero: in [0, side] unless the position is outside a bounded axis.
    float coordinate(std::uint32_t position) const {
        return wraps() ? static_cast<float>(position * units_per_step_) : displacement(0, position);
    }

    /// The nearest position that is at least `margin` from both edges, or else the middle.
    std::uint32_t clamped(std::uint32_t position, float margin) const {
        if (wraps()) return position;
        const float low = std::min(margin, side_ / 2);
        const float given = coordinate(position);
        const float inside = std::clamp(given, low, side_ - low);
        return inside == given ? position : moved(0, inside);
    }

    /// Which of `cells` equal cells holds a position. Beyond an edge, it is the cell at that edge.
    std::uint32_t cell_at(std::uint32_t position, std::uint32_t cells) const {
        if (!wraps()) {
            position = static_cast<std::uint32_t>(std::clamp(
                static_cast<std::int32_t>(position), 0, (std::int32_t{1} << bounded_bits) - 1));
        }
        return static_cast<std::uint32_t>(std::uint64_t{position} * cells >> side_bits_);
    }
    std::uint32_t cell_centre(std::uint32_t cell, std::uint32_t cells) const {
        return static_cast<std::uint32_t>(((2 * std::uint64_t{cell} + 1) << (side_bits_ - 1)) /
                                          cells);
    }
    /// Wraps a cell index that may be out of range. Returns nothing for a cell beyond an edge.
    std::optional<std::uint32_t> wrap_cell(std::int64_t cell, std::uint32_t cells) const {
        if (cell >= 0 && cell < std::int64_t{cells}) return static_cast<std::uint32_t>(cell);
        if (!wraps()) return std::nullopt;
        return static_cast<std::uint32_t>((cell % cells + cells) % cells);
    }

    /// The images of `offset` are whole *turns* from it, each a side long. This is the first turn
    /// whose image is at least `low`. It is past last_turn() if there is none, or for NaN.
    int first_turn(float offset, float low) const {
        if (!wraps()) return offset >= low ? 0 : 1;
        constexpr float limit = max_turns;
        const float turns = std::max(-limit, std::min(limit + 1, (low - offset) / side_));
        const int whole = static_cast<int>(turns);
        return static_cast<float>(whole) < turns ? whole + 1 : whole;
    }
    int last_turn() const { return wraps() ? max_turns : 0; }

private:
    static constexpr unsigned bounded_bits = 26;
    static constexpr double bounded_steps = 1U << bounded_bits;

    // This is out of line so that moved() stays small enough to inline everywhere.
    [[gnu::pure]] std::uint32_t moved_on_interval(std::uint32_t from, float by) const;

    float side_;
    float period_;
    unsigned side_bits_;
    double units_per_step_;
    double steps_per_unit_;
};

}  // namespace toroids::ai
