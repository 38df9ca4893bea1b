#include "toroids/ai/navigation/route_search.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "route_builder.hpp"
#include "route_graphs.hpp"

namespace toroids::ai {
namespace {

constexpr std::size_t max_tiles_for_near_goal = 512;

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
    builder_ = {};
    tile_limit_ = unlimited_nodes;
    is_hierarchical_ = false;
    if (!map_.tiles) return;
    const TileMap& tiles = *map_.tiles;
    const float body = query_.clearance.required;
    const float radius = std::max(body, tiles.min_clearance());
    query_.clearance.required = radius;
    const auto first = tiles.entry_tile(map_.terrain, query_.from, radius);
    if (!first) return;
    auto last = tiles.entry_tile(map_.terrain, query_.to, radius, true);
    fits_goal_ = last && map_.terrain.clearance(query_.to, body) >= body;
    // From inside a capsule there is a line of sight outwards. A blocked cell's outline allows
    // none.
    if (!last && map_.is_grid() && tiles.clearance(tiles.tile_at(query_.to)) < 0)
        last = tiles.nearest_tile(query_.to, radius);
    start_ = tiles.cell(*first);
    goal_ = tiles.cell(last.value_or(tiles.tile_at(query_.to)));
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
    const std::size_t before = expanded();
    if (!builder_ && !search_graphs(budget)) return false;
    build(builder_, budget - (expanded() - before));
    return builder_->is_done();
}

bool RouteSearch::search_graphs(std::size_t budget) {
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

void RouteSearch::build(CopyOnWrite<RouteBuilder>& builder, std::size_t budget) const {
    if (!builder && start_) {
        const bool reaches_goal = fits_goal_ && tree_.status() == SearchStatus::Found;
        builder = CopyOnWrite(RouteBuilder(
            map_.terrain, {.from = query_.from,
                           .first_tile = *start_,
                           .last_node = tree_.closest(),
                           .to = reaches_goal ? std::optional(query_.to) : std::nullopt,
                           .clearance = query_.clearance,
                           .tightens = is_hierarchical_}));
    }
    with_graph([&](const TileMap& tiles, const auto& graph) {
        builder.edit().advance(map_.terrain, tiles, graph, tree_, budget);
    });
}

RoutePlan RouteSearch::plan() const {
    RoutePlan plan{.route = {{query_.from, query_.from}},
                   .expanded = static_cast<std::uint32_t>(expanded()),
                   .revision = map_.revision()};
    if (!map_.tiles) {
        plan.route.points.back() = map_.terrain.space.clamped(query_.to, query_.clearance.required);
        plan.status =
            plan.route.points.back() == query_.to ? RouteStatus::Found : RouteStatus::EndsNearGoal;
    }
    if (!start_) return plan;

    CopyOnWrite<RouteBuilder> builder = builder_;
    if (!builder || !builder->is_done()) {
        build(builder, unlimited_nodes);
        plan.status = RouteStatus::InProgress;
    } else if (tree_.status() == SearchStatus::Found) {
        plan.status = fits_goal_ ? RouteStatus::Found : RouteStatus::EndsNearGoal;
    }
    plan.route = builder->route();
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
