#include "toroids/ai/navigation/hierarchy.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "toroids/ai/core/small_vector.hpp"

namespace toroids::ai {
namespace {

// Clearances that differ by less than this differ only by rounding.
float clearance_tolerance(const TileMap& tiles) { return 1e-4f * length(tiles.tile_size()); }

constexpr std::size_t opposite_step(std::size_t step) { return step ^ 2U; }

// Chooses one step from a basin to each of its neighbours: the widest, and of those the most
// direct.
class BasinExits {
public:
    // `detour()` returns the distance from peak to peak by way of the step.
    template <class Detour>
    void offer(const BasinEdge& step, float tolerance, Detour detour) {
        const float clearance = step.edge.clearance;
        for (Exit& exit : exits_) {
            if (exit.step.edge.to != step.edge.to) continue;
            exit.widest = std::max(exit.widest, clearance);
            if (clearance < exit.widest - tolerance) return;
            if (exit.step.edge.clearance < exit.widest - tolerance || detour() < exit.detour)
                exit = {step, detour(), exit.widest};
            return;
        }
        exits_.push_back({step, detour(), clearance});
    }

    void append_to(std::vector<BasinEdge>& edges) const {
        for (const Exit& exit : exits_) {
            edges.push_back(exit.step);
            edges.back().edge.clearance = exit.widest;
        }
    }

private:
    struct Exit {
        BasinEdge step;
        float detour = 0;
        float widest = 0;  // The greatest clearance of any step between the two basins.
    };

    SmallVector<Exit, 8> exits_;
};

}  // namespace

// Divides one cluster into basins. The highest tile that is left becomes a peak, and floods
// downhill as far as it can.
class Hierarchy::Watershed {
public:
    Watershed(const TileMap& tiles, Cell corner)
        : corner_(corner), tolerance_(clearance_tolerance(tiles)) {
        basins_.numbers.fill(no_basin);
        for (std::uint32_t i = 0; i < cluster_tiles; ++i) {
            const Cell cell = tile_in(corner, i);
            if (cell.column >= tiles.grid().columns || cell.row >= tiles.grid().rows ||
                tiles[cell].clearance <= 0)
                continue;
            tiles_[i] = &tiles[cell];
            left_.push_back(i);
        }
    }

    ClusterBasins run() {
        while (!left_.empty()) {
            flood_from(*std::ranges::max_element(left_, {}, [&](auto i) { return height(i); }));
            left_.erase_if([&](std::uint32_t i) { return basins_.numbers[i] != no_basin; });
        }
        return basins_;
    }

private:
    // On level ground the peak is in the middle of the cluster, where it best stands for the rest.
    float height(std::uint32_t i) const {
        constexpr float middle = (cluster_side - 1) / 2.0f;
        const Cell place = tile_in({}, i);
        const float off_centre = std::abs(static_cast<float>(place.column) - middle) +
                                 std::abs(static_cast<float>(place.row) - middle);
        return tiles_[i]->clearance - tolerance_ * off_centre / cluster_side;
    }

    void flood_from(std::uint32_t peak) {
        const auto number = static_cast<std::uint16_t>(basins_.peaks.size());
        basins_.peaks.push_back(tile_in(corner_, peak));
        // Each entry is a tile, and the least clearance on its way to the peak.
        SmallVector<std::pair<std::uint32_t, float>, cluster_tiles> queue;
        const auto claim = [&](std::uint32_t tile, std::uint32_t uphill, float width) {
            basins_.numbers[tile] = number;
            basins_.uphill[tile] = static_cast<std::uint8_t>(uphill);
            queue.emplace_back(tile, width);
        };
        claim(peak, peak, tiles_[peak]->clearance);
        for (std::size_t head = 0; head < queue.size();) {
            const auto [from, width] = queue[head++];
            const Tile& high = *tiles_[from];
            for (std::size_t step = 0; step < tile_steps.size(); ++step) {
                // A step off the top or the left overflows, and so is out of range too.
                const auto column =
                    from % cluster_side + static_cast<std::uint32_t>(tile_steps[step].right);
                const auto row =
                    from / cluster_side + static_cast<std::uint32_t>(tile_steps[step].down);
                if (column >= cluster_side || row >= cluster_side) continue;
                const std::uint32_t to = row * cluster_side + column;
                if (basins_.numbers[to] != no_basin || !tiles_[to]) continue;
                const Tile& low = *tiles_[to];
                const float way = std::min(
                    {width, high.step_clearances[step], low.step_clearances[opposite_step(step)]});
                if (way > 0 && way >= low.clearance - tolerance_ && low.cost == high.cost)
                    claim(to, from, way);
            }
        }
    }

