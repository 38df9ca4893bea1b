#include "editor/level_findings.hpp"

#include <sstream>

#include "content/levels/level_def.hpp"

namespace toroids::editor {
namespace {

// Returns the path of the innermost value that begins, or whose key begins, at `where`.
std::optional<TomlPath> path_at(const TomlNode& node, const TomlPath& path,
                                const SourceLocation& where) {
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        const TomlNode& child = node.children[i];
        TomlPath inner = is_table(node) ? path / child.key : path / i;
        const auto is_there = [&](const SourceLocation& location) {
            return location.line == where.line && location.column == where.column;
        };
        if (auto found = path_at(child, inner, where)) return found;
        if (is_there(child.location) || (is_table(node) && is_there(child.key_location)))
            return inner;
    }
    return std::nullopt;
}

void locate(Finding& finding, const LevelDocument& level, const TomlPath& path) {
    for (const MapItem& item : level.items()) {
        if (!path.starts_with(item.path)) continue;
        finding.item = item.path;
        if (!item.body.empty())
            finding.at = item.shape() == ItemShape::Line
                             ? (item.outline.front() + item.outline.back()) / 2
                             : item.at();
        for (const auto* places : {&item.body, &item.route, &item.markers}) {
            const auto place = std::ranges::find(*places, path, &ItemPlace::path);
            if (place != places->end()) finding.at = place->at;
        }
    }
}

// The level is read with no file name, so `message` is ":LINE:COLUMN: what is wrong".
Finding to_finding(const std::string& message, bool is_error, const LevelDocument& level) {
    std::istringstream stream(message);
    SourceLocation where;
    char colon = 0;
    std::string warning;
    Finding finding{message, is_error};
    if (!(stream >> colon >> where.line >> colon >> where.column >> colon)) return finding;
    if (!is_error) stream >> warning;
    std::getline(stream >> std::ws, finding.message);
    finding.line = where.line;
    if (const auto path = path_at(level.root(), {}, where)) locate(finding, level, *path);
    return finding;
}

// Joins the tiles of each row into runs, and each run to an equal run above it. Tiles in a solid
// hulk, or too near to a wall for the player to fit, are left out: nobody expects to reach those.
std::vector<ai::Box> unreachable_boxes(const LevelMap& map, float player_radius) {
    std::vector<ai::Box> boxes;
    if (map.in_play.empty()) return boxes;
    const ai::TileMap& tiles = *map.nav_map.tiles;
    const Vec2 tile = tiles.tile_size();
    const auto corner = [&](std::uint32_t column, std::uint32_t row) {
        return Vec2{static_cast<float>(column) * tile.x, static_cast<float>(row) * tile.y};
    };
    const auto is_unreachable = [&](std::uint32_t column, std::uint32_t row) {
        const ai::NodeId node = tiles.node({column, row});
        const auto is_in_solid = [&](const StationHulk& hulk) {
            return hulk.solid && hulk.contains(map.space(), tiles.centre(node));
        };
        return !map.in_play[index_of(node)] && tiles.clearance(node) >= player_radius &&
               std::ranges::none_of(map.hulks, is_in_solid);
    };
    for (std::uint32_t row = 0; row < tiles.grid().rows; ++row) {
        for (std::uint32_t column = 0; column < tiles.grid().columns; ++column) {
            const std::uint32_t first = column;
            while (column < tiles.grid().columns && is_unreachable(column, row)) ++column;
            if (column == first) continue;
            const auto above = std::ranges::find_if(boxes, [&](const ai::Box& box) {
                return box.low.x == corner(first, row).x && box.high == corner(column, row);
            });
            (above == boxes.end() ? boxes.emplace_back(ai::Box{corner(first, row)}) : *above).high =
                corner(column, row + 1);
        }
    }
    return boxes;
}

}  // namespace

LevelFindings check_level(const LevelDocument& level) {
    const TomlNode root = parse_toml(level.toml().text(), "");
    LevelFindings result;
    try {
        result.unreachable = unreachable_boxes(read_reachable_area(root, level.assets()),
                                               level.assets().player_radius());
        for (const std::string& warning : read_level(root, level.assets()).warnings)
            result.findings.push_back(to_finding(warning, false, level));
    } catch (const ContentError& error) {
        result.findings.push_back(to_finding(error.what(), true, level));
    }
    return result;
}

}  // namespace toroids::editor
