#include "content/art.hpp"

#include <algorithm>

#include "content/table.hpp"

namespace toroids {
namespace {

Pose read_pose(Table& table) {
    static const std::array<std::string, 9> effects{
        "none", "search", "afterburner", "smoke", "tractor", "vent", "echo", "scent", "signal"};
    Pose pose;
    table.read("sweep", pose.sweep, {-180, 180});
    table.read("eye", pose.eye);
    if (const Node* effect = table.find("effect"))
        pose.effect = static_cast<PoseEffect>(effect->choice("effect", effects));
    return pose;
}

Scenery read_scenery(Table& table) {
    static const std::array<std::string, 4> landmarks{"none", "planet", "wheel", "galaxy"};
    Scenery scenery{.grid = table.get("grid").colour(), .colour = table.get("colour").colour()};
    const auto haze = table.get("haze").list(scenery.haze.size());
    scenery.haze.fill(rgb(0));
    std::ranges::transform(haze, scenery.haze.begin(), &Node::colour);
    table.read("landmark", scenery.landmark, landmarks);
    return scenery;
}

Icon read_icon(Table& table) {
    Icon icon{.colour = table.get("colour").colour()};
    for (const Node& line : table.get("lines").list(32)) icon.lines.push_back(line.polyline());
    return icon;
}

}  // namespace

Art read_art(const Node& root) {
    constexpr std::size_t most_backdrops = 200;
    Art art;
    Table::open_file(root, [&](Table& file) {
        Table::open(file.get("pose"), [&](Table& poses) {
            for (const Node& entry : poses.node().entries()) {
                poses.section(entry.key,
                              [&](Table& pose) { art.poses.put(entry.key, read_pose(pose)); });
            }
        });
        Table::open(file.get("backdrop"), [&](Table& all) {
            for (const Node& entry : all.node().entries()) {
                all.section(entry.key,
                            [&](Table& one) { art.backdrops.put(entry.key, read_scenery(one)); });
            }
            if (art.backdrops.all().empty() || art.backdrops.all().size() > most_backdrops)
                all.node().fail("there are no backdrops, or too many; give from 1 to 200");
        });
        Table::open(file.get("pickup"), [&](Table& pickups) {
            for (std::size_t i = 0; i < item_names.size(); ++i) {
                Table::open(pickups.get(item_names.at(i)),
                            [&](Table& icon) { art.pickups.at(i) = read_icon(icon); });
            }
        });
    });
    return art;
}

}  // namespace toroids