    Cell corner_;
    float tolerance_;
    std::array<const Tile*, cluster_tiles> tiles_{};  // Null for a tile that no basin can hold.
    SmallVector<std::uint32_t, cluster_tiles> left_;
    ClusterBasins basins_;
};

Hierarchy::Hierarchy(const TileMap& tiles)
    : clusters_{tiles.grid().space, (tiles.grid().columns - 1) / cluster_side + 1,
                (tiles.grid().rows - 1) / cluster_side + 1} {
    for (std::uint32_t i = 0; i < clusters_.size(); ++i)
        basins_.edit().emplace_back(Watershed(tiles, corner_of_cluster(i)).run());
    for (std::uint32_t i = 0; i < clusters_.size(); ++i)
        edges_.edit().emplace_back(find_edges(tiles, i));
}

void Hierarchy::update(const TileMap& tiles, std::span<const Cell> changed_chunks) {
    const auto make_unique = [](std::vector<std::uint32_t>& clusters) {
        std::ranges::sort(clusters);
        // Clang 14 cannot compile the subrange that std::ranges::unique returns.
        // NOLINTNEXTLINE(modernize-use-ranges)
        clusters.erase(std::unique(clusters.begin(), clusters.end()), clusters.end());
    };
    std::vector<std::uint32_t> changed;
    for (const auto [column, row] : changed_chunks)
        changed.push_back(
            cluster_of(Cell{column * TileMap::chunk_side, row * TileMap::chunk_side}));
    make_unique(changed);

    // A neighbour's edges lead into the new basins, so they must be found again too.
    std::vector<std::uint32_t> touched = changed;
    for (const std::uint32_t cluster : changed) {
        basins_.edit()[cluster] = CopyOnWrite(Watershed(tiles, corner_of_cluster(cluster)).run());
        for (const auto [right, down] : tile_steps) {
            if (const auto next = clusters_.moved(clusters_.cell(cluster), right, down))
                touched.push_back(clusters_.index(*next));
        }
    }
    make_unique(touched);
    for (const std::uint32_t cluster : touched)
        edges_.edit()[cluster] = CopyOnWrite(find_edges(tiles, cluster));
}

std::vector<Cell> Hierarchy::tiles_of(NodeId basin) const {
    const ClusterBasins& cluster = *(*basins_)[cluster_of(basin)];
    std::vector<Cell> tiles;
    for (std::uint32_t i = 0; i < cluster_tiles; ++i) {
        if (cluster.numbers[i] == number_of(basin))
            tiles.push_back(tile_in(corner_of(peak(basin)), i));
    }
    return tiles;
}

Hierarchy::ClusterEdges Hierarchy::find_edges(const TileMap& tiles, std::uint32_t cluster) const {
    const ClusterBasins& own = *(*basins_)[cluster];
    const Cell corner = corner_of_cluster(cluster);
    const float tolerance = clearance_tolerance(tiles);
    std::vector<BasinExits> exits(own.peaks.size());
    for (std::uint32_t i = 0; i < cluster_tiles; ++i) {
        const std::uint16_t number = own.numbers[i];
        if (number == no_basin) continue;
        const Cell from = tile_in(corner, i);
        const Tile& tile = tiles[from];
        for (std::size_t step = 0; step < tile_steps.size(); ++step) {
            if (tile.step_clearances[step] <= 0) continue;
            const Cell to = tiles.neighbour(from, step);
            if (corner_of(to) == corner && own.numbers[slot(to)] == number) continue;
            const auto basin = basin_of(to);
            if (!basin) continue;
            const Edge edge{*basin, tiles.step_cost(from, step), tile.step_clearances[step]};
            exits[number].offer({from, to, edge}, tolerance, [&] {
                return tiles.octile_distance(own.peaks[number], from) + tiles.step_length(step) +
                       tiles.octile_distance(to, peak(edge.to));
            });
        }
    }

    ClusterEdges found{.first = {0}};
    for (const BasinExits& leaving : exits) {
        leaving.append_to(found.edges);
        found.first.push_back(static_cast<std::uint16_t>(found.edges.size()));
    }
    return found;
}

}  // namespace toroids::ai
