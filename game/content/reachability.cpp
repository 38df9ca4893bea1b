#include "content/level_reader.hpp"

namespace toroids {
namespace {

bool is_in_solid_hulk(const Chart& chart, Point at) {
    return std::ranges::any_of(
        chart.hulks, [&](const Hulk& hulk) { return hulk.solid && hulk.holds(chart.torus(), at); });
}

}  // namespace

void check_reachability(Content& content, std::span<const Landmark> landmarks) {
    Level& level = content.level;
    Chart& chart = level.chart;
    if (!chart.map.tiles) return;
    const ai::TileMap& tiles = *chart.map.tiles;
    for (const Landmark& mark : landmarks) {
        if (ai::gap_at(chart.torus(), mark.at, chart.walls()) < 0 ||
            is_in_solid_hulk(chart, mark.at))
            mark.node->fail("this place is inside a wall, or a hulk with no gate; move it");
    }
    for (std::size_t i = 0; i < tiles.graph().size(); ++i)
        chart.in_play.push_back(!is_in_solid_hulk(chart, tiles.centre(static_cast<ai::NodeId>(i))));
    if (!level.player) return;

    const float radius = content.assets.ships[content.assets.player_ship].hull.shape.radius;
    const auto way_in = [&](Point at) { return tiles.way_in(chart.terrain(), at, radius); };
    const auto start = way_in(landmarks.front().at);
    if (!start) landmarks.front().node->fail("the player's ship does not fit here; move it");
    const ai::SearchTree tree = ai::search(
        tiles.graph(), {.from = *start, .strategy = ai::Strategy::BreadthFirst, .room = {radius}});
    for (std::size_t i = 0; i < chart.in_play.size(); ++i)
        chart.in_play[i] = tree.reached(static_cast<ai::NodeId>(i));

    for (const Landmark& mark : landmarks) {
        const auto tile = way_in(mark.at);
        if (mark.must_be_reached && !(tile && tree.reached(*tile))) {
            mark.node->fail(
                "the player cannot get here, so the level cannot be finished; move this, add or "
                "widen a [[gate]], or turn a [[current]] round");
        }
    }
}

}  // namespace toroids
