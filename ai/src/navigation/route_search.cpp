#include "toroids/ai/navigation/route_search.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "route_graphs.hpp"
#include "smoothing.hpp"
#include "tightening.hpp"

namespace toroids::ai {
namespace {

constexpr std::size_t max_tiles_for_near_goal = 512;

// Builds a route from its stops in order, and smooths each stretch between two links by itself.
class RouteBuilder {
public:
    RouteBuilder(const Terrain& terrain, const TileMap& tiles, Clearance clearance, bool tightens)
        : terrain_(terrain), tiles_(tiles), clearance_(clearance), tightens_(tightens) {}

    void add(Point at) {
        add_pending_tiles();
        stops_.push_back(
            {at, terrain_.clearance(at, std::max(clearance_.required, clearance_.preferred))});
    }

    void add(const PathTile& tile) {
        if (tile.link) {
            add(tile.link->from);
            end_stretch();
            route_.links.push_back({tile.link->id, static_cast<std::uint32_t>(route_.legs())});
            add(tile.link->to);
        }
        pending_.push_back(tile.cell);
    }

    Route finish() {
        end_stretch();
        return std::move(route_);
    }

private:
    void add_pending_tiles() {
        if (tightens_ && !pending_.empty()) {
            add_sparse_stops(terrain_, tiles_, pending_, clearance_, stops_);
        } else {
            for (const Cell tile : pending_)
                stops_.push_back({tiles_.grid().centre(tile), tiles_[tile].clearance});
        }
        pending_.clear();
    }

    void end_stretch() {
        add_pending_tiles();
        for (const Point corner :
             (tightens_ ? tighten : pull_string)(terrain_, tiles_, stops_, clearance_))
            route_.points.push_back(corner);
        stops_.clear();
    }

    const Terrain& terrain_;
    const TileMap& tiles_;
    Clearance clearance_;
    bool tightens_;
    std::vector<Cell> pending_;  // Tiles that come after `stops_`.
    std::vector<PathStop> stops_;
    Route route_;
};

}  // namespace

RouteSearch::RouteSearch(const NavMap& map, const RouteQuery& query) : map_({map.terrain.space}) {
    restart(map, query);
}

template <class Use>
void RouteSearch::with_graph(Use use) const {
    if (!map_.tiles || !start_) return;
    const TileMap& tiles = *map_.tiles;
    if (is_hierarchical_) {
        use(tiles, LinkedBasinGraph(tiles, map_.hierarchy(), map_.links(), *start_, goal_));
    } else {
        use(tiles, LinkedTileGraph(tiles, map_.links()));
    }
}

void RouteSearch::restart(const NavMap& map, const RouteQuery& query) {
    map_ = map;
    query_ = query;
    start_.reset();
    tile_limit_ = unlimited_nodes;
    is_hierarchical_ = false;
    if (!map_.tiles) return;
    const TileMap& tiles = *map_.tiles;
    const float radius = query_.clearance.required;
    const auto first = tiles.entry_tile(map_.terrain, query_.from, radius);
    if (!first) return;
    const auto last = tiles.entry_tile(map_.terrain, query_.to, radius, true);
    start_ = tiles.cell(*first);
    goal_ = tiles.cell(last.value_or(tiles.tile_at(query_.to)));
    sees_goal_ = last.has_value();
    heuristic_ = RouteHeuristic(tiles, map_.links().edges(), goal_, radius);
    tree_.restart(*first);
    if (query_.strategy != SearchStrategy::Hierarchical || !Hierarchy::suits(tiles.grid())) return;
    // The hierarchy is too coarse for a short route, and a goal that is near usually has one.
    const bool is_near =
        tiles.octile_distance(*start_, goal_) <= Hierarchy::cluster_side * tiles.tile_size().x;
    tile_limit_ = is_near ? max_tiles_for_near_goal : 0;
}

bool RouteSearch::advance(std::size_t budget) {
    if (!start_) return true;
    if (is_hierarchical_) return resume(budget);
    const std::size_t before = expanded();
    if (resume(std::min(budget, tile_limit_ - before))) return true;
    if (expanded() < tile_limit_) return false;

    const auto basin = map_.hierarchy().basin_of(*start_);
    if (basin) {
        tree_.restart(*basin);
        is_hierarchical_ = true;
    } else {
        tile_limit_ = unlimited_nodes;
    }
    return resume(budget - (expanded() - before));
}

bool RouteSearch::resume(std::size_t budget) {
    with_graph([&](const TileMap& tiles, const auto& graph) {
        const Search search{.to = graph.node_at(goal_, query_.clearance.required),
                            .strategy = query_.strategy,
                            .clearance = query_.clearance,
                            .budget = budget};
        tree_.resume(graph, search,
                     [&](NodeId node) { return heuristic_(tiles, graph.place_of(node)); });
    });
    return tree_.status() != SearchStatus::BudgetExhausted;
}

std::size_t RouteSearch::expanded() const {
    return start_ ? (is_hierarchical_ ? tile_limit_ : 0) + tree_.expanded() : 0;
}

RoutePlan RouteSearch::plan() const {
    const Terrain& terrain = map_.terrain;
    const float radius = query_.clearance.required;
    RoutePlan plan{.route = {{query_.from, query_.from}},
                   .expanded = static_cast<std::uint32_t>(expanded()),
                   .revision = map_.revision()};
    if (!map_.tiles) {
        plan.route.points.back() = terrain.space.clamped(query_.to, radius);
        plan.status =
            plan.route.points.back() == query_.to ? RouteStatus::Found : RouteStatus::EndsNearGoal;
    }
    with_graph([&](const TileMap& tiles, const auto& graph) {
        RouteBuilder builder(terrain, tiles, query_.clearance, is_hierarchical_);
        builder.add(query_.from);
        for (const PathTile& tile :
             graph.tiles_along(tree_.path_to(tree_.closest()), query_.clearance))
            builder.add(tile);
        if (tree_.status() == SearchStatus::BudgetExhausted) plan.status = RouteStatus::InProgress;
        if (tree_.status() == SearchStatus::Found) {
            const bool fits = sees_goal_ && terrain.clearance(query_.to, radius) >= radius;
            if (fits) builder.add(query_.to);
            plan.status = fits ? RouteStatus::Found : RouteStatus::EndsNearGoal;
        }
        plan.route = builder.finish();
    });
    return plan;
}

void RouteSearch::draw(DebugSink debug) const {
    if (!debug.wants(Layer::Navigation)) return;
    with_graph([&](const TileMap& tiles, const auto& graph) {
        for (const NodeId node : tree_.reached_nodes()) {
            debug.tile(Layer::Navigation, Tone::Faint, tiles.grid().centre(graph.place_of(node)),
                       tiles.tile_size());
        }
    });
}

RoutePlan plan_route(const NavMap& map, Point from, Point to, Clearance clearance,
                     SearchStrategy strategy) {
    RouteSearch search(map, {from, to, clearance, strategy});
    search.advance();
    return search.plan();
}

}  // namespace toroids::ai
