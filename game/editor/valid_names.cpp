#include "editor/valid_names.hpp"

#include "content/levels/level_scripting.hpp"
#include "content/overlay_layers.hpp"

namespace toroids::editor {
namespace {

using NameList = std::vector<std::string>;

NameList to_name_list(std::span<const std::string> names) { return {names.begin(), names.end()}; }

void add_name(NameList& names, const std::string& name) {
    if (!name.empty() && !ai::find_name(names, name)) names.push_back(name);
}

NameList own_names(const TomlNode& root, std::initializer_list<std::string_view> lists) {
    NameList names;
    for (const std::string_view list : lists) {
        for (const TomlNode& table : elements_of(root.peek(list)))
            add_name(names, as_text(table.peek("name")));
    }
    return names;
}

// A team or a flag has no table. It exists once a key names it.
NameList add_typed_names(NameList names, NameSet set, const TomlNode& root) {
    for_each_field(level_table(), root, {},
                   [&](const FieldDef& field, const TomlPath&, const TomlNode& value) {
                       if (field.kind == FieldKind::Text && field.names == set)
                           add_name(names, as_text(&value));
                   });
    return names;
}

NameList ship_type_names(const Assets& assets, NameSet set) {
    NameList names;
    for (const std::string& name : assets.ships.names()) {
        const ShipType& type = assets.ships[*assets.ships.find(name)];
        const bool can_join_squad =
            type.handling.motor.can_strafe() && assets.brains[type.brain].can_keep_station;
        if (type.hull.playable == (set == NameSet::PlayerHulls) &&
            (set != NameSet::SquadShipTypes || can_join_squad))
            names.push_back(name);
    }
    return names;
}

NameList mod_ids(const Assets& assets) {
    NameList ids;
    for (const ModDef& mod : assets.sources->mods) ids.push_back(mod.id);
    return ids;
}

// Triggers and scripts share their names.
NameSet namespace_of(NameSet set) { return set == NameSet::Triggers ? NameSet::Scripts : set; }

const SquadDoctrine* doctrine_of(const std::string& squad, const TomlNode& root,
                                 const Assets& assets) {
    for (const TomlNode& table : elements_of(root.peek("squad"))) {
        if (!ai::same_name(as_text(table.peek("name")), squad)) continue;
        const TomlNode* doctrine = table.peek("doctrine");
        const auto id = assets.doctrines.find(doctrine ? as_text(doctrine) : "patrol");
        return id ? &assets.doctrines[*id] : nullptr;
    }
    return nullptr;
}

}  // namespace

NameList names_in_level(NameSet set, const TomlNode& root) {
    switch (set) {
        case NameSet::Beacons: return own_names(root, {"beacon"});
        case NameSet::Squads: return own_names(root, {"squad"});
        case NameSet::Doors: return own_names(root, {"door"});
        case NameSet::Triggers: return own_names(root, {"trigger"});
        case NameSet::Scripts: return own_names(root, {"script", "trigger"});
        case NameSet::Tactics: return own_names(root, {"tactic"});
        case NameSet::Flags: return add_typed_names({}, set, root);
        case NameSet::Facts:
            return add_typed_names(to_name_list(level_number_fact_names), NameSet::Flags, root);
        case NameSet::Teams: return add_typed_names({"red", "blue", "gold"}, set, root);
        default: return {};
    }
}

NameList valid_names(NameSet set, const TomlNode& root, const Assets& assets) {
    switch (set) {
        case NameSet::ShipTypes:
        case NameSet::SquadShipTypes:
        case NameSet::PlayerHulls: return ship_type_names(assets, set);
        case NameSet::Brains: return to_name_list(assets.brains.names());
        case NameSet::Doctrines: return to_name_list(assets.doctrines.names());
        case NameSet::Formations: return to_name_list(assets.formations.names());
        case NameSet::Playbooks: return to_name_list(assets.playbooks.names());
        case NameSet::Rulebooks: return to_name_list(assets.rulebooks.names());
        case NameSet::Upgrades: return to_name_list(assets.upgrades.names());
        case NameSet::Backdrops: return to_name_list(assets.art.backdrops.names());
        case NameSet::Mods: return mod_ids(assets);
        case NameSet::Objectives:
            // A level is a duel if, and only if, it has a rival.
            return names_of(root.peek("rival")
                                ? all_objectives().last(1)
                                : all_objectives().first(all_objectives().size() - 1));
        case NameSet::Wraps: return to_name_list(wrap_names);
        case NameSet::Overlays: return names_of(overlay_layers);
        case NameSet::Pickups: return to_name_list(power_up_names());
        case NameSet::Orders: return to_name_list(order_names);
        case NameSet::Movements: return to_name_list(movement_names);
        case NameSet::Chokepoints: return to_name_list(chokepoint_names);
        case NameSet::Searches: return to_name_list(search_names);
        case NameSet::Followings: return {"nearest", "predictive"};
        case NameSet::Policies: return to_name_list(policy_names);
        case NameSet::DroneFormations: return to_name_list(drone_formation_names);
        default: return names_in_level(set, root);
    }
}

NameList valid_names(const FieldDef& field, const TomlNode& table, const TomlNode& root,
                     const Assets& assets) {
    NameList names = valid_names(field.names, root, assets);
    if (field.names != NameSet::Orders) return names;
    if (const SquadDoctrine* doctrine = doctrine_of(as_text(table.peek("squad")), root, assets)) {
        std::erase_if(names, [&](const std::string& name) {
            return !doctrine->handles_order(
                static_cast<SquadOrder>(*ai::find_name(order_names, name)));
        });
    }
    return names;
}

bool is_name_taken(NameSet set, const TomlNode& root, const std::string& name) {
    return ai::find_name(names_in_level(namespace_of(set), root), name).has_value();
}

NameAllocator::NameAllocator(NameSet set, const TomlNode& root) {
    for (const std::string& name : names_in_level(namespace_of(set), root))
        taken_.insert(ai::fold_case(name));
}

std::string NameAllocator::allocate(const std::string& wanted) {
    const std::size_t last_letter = wanted.find_last_not_of("0123456789");
    const bool is_numbered = last_letter != std::string::npos && wanted[last_letter] == ' ';
    const std::string stem = is_numbered ? wanted.substr(0, last_letter) : wanted;
    std::string name = wanted;
    for (int number = 2; !taken_.insert(ai::fold_case(name)).second; ++number)
        name = stem + ' ' + std::to_string(number);
    return name;
}

std::vector<TomlPath> references_to(NameSet set, const TomlNode& root, const std::string& name) {
    std::vector<TomlPath> paths;
    const auto visit = [&](const FieldDef& field, const TomlPath& path, const TomlNode& value) {
        const bool is_place = field.kind == FieldKind::Place || field.kind == FieldKind::Places;
        const NameSet names = is_place ? NameSet::Beacons : field.names;
        if (field.kind == FieldKind::OwnName || namespace_of(names) != namespace_of(set)) return;
        if (ai::same_name(as_text(&value), name)) paths.push_back(path);
        const std::span<const TomlNode> elements = elements_of(&value);
        for (std::size_t i = 0; i < elements.size(); ++i) {
            if (ai::same_name(as_text(&elements[i]), name)) paths.push_back(path / i);
        }
    };
    if (!name.empty()) for_each_field(level_table(), root, {}, visit);
    return paths;
}

std::optional<TomlNode> ValueMaker::value_for(const FieldDef& field) const {
    constexpr Vec2 next_place{0, 200};
    const auto least = static_cast<std::size_t>(field.range.low);
    std::vector<TomlNode> elements;
    switch (field.kind) {
        case FieldKind::OwnName:
            return text_value(
                NameAllocator(field.names, root).allocate(parse_value(field.initial).text()));
        case FieldKind::Place: return pair_value(at);
        case FieldKind::Places:
            for (std::size_t i = 0; i < least; ++i)
                elements.push_back(pair_value(at + next_place * static_cast<float>(i)));
            return list_value(std::move(elements));
        case FieldKind::Name:
        case FieldKind::Names: {
            if (!field.initial.empty()) return parse_value(field.initial);
            const NameList names = valid_names(field.names, root, assets);
            if (names.size() < std::max<std::size_t>(least, 1)) return std::nullopt;
            if (field.kind == FieldKind::Name) return text_value(names.front());
            for (std::size_t i = 0; i < least; ++i) elements.push_back(text_value(names[i]));
            return list_value(std::move(elements));
        }
        case FieldKind::Table:
        case FieldKind::Tables: return table_for(*field.table);
        default: return parse_value(field.initial);
    }
}

std::optional<TomlNode> ValueMaker::table_for(const TableDef& def) const {
    TomlNode table;
    for (const FieldDef& field : def.fields) {
        if (field.presence != Presence::Required) continue;
        const std::optional<TomlNode> value = value_for(field);
        if (!value) return std::nullopt;
        put_key(table, field.key, *value);
    }
    return table;
}

}  // namespace toroids::editor
