#include "editor/level_edits.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "editor/valid_names.hpp"

namespace toroids::editor {
namespace {

using Assignments = std::vector<TomlDocument::Assignment>;

// Returns the table with its keys in the schema's order, which is how people write them.
TomlNode in_schema_order(TomlNode table, const TableDef& def) {
    std::ranges::stable_sort(table.children, {}, [&](const TomlNode& entry) {
        return std::ranges::find(def.fields, entry.key, &FieldDef::key);
    });
    return table;
}

void copy_settings(const TomlNode& model, const TableDef& def, TomlNode& table) {
    for (const char* key : {"type", "ships", "doctrine", "team", "brain", "size", "thickness",
                            "health", "width", "speed"}) {
        const TomlNode* value = model.peek(key);
        if (value != nullptr && def.find(key) != nullptr) put_key(table, key, *value);
    }
}

void put_places(TomlNode& table, ItemKind kind, const Polyline& places) {
    const std::string_view key = def_of(kind).place_key;
    if (kind == ItemKind::Current) {
        put_key(table, "from", pair_value(places.front()));
        put_key(table, "to", pair_value(places.back()));
    } else if (def_of(kind).shape == ItemShape::Line) {
        std::vector<TomlNode> points(places.size());
        std::ranges::transform(places, points.begin(), pair_value);
        put_key(table, key, list_value(std::move(points)));
    } else if (!key.empty()) {
        put_key(table, key, pair_value(places.front()));
    }
}

void require_room(const FieldDef& list, std::size_t count) {
    if (static_cast<float>(count) > list.range.high)
        throw ContentError(
            fmt::format("There is no room: the limit for '{}' is {}.", list.key, list.range.high));
}

// A goal and a rival each need an objective that has one.
void adopt_objective(TomlDocument& toml, const Assets& assets, ItemKind kind) {
    const TomlPath objective = toml_path("objective");
    if (kind == ItemKind::Goal && !objective_of(toml.root()).has_goal) {
        toml.remove(toml_path("rival"));
        change_key(toml, assets, objective, text_value("reach"));
    } else if (kind == ItemKind::Rival) {
        change_key(toml, assets, objective, std::nullopt);
    }
}

// A shape keeps the side of the seam that its author chose, unless the move takes it out of the
// arena.
Polyline moved_shape(const ArenaPlane& plane, const Polyline& points) {
    const auto [low, high] = bounds_of(points);
    return ai::Box{{}, plane.size()}.holds((low + high) / 2) ? points : plane.recentred(points);
}

void assign_body(const MapItem& item, const Polyline& points, Assignments& assignments) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (points[i] != item.body[i].at)
            assignments.push_back({item.body[i].path, pair_value(points[i])});
    }
}

bool is_in_list(const TomlPath& path) {
    return std::holds_alternative<std::size_t>(path.steps.back());
}

using TablesByList = std::map<TomlPath, std::vector<TomlNode>>;

// Leaves out the tables of which a level has only one.
TablesByList tables_by_list(const TomlDocument& toml, std::span<const TomlPath> paths) {
    TablesByList tables;
    for (const TomlPath& path : paths) {
        if (is_in_list(path)) tables[path.parent()].push_back(*toml.find(path));
    }
    return tables;
}

std::vector<TomlPath> add_tables(TomlDocument& toml, TablesByList added) {
    std::vector<TomlPath> paths;
    for (auto& [list, tables] : added) {
        const FieldDef& field =
            *table_at(toml.root(), list.parent()).find(std::get<std::string>(list.steps.back()));
        require_room(field, toml.count(list) + tables.size());
        const FieldDef* name = table_of(field, tables.front()).find("name");
        const bool are_named = name != nullptr && name->kind == FieldKind::OwnName;
        NameAllocator names(are_named ? name->names : NameSet::None, toml.root());
        for (std::size_t i = 0; i < tables.size(); ++i) {
            paths.push_back(list / (toml.count(list) + i));
            if (are_named)
                put_key(tables[i], "name",
                        text_value(names.allocate(as_text(tables[i].peek("name")))));
        }
        toml.append(list, tables);
    }
    return paths;
}

void release_beacon(TomlDocument& toml, const TomlPath& path) {
    const TomlNode beacon = *toml.find(path);
    const TomlNode* at = beacon.peek("at");
    if (at == nullptr) return;
    Assignments assignments;
    for (const TomlPath& reference :
         references_to(NameSet::Beacons, toml.root(), as_text(beacon.peek("name"))))
        assignments.push_back({reference, *at});
    toml.set_all(assignments);
}

}  // namespace

TomlPath place_item(TomlDocument& toml, const Assets& assets, ItemKind kind, const Polyline& places,
                    const TomlNode* model) {
    const FieldDef& field = def_of(kind).field();
    TomlPath path = toml_path(field.key);
    const Polyline points = ArenaPlane::of(toml.root()).recentred(places);
    TomlNode table = ValueMaker{toml.root(), assets}.table_for(*field.table).value();
    if (model) copy_settings(*model, *field.table, table);
    put_places(table, kind, points);
    table = in_schema_order(std::move(table), *field.table);
    if (field.kind == FieldKind::Tables) {
        require_room(field, toml.count(path) + 1);
        toml.append(path, {table});
        return path / (toml.count(path) - 1);
    }
    if (toml.find(path)) {
        toml.set(path / "at", pair_value(points.front()));
    } else {
        adopt_objective(toml, assets, kind);
        toml.set(path, table);
    }
    return path;
}

