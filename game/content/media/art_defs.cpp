#include "content/media/art_defs.hpp"

#include <algorithm>

#include "content/toml/table_reader.hpp"

namespace toroids {
namespace {

ShipStateAppearance read_pose(TableReader& table) {
    static const std::array<std::string, 10> effects{"none",    "search", "afterburner", "smoke",
                                                     "tractor", "vent",   "echo",        "scent",
                                                     "signal",  "cover"};
    ShipStateAppearance pose;
    table.read("sweep", pose.sweep, {-180, 180});
    table.read("eye", pose.eye);
    if (const TomlNode* effect = table.find("effect"))
        pose.effect = static_cast<StateTelegraphEffect>(effect->choice("effect", effects));
    return pose;
}

BackdropDef read_backdrop(TableReader& table) {
    static const std::array<std::string, 4> landmarks{"none", "planet", "wheel", "galaxy"};
    BackdropDef backdrop{.grid = table.get("grid").colour(),
                         .colour = table.get("colour").colour()};
    const auto haze = table.get("haze").list(backdrop.haze.size());
    backdrop.haze.fill(rgb(0));
    std::ranges::transform(haze, backdrop.haze.begin(), &TomlNode::colour);
    table.read("landmark", backdrop.landmark, landmarks);
    return backdrop;
}

Icon read_icon(TableReader& table) {
    Icon icon{.colour = table.get("colour").colour()};
    for (const TomlNode& line : table.get("lines").list(32)) icon.lines.push_back(line.polyline());
    return icon;
}

}  // namespace

ArtDefs read_art(const TomlNode& root) {
    constexpr std::size_t max_backdrops = 200;
    ArtDefs art;
    TableReader::open_file(root, [&](TableReader& file) {
        TableReader::open(file.get("pose"), [&](TableReader& poses) {
            for (const TomlNode& entry : poses.node().entries()) {
                poses.section(entry.key, [&](TableReader& pose) {
                    art.poses.put(entry.key, read_pose(pose));
                });
            }
        });
        TableReader::open(file.get("backdrop"), [&](TableReader& backdrops) {
            for (const TomlNode& entry : backdrops.node().entries()) {
                backdrops.section(entry.key, [&](TableReader& table) {
                    art.backdrops.put(entry.key, read_backdrop(table));
                });
            }
            if (art.backdrops.all().empty() || art.backdrops.all().size() > max_backdrops)
                backdrops.node().fail("there are no backdrops, or too many; give from 1 to 200");
        });
        TableReader::open(file.get("pickup"), [&](TableReader& pickups) {
            for (std::size_t i = 0; i < pickup_names.size(); ++i) {
                TableReader::open(pickups.get(pickup_names.at(i)),
                                  [&](TableReader& icon) { art.pickups.at(i) = read_icon(icon); });
            }
        });
    });
    return art;
}

}  // namespace toroids
