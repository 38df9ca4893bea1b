#include "bench/flocking_baseline.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <numeric>

namespace toroids::bench::baseline {
namespace {

using ai::Angle, ai::Falloff, ai::Flocking, ai::full_turn, ai::Limits, ai::Mover, ai::Point,
    ai::Vec2;

constexpr std::uint32_t block = 4;

std::uint32_t cells_across(float side, float cell_size) {
    constexpr float most = 512;
    return static_cast<std::uint32_t>(std::clamp(side / cell_size, 1.0f, most));
}

std::uint32_t cell_along(std::uint32_t fraction, std::uint32_t cells) {
    return static_cast<std::uint32_t>((std::uint64_t{fraction} * cells) >> 32U);
}

struct CellRun {
    std::uint32_t first;
    std::uint32_t count;
};

inline CellRun cells_touched(std::uint32_t centre, float radius, float side, std::uint32_t cells) {
    constexpr float rounding_margin = 1e-6f;
    constexpr std::uint64_t lap = std::uint64_t{1} << 32U;
    const auto reach = static_cast<std::uint64_t>(static_cast<std::int64_t>(
        std::clamp(radius / side + rounding_margin, 0.0f, 0.5f) * 0x1p32f));
    const auto first = static_cast<std::uint32_t>(((lap + centre - reach) * cells) >> 32U);
    const auto last = static_cast<std::uint32_t>(((lap + centre + reach) * cells) >> 32U);
    if (last - first + 1 >= cells) return {0, cells};
    return {first >= cells ? first - cells : first, last - first + 1};
}

void sort_distinct(std::span<std::uint32_t> indices) {
    constexpr std::size_t few = 16;
    if (indices.size() > few) {
        std::ranges::sort(indices);
        return;
    }
    std::array<std::int32_t, few> padded{};
    padded.fill(std::numeric_limits<std::int32_t>::max());
    for (std::size_t i = 0; i < indices.size(); ++i)
        padded[i] = static_cast<std::int32_t>(indices[i]);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        std::uint32_t lower = 0;
        for (const std::int32_t other : padded) lower += other < padded[i] ? 1U : 0U;
        indices[lower] = static_cast<std::uint32_t>(padded[i]);
    }
}

struct Weighted {
    Vec2 acceleration;
    float weight = 1;
};

Vec2 blend_weighted(std::initializer_list<Weighted> parts, float most) {
    Vec2 sum;
    for (const Weighted& part : parts) sum += part.acceleration * part.weight;
    return limited(sum, most);
}

Vec2 match_velocity(const Mover& self, Vec2 wanted, const Limits& limits) {
    return limited((limited(wanted, limits.speed) - self.velocity) / limits.response,
                   limits.acceleration);
}

Vec2 cohere(const Torus& torus, const Mover& self, std::span<const Mover> neighbours,
            const Limits& limits) {
    if (neighbours.empty()) return {};
    Vec2 sum;
    for (const Mover& other : neighbours) sum += torus.displacement(self.at, other.at);

    const Vec2 middle = sum / static_cast<float>(neighbours.size());
    return limited(middle / limits.speed, 1) * limits.acceleration;
}

Vec2 align(const Mover& self, std::span<const Mover> neighbours, const Limits& limits) {
    if (neighbours.empty()) return {};
    Vec2 sum;
    for (const Mover& other : neighbours) sum += other.velocity;
    return baseline::match_velocity(self, sum / static_cast<float>(neighbours.size()), limits);
}

Vec2 separate(const Torus& torus, const Mover& self, Angle heading,
              std::span<const Mover> neighbours, const Flocking& flocking, const Limits& limits) {
    constexpr float closest = 0.3f;
    const Vec2 ahead = direction(heading);

    const float least_cosine =
        flocking.half_angle < full_turn / 2 ? std::cos(flocking.half_angle.radians) : -2;
    Vec2 sum;
    for (const Mover& other : neighbours) {
        const Vec2 offset = torus.displacement(self.at, other.at);
        const float distance = length(offset);
        const float gap = std::max(0.0f, distance - self.radius - other.radius);
        if (gap >= flocking.space || dot(offset, ahead) < least_cosine * distance) continue;
        const float share = gap / flocking.space;
        const float nearness = closest / std::max(share, closest);
        sum -= unit(offset, ahead) *
               (flocking.falloff == Falloff::Linear ? 1 - share : nearness * nearness);
    }
    return limited(sum, 1) * limits.acceleration;
}

}  // namespace

