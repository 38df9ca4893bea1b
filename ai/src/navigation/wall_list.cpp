#include "toroids/ai/navigation/wall_list.hpp"

#include <algorithm>
#include <utility>

namespace toroids::ai {

WallList::WallList(std::vector<Wall> walls) : walls_(std::move(walls)) {}

void WallList::push_back(Wall wall) {
    walls_.edit().push_back(wall);
    if (index_) add_to_index(wall);
}

bool WallList::remove(Wall wall) {
    const auto is_same = [&](const Wall& other) { return is_same_wall(wall, other); };
    const std::ptrdiff_t position = std::ranges::find_if(*this, is_same) - begin();
    if (position == std::ssize(*this)) return false;
    std::vector<Wall>& walls = walls_.edit();
    walls.erase(walls.begin() + position);
    if (!index_) return true;

    Index& index = index_.edit();
    index.grid.for_each_cell_near(wall.line, wall.radius, [&](Cell cell) {
        Bucket& bucket = index.buckets[index.grid.index(cell)].edit();
        const auto found = std::ranges::find_if(bucket.walls, is_same);
        bucket.serials.erase(bucket.serials.begin() + (found - bucket.walls.begin()));
        bucket.walls.erase(found);
    });
    return true;
}

void WallList::build_index(const Space& space, float bucket_size) {
    const auto buckets_along = [&](float side) {
        return static_cast<std::uint32_t>(std::max(1.0f, std::min(1024.0f, side / bucket_size)));
    };
    const CellGrid grid{space, buckets_along(space.size().x), buckets_along(space.size().y)};
    index_ = CopyOnWrite(Index{grid, std::vector<CopyOnWrite<Bucket>>(grid.size())});
    for (const Wall& wall : *this) add_to_index(wall);
}

WallList WallList::rebased(Point origin) const {
    WallList moved;
    if (index_)
        moved.index_ = CopyOnWrite(
            Index{index_->grid, std::vector<CopyOnWrite<Bucket>>(index_->buckets.size())});
    for (Wall wall : *this) {
        wall.line.start = Space::rebased(wall.line.start, origin);
        moved.push_back(wall);
    }
    return moved;
}

std::vector<Wall> WallList::walls_near(Segment path, float margin) const {
    if (!index_) return {begin(), end()};
    using Entry = std::pair<std::uint64_t, const Wall*>;
    std::vector<Entry> found;
    index_->grid.for_each_cell_near(path, margin, [&](Cell cell) {
        const auto& bucket = index_->buckets[index_->grid.index(cell)];
        for (std::size_t i = 0; bucket && i < bucket->walls.size(); ++i)
            found.emplace_back(bucket->serials[i], &bucket->walls[i]);
    });
    std::ranges::sort(found, {}, &Entry::first);
    std::vector<Wall> walls;
    walls.reserve(found.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (i == 0 || found[i].first != found[i - 1].first) walls.push_back(*found[i].second);
    }
    return walls;
}

void WallList::add_to_index(const Wall& wall) {
    Index& index = index_.edit();
    index.grid.for_each_cell_near(wall.line, wall.radius, [&](Cell cell) {
        Bucket& bucket = index.buckets[index.grid.index(cell)].edit();
        bucket.walls.push_back(wall);
        bucket.serials.push_back(index.next_serial);
    });
    ++index.next_serial;
}

}  // namespace toroids::ai
