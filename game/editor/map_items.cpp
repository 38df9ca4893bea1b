#include "editor/map_items.hpp"

#include <fmt/format.h>

#include "content/levels/level_map.hpp"

namespace toroids::editor {
namespace {

constexpr auto item_kind_defs = std::to_array<ItemKindDef>({
    {"Nebula", "nebula", ItemShape::Circle, "at"},
    {"Current", "current", ItemShape::Line, "from"},
    {"Zone", "trigger", ItemShape::Circle, "zone"},
    {"Goal", "goal", ItemShape::Circle, "at"},
    {"Hulk", "hulk", ItemShape::Box, "at"},
    {"Wall", "wall", ItemShape::Line, "points"},
    {"Tripwire", "trigger", ItemShape::Line, "line"},
    {"Gate", "gate", ItemShape::Gap, "at"},
    {"Door", "door", ItemShape::Gap, "at"},
    {"Beacon", "beacon", ItemShape::Spot, "at"},
    {"Rock", "rock", ItemShape::Spot, "at"},
    {"Pickup", "pickup", ItemShape::Spot, "at"},
    {"Squad", "squad", ItemShape::Spot, "at"},
    {"Ship", "ship", ItemShape::Spot, "at"},
    {"Rival", "rival", ItemShape::Spot, "at"},
    {"Player", "player", ItemShape::Spot, "at"},
    {"Trigger", "trigger", ItemShape::None, ""},
    {"Script", "script", ItemShape::None, ""},
});

ItemKind trigger_kind(const TomlNode& table) {
    if (table.peek("line")) return ItemKind::Tripwire;
    return table.peek("zone") ? ItemKind::Zone : ItemKind::Trigger;
}

class MapItemReader {
public:
    MapItemReader(const TomlNode& root, const Assets& assets)
        : root_(root), assets_(assets), plane_(ArenaPlane::of(root)) {}

    std::vector<MapItem> read() && {
        for (std::size_t i = 0; i < item_kind_defs.size(); ++i) {
            const auto kind = static_cast<ItemKind>(i);
            const std::string_view key = def_of(kind).key;
            const TomlNode* node = root_.peek(key);
            if (node == nullptr) continue;
            if (def_of(kind).field().kind == FieldKind::Table) {
                add(kind, toml_path(key), *node);
                continue;
            }
            const std::span<const TomlNode> tables = elements_of(node);
            for (std::size_t index = 0; index < tables.size(); ++index) {
                if (key != "trigger" || trigger_kind(tables[index]) == kind)
                    add(kind, toml_path(key) / index, tables[index]);
            }
        }
        return std::move(items_);
    }

private:
    void add(ItemKind kind, const TomlPath& path, const TomlNode& table) {
        if (!is_table(table)) return;
        MapItem item{.kind = kind, .path = path, .label = as_text(table.peek("name"))};
        if (item.label.empty()) item.label = as_text(table.peek("type"));
        item.heading = degrees(as_number(table.peek("heading")).value_or(0));
        item.velocity = as_pair(table.peek("velocity")).value_or(Vec2{});
        const auto is_false = [&](std::string_view key) {
            return table.peek(key) && !is_true(table.peek(key));
        };
        item.loops = !is_false("loop");
        item.is_faint = table.peek("health") != nullptr || is_true(table.peek("open")) ||
                        is_true(table.peek("reserve")) || is_false("armed");
        read_places(item, table);
        if (!item.body.empty()) read_shape(item, table);
        items_.push_back(std::move(item));
    }

    void add_place(std::vector<ItemPlace>& places, const TomlPath& path, const TomlNode& value,
                   const std::string& label) const {
        std::optional<Vec2> at = as_pair(&value);
        const std::string name = as_text(&value);
        for (const TomlNode& beacon : elements_of(root_.peek("beacon"))) {
            if (name.empty() || !ai::same_name(as_text(beacon.peek("name")), name)) continue;
            if (const auto typed = as_pair(beacon.peek("at"))) at = plane_.wrapped(*typed);
        }
        if (at) places.push_back({path, *at, name, label});
    }

    // A marker of a step is labelled with what the step does, as in "spawn guards".
    std::string marker_label(const MapItem& item, const FieldDef& field,
                             const TomlPath& owner) const {
        if (owner == item.path) return std::string(field.key);
        const std::string_view action = table_at(root_, owner).fields.front().key;
        const std::string object = as_text(find_at(root_, owner / action));
        return fmt::format("{} {}", action, object);
    }

    void read_places(MapItem& item, const TomlNode& table) const {
        const auto visit = [&](const FieldDef& field, const TomlPath& path, const TomlNode& value) {
            if (field.kind != FieldKind::Place && field.kind != FieldKind::Places) return;
            const bool is_own = path.parent() == item.path;
            const bool is_body =
                is_own && (field.key == def_of(item.kind).place_key || field.key == "to");
            std::vector<ItemPlace>& others =
                is_own && field.key == "route" ? item.route : item.markers;
            std::vector<ItemPlace>& places = is_body ? item.body : others;
            const std::string label =
                &places == &item.markers ? marker_label(item, field, path.parent()) : "";
            if (field.kind == FieldKind::Place) {
                add_place(places, path, value, label);
                return;
            }
            std::size_t index = 0;
            for (const TomlNode& element : elements_of(&value))
                add_place(places, path / index++, element, label);
        };
        for_each_field(*def_of(item.kind).field().table, table, item.path, visit);
        // A current may give its `to` first.
        if (item.kind == ItemKind::Current)
            std::ranges::sort(item.body, std::less{}, &ItemPlace::path);
    }