NeighbourGrid::NeighbourGrid(const Torus& torus, float cell_size)
    : torus_(torus),
      columns_(cells_across(torus.size().x, cell_size)),
      rows_(cells_across(torus.size().y, cell_size)),
      cell_start_(std::size_t{columns_} * rows_ + 1) {}

void NeighbourGrid::sort_into_cells() {
    const auto cell_of = [&](Point at) {
        return cell_along(at.y, rows_) * columns_ + cell_along(at.x, columns_);
    };

    for (Indices* by_slot : {&xs_, &ys_, &indices_}) by_slot->resize(points_.size() + block);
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

class NeighbourGrid::Sieve {
public:
    Sieve(const NeighbourGrid& grid, Point centre, float radius)
        : grid_(grid), centre_(centre), radius_(radius), step_(grid.torus_.size() * 0x1p-32f) {}

    void sift(std::uint32_t first, std::uint32_t end, Found& found) const {
        std::uint32_t* const start = found.room_for(end - first + block);
        std::uint32_t* next = start;
        const float inner = radius_ * radius_ * (1 - doubt);
        const float outer = radius_ * radius_ * (1 + doubt);
        std::uint32_t slot = first;
        do {
            const Floats x = offsets(&grid_.xs_[slot], centre_.x) * step_.x;
            const Floats y = offsets(&grid_.ys_[slot], centre_.y) * step_.y;
            const Floats squared = x * x + y * y;
            const Ints is_in_run = Ints{0, 1, 2, 3} < static_cast<std::int32_t>(end - slot);
            Ints is_in = (squared <= outer) & is_in_run;
            const Ints on_rim = is_in & (squared >= inner);
            if ((on_rim[0] | on_rim[1] | on_rim[2] | on_rim[3]) != 0) is_in &= exactly_in(slot);
#pragma GCC unroll 4
            for (std::uint32_t lane = 0; lane < block; ++lane) {
                *next = grid_.indices_[slot + lane];
                next -= is_in[lane];
            }
            slot += block;
        } while (slot < end);
        found.wrote(static_cast<std::size_t>(next - start));
    }

private:
    using Floats = float __attribute__((vector_size(16)));
    using Ints = std::int32_t __attribute__((vector_size(16)));
    using Fractions = std::uint32_t __attribute__((vector_size(16)));

    static constexpr float doubt = 2e-6f;

    static Floats offsets(const std::uint32_t* first, std::uint32_t from) {
        Fractions fractions;
        std::memcpy(&fractions, first, sizeof fractions);
        return __builtin_convertvector(std::bit_cast<Ints>(fractions - from), Floats);
    }

    [[gnu::cold]] Ints exactly_in(std::uint32_t slot) const {
        Ints is_in{};
        for (std::uint32_t lane = 0; lane < block; ++lane) {
            const Point at{grid_.xs_[slot + lane], grid_.ys_[slot + lane]};
            is_in[lane] =
                length_squared(grid_.torus_.displacement(centre_, at)) <= radius_ * radius_ ? -1
                                                                                            : 0;
        }
        return is_in;
    }

    const NeighbourGrid& grid_;
    Point centre_;
    float radius_;
    Vec2 step_;
};

[[gnu::flatten]] void NeighbourGrid::gather(Point centre, float radius, Found& found) const {
    if (points_.empty()) return;
    const CellRun across = cells_touched(centre.x, radius, torus_.size().x, columns_);
    const CellRun down = cells_touched(centre.y, radius, torus_.size().y, rows_);
    const std::uint32_t end = across.first + across.count;
    const Sieve sieve(*this, centre, radius);
    for (std::uint32_t row = down.first; row < down.first + down.count; ++row) {
        const std::uint32_t* starts =
            &cell_start_[std::size_t{row < rows_ ? row : row - rows_} * columns_];
        sieve.sift(starts[across.first], starts[std::min(end, columns_)], found);
        if (end > columns_) sieve.sift(starts[0], starts[end - columns_], found);
    }
}

void NeighbourGrid::within(Point centre, float radius, Indices& found) const {
    found.clear();
    for_each_within(centre, radius, [&](std::uint32_t index) { found.push_back(index); });
    sort_distinct(found);
}

Vec2 flock(const Torus& torus, const Mover& self, Angle heading, std::span<const Mover> neighbours,
           const Flocking& flocking, const Limits& limits) {
    return blend_weighted(
        {{cohere(torus, self, neighbours, limits), flocking.cohesion},
         {baseline::align(self, neighbours, limits), flocking.alignment},
         {separate(torus, self, heading, neighbours, flocking, limits), flocking.separation}},
        limits.acceleration);
}

}  // namespace toroids::bench::baseline
