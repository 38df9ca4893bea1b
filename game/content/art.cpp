#include "content/art.hpp"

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

Icon read_icon(Table& table) {
    Icon icon{.colour = table.get("colour").colour()};
    for (const Node& line : table.get("lines").list(32)) icon.lines.push_back(line.polyline());
    return icon;
}

}  // namespace

Art read_art(const Node& root) {
    Art art;
    Table::open_file(root, [&](Table& file) {
        Table::open(file.get("pose"), [&](Table& poses) {
            for (const Node& entry : poses.node().entries()) {
                poses.section(entry.key,
                              [&](Table& pose) { art.poses.put(entry.key, read_pose(pose)); });
            }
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