    void read_shape(MapItem& item, const TomlNode& table) const {
        constexpr float spot_radius = 18;
        const TableDef& def = *def_of(item.kind).field().table;
        const auto number = [&](std::string_view key) {
            const auto [least, most] = def.find(key)->range;
            return std::clamp(def.number(table, key), least, most);
        };
        for (const ItemPlace& place : item.body) item.outline.push_back(place.at);
        switch (item.kind) {
            case ItemKind::Nebula:
            case ItemKind::Zone:
            case ItemKind::Goal: item.radius = number("radius"); break;
            case ItemKind::Current: item.radius = number("width") / 2; break;
            case ItemKind::Wall: item.radius = number("thickness") / 2; break;
            case ItemKind::Hulk:
                item.radius = number("thickness") / 2;
                item.size = def.pair(table, "size");
                item.outline = hulk_outline(item.size, item.heading);
                item.outline.push_back(item.outline.front());
                for (Vec2& corner : item.outline) corner += item.at();
                break;
            case ItemKind::Gate:
            case ItemKind::Door: shape_gap(item, number("width")); break;
            case ItemKind::Rock:
                item.radius =
                    assets_.rules.rocks.radius.at(static_cast<std::size_t>(number("size")) - 1);
                break;
            case ItemKind::Beacon:
            case ItemKind::Pickup: item.radius = spot_radius; break;
            case ItemKind::Squad: add_squad_ships(item, table); break;
            case ItemKind::Ship: add_ship(item, assets_.ships.find(item.label), {}); break;
            case ItemKind::Rival:
            case ItemKind::Player: add_ship(item, assets_.player_ship, {}); break;
            case ItemKind::Tripwire:
            case ItemKind::Trigger:
            case ItemKind::Script: break;
        }
    }

    // The walls have been read already. A gate that is on no wall is drawn upright.
    void shape_gap(MapItem& item, float width) const {
        const WallStretch wall =
            wall_near(items_, plane_, item.at(), 0).value_or(WallStretch{item.at(), item.at(), 12});
        const Vec2 half = unit(wall.to - wall.from, {0, 1}) * (width / 2);
        const Vec2 centre = wall.nearest_to(item.at());
        item.outline = {centre - half, centre + half};
        item.radius = wall.radius;
    }

    void add_ship(MapItem& item, std::optional<ShipTypeId> type, Vec2 offset) const {
        constexpr float least_radius = 20;
        if (item.ships.empty())
            item.radius = std::max(least_radius, type ? assets_.ships[*type].hull.shape.radius : 0);
        item.ships.push_back({type, offset});
    }

    void add_squad_ships(MapItem& item, const TomlNode& table) const {
        std::vector<std::optional<ShipTypeId>> types;
        if (const TomlNode* ships = table.peek("ships")) {
            for (const TomlNode& entry : ships->children) {
                const auto count =
                    static_cast<std::size_t>(std::max(as_number(&entry).value_or(1), 1.0f));
                types.resize(std::min(types.size() + count, max_squad_size),
                             assets_.ships.find(entry.key));
            }
        }
        if (types.empty()) types.emplace_back();
        const auto doctrine = assets_.doctrines.find(as_text(table.peek("doctrine")));
        const FormationId usual =
            doctrine ? assets_.doctrines[*doctrine].drill.shape : FormationId{};
        const FormationId shape =
            assets_.formations.find(as_text(table.peek("shape"))).value_or(usual);
        const ai::FormationSlots slots = ai::lay_out(assets_.formations[shape], types.size());
        for (std::size_t i = 0; i < types.size(); ++i)
            add_ship(item, types[i], rotated(slots[i].offset, item.heading));
    }

    const TomlNode& root_;
    const Assets& assets_;
    ArenaPlane plane_;
    std::vector<MapItem> items_;
};

}  // namespace

const ItemKindDef& def_of(ItemKind kind) { return item_kind_defs.at(index_of(kind)); }

std::vector<MapItem> read_map_items(const TomlNode& root, const Assets& assets) {
    return MapItemReader(root, assets).read();
}

std::optional<WallStretch> wall_near(std::span<const MapItem> items, const ArenaPlane& plane,
                                     Vec2 at, float reach) {
    std::optional<WallStretch> nearest;
    for (const MapItem& item : items) {
        if ((item.kind != ItemKind::Wall && item.kind != ItemKind::Hulk) || item.is_faint) continue;
        for (std::size_t i = 1; i < item.outline.size(); ++i) {
            const Vec2 from = item.outline[i - 1];
            const Vec2 to = item.outline[i];
            const Vec2 shift = plane.image_near((from + to) / 2, at) - (from + to) / 2;
            const WallStretch stretch{from + shift, to + shift, item.radius, &item};
            const float gap = length(stretch.nearest_to(at) - at) - item.radius;
            if (gap > reach) continue;
            reach = gap;
            nearest = stretch;
        }
    }
    return nearest;
}

}  // namespace toroids::editor