void move_items(TomlDocument& toml, std::span<const MapItem> items, Vec2 by, bool takes_links) {
    if (by == Vec2{}) return;
    const ArenaPlane plane = ArenaPlane::of(toml.root());
    const auto moves_anyway = [&](const ItemPlace& place) {
        return !place.beacon.empty() && std::ranges::any_of(items, [&](const MapItem& other) {
            return other.kind == ItemKind::Beacon && ai::same_name(other.label, place.beacon);
        });
    };
    Assignments assignments;
    for (const MapItem& item : items) {
        for (const auto* links : {&item.route, &item.markers}) {
            for (const ItemPlace& place : *links) {
                if ((takes_links || items.size() > 1) && place.beacon.empty())
                    assignments.push_back({place.path, pair_value(plane.wrapped(place.at + by))});
            }
        }
        if (std::ranges::all_of(item.body, moves_anyway)) continue;
        Polyline points;
        for (const ItemPlace& place : item.body) points.push_back(place.at + by);
        assign_body(item, moved_shape(plane, points), assignments);
    }
    toml.set_all(assignments);
}

void move_place(TomlDocument& toml, const MapItem& item, const TomlPath& path, Vec2 to) {
    const ArenaPlane plane = ArenaPlane::of(toml.root());
    if (std::ranges::count(item.body, path, &ItemPlace::path) == 0) {
        toml.set(path, pair_value(plane.wrapped(to)));
        return;
    }
    Polyline points;
    for (const ItemPlace& place : item.body) points.push_back(place.path == path ? to : place.at);
    Assignments assignments;
    assign_body(item, moved_shape(plane, points), assignments);
    toml.set_all(assignments);
}

std::vector<TomlPath> duplicate_tables(TomlDocument& toml, std::span<const TomlPath> paths) {
    return add_tables(toml, tables_by_list(toml, paths));
}

std::string copy_items(const TomlDocument& toml, std::span<const TomlPath> paths) {
    TomlDocument copy("");
    for (const auto& [list, tables] : tables_by_list(toml, paths)) copy.append(list, tables);
    return copy.text();
}

std::vector<TomlPath> paste_items(TomlDocument& toml, const Assets& assets,
                                  const std::string& text) {
    const TomlDocument source(text, "the clipboard");
    std::vector<TomlPath> paths;
    for (const MapItem& item : read_map_items(source.root(), assets)) paths.push_back(item.path);
    return add_tables(toml, tables_by_list(source, paths));
}

void remove_values(TomlDocument& toml, const std::vector<TomlPath>& paths) {
    std::vector<TomlPath> elements;
    std::set<TomlPath> lists;
    for (const TomlPath& path : paths) {
        if (!is_in_list(path)) continue;
        if (path.parent() == toml_path("beacon")) release_beacon(toml, path);
        elements.push_back(path);
        lists.insert(path.parent());
    }
    toml.remove_elements(elements);
    for (const TomlPath& list : lists) {
        if (toml.count(list) == 0) toml.remove(list);
    }
    for (const TomlPath& path : paths) {
        if (is_in_list(path)) continue;
        toml.remove(path);
        const bool had_objective = path == toml_path("goal") || path == toml_path("rival");
        if (had_objective && !objective_of(toml.root()).protects_target)
            toml.remove(toml_path("objective"));
    }
}

void rename(TomlDocument& toml, const TomlPath& path, const std::string& name) {
    const NameSet set = table_at(toml.root(), path).find("name")->names;
    const std::string old = as_text(toml.find(path / "name"));
    if (name.empty()) throw ContentError("A name cannot be empty.");
    if (!ai::same_name(name, old) && is_name_taken(set, toml.root(), name))
        throw ContentError("The name '" + name + "' is taken.");
    if (name == old) return;
    Assignments assignments{{path / "name", text_value(name)}};
    for (const TomlPath& reference : references_to(set, toml.root(), old))
        assignments.push_back({reference, text_value(name)});
    toml.set_all(assignments);
}

void change_key(TomlDocument& toml, const Assets& assets, const TomlPath& path,
                const std::optional<TomlNode>& value) {
    const TomlPath owner = path.parent();
    const TomlDocument before = toml;
    if (value) {
        toml.set(path, *value);
    } else {
        toml.remove(path);
    }
    const TomlDocument after = toml;
    if (after.find(owner) == nullptr) return;
    for (const FieldDef& field : table_at(after.root(), owner).fields) {
        const bool applies = field.applies_to(*after.find(owner));
        if (applies == field.applies_to(*before.find(owner))) continue;
        if (!applies) {
            toml.remove(owner / field.key);
        } else if (field.presence == Presence::Required &&
                   after.find(owner / field.key) == nullptr) {
            toml.set(owner / field.key, ValueMaker{after.root(), assets}.value_for(field).value());
        }
    }
}

}  // namespace toroids::editor
