// A terrain's walls: a contiguous list, with an optional spatial index (a uniform grid of buckets).
// With the index, a query costs time in proportion to the walls near it. Copies share the list, and
// every bucket that has not changed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "toroids/ai/core/copy_on_write.hpp"
#include "toroids/ai/navigation/cell_grid.hpp"
#include "toroids/ai/space/walls.hpp"

namespace toroids::ai {

/// Whether two walls are exactly equal. A wall that runs the other way is a different wall.
inline bool is_same_wall(const Wall& a, const Wall& b) {
    return a.line.start == b.line.start && a.line.span == b.line.span && a.radius == b.radius;
}

/// Converts to `std::span<const Wall>`, which is what sight and steering take.
class WallList {
public:
    using value_type = Wall;

    WallList() = default;
    WallList(std::vector<Wall> walls);
    WallList(std::initializer_list<Wall> walls) : WallList(std::vector<Wall>(walls)) {}

    const Wall* data() const { return walls_ ? walls_->data() : nullptr; }
    std::size_t size() const { return walls_ ? walls_->size() : 0; }
    bool empty() const { return size() == 0; }
    const Wall* begin() const { return data(); }
    const Wall* end() const { return data() + size(); }
    const Wall& operator[](std::size_t i) const { return (*walls_)[i]; }

    /// To change the walls of a NavMap, use its add_wall() and remove_wall().
    void push_back(Wall wall);
    /// Removes the first wall that equals `wall`, and keeps the others in order. Returns whether
    /// there was one.
    bool remove(Wall wall);

    /// Builds the index, with buckets of about `bucket_size` a side. Later changes keep it current.
    void build_index(const Space& space, float bucket_size);
    /// The same walls with every point rebased (Space::rebased) to `origin`.
    WallList rebased(Point origin) const;

    /// Returns the walls within `margin` of `path`, and perhaps others, in the list's order.
    std::vector<Wall> walls_near(Segment path, float margin) const;

    /// Calls `visit(std::span<const Wall>)` with groups that together hold every wall within
    /// `margin` of `path`. A wall may be in several groups. It does not allocate.
    template <class Visit>
    void for_each_group_near(Segment path, float margin, Visit visit) const {
        constexpr std::size_t max_walls_to_scan = 32;
        if (!index_ || size() <= max_walls_to_scan) return visit(std::span(begin(), end()));
        index_->grid.for_each_cell_near(path, margin, [&](Cell cell) {
            if (const auto& bucket = index_->buckets[index_->grid.index(cell)])
                visit(std::span<const Wall>(bucket->walls));
        });
    }

private:
    struct Bucket {
        std::vector<Wall> walls;
        std::vector<std::uint64_t> serials;  // One for each wall. They rise in the list's order.
    };
    struct Index {
        CellGrid grid;
        std::vector<CopyOnWrite<Bucket>> buckets;
        std::uint64_t next_serial = 0;
    };

    void add_to_index(const Wall& wall);

    CopyOnWrite<std::vector<Wall>> walls_;
    CopyOnWrite<Index> index_;
};

}  // namespace toroids::ai
