// The baseline for flocking: a frozen copy of the torus, the neighbour grid and the flocking rules
// of commit 9529b3a, cut down to what a step of the benchmark ran. Do not improve it.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/steering/flocking.hpp"

namespace toroids::bench::baseline {

class Torus {
public:
    explicit Torus(ai::Vec2 size)
        : size_(size),
          step_x_(size.x * 0x1p-32),
          step_y_(size.y * 0x1p-32),
          steps_x_(0x1p32 / size.x),
          steps_y_(0x1p32 / size.y) {}

    ai::Vec2 size() const { return size_; }
    ai::Vec2 displacement(ai::Point from, ai::Point to) const {
        return {to_units(static_cast<std::int32_t>(to.x - from.x), step_x_),
                to_units(static_cast<std::int32_t>(to.y - from.y), step_y_)};
    }
    ai::Point moved(ai::Point from, ai::Vec2 by) const {
        return {from.x + to_fraction(by.x, steps_x_), from.y + to_fraction(by.y, steps_y_)};
    }

private:
    static float to_units(double fraction, double step) {
        return static_cast<float>(fraction * step);
    }
    static std::uint32_t to_fraction(float units, double steps) {
        return static_cast<std::uint32_t>(std::llrint(units * steps));
    }

    ai::Vec2 size_;
    double step_x_;
    double step_y_;
    double steps_x_;
    double steps_y_;
};

class NeighbourGrid {
public:
    using Indices = std::vector<std::uint32_t>;

    NeighbourGrid(const Torus& torus, float cell_size);

    template <class Things, class Where>
    void rebuild(const Things& things, Where where) {
        points_.clear();
        for (const auto& thing : things) points_.push_back(where(thing));
        sort_into_cells();
    }
    void within(ai::Point centre, float radius, Indices& found) const;

private:
    using Found = ai::SmallVector<std::uint32_t, 256>;
    class Sieve;

    template <class Visit>
    void for_each_within(ai::Point centre, float radius, Visit visit) const {
        Found found;
        gather(centre, radius, found);
        for (const std::uint32_t index : found) visit(index);
    }
    void sort_into_cells();
    void gather(ai::Point centre, float radius, Found& found) const;

    Torus torus_;
    std::uint32_t columns_;
    std::uint32_t rows_;
    std::vector<ai::Point> points_;
    Indices xs_;
    Indices ys_;
    Indices indices_;
    Indices cell_start_;
};

ai::Vec2 flock(const Torus& torus, const ai::Mover& self, ai::Angle heading,
               std::span<const ai::Mover> neighbours, const ai::Flocking& flocking,
               const ai::Limits& limits);

}  // namespace toroids::bench::baseline
