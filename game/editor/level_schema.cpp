// Finds definitions in the schema. level_tables.cpp holds the schema itself.
#include "editor/level_schema.hpp"

namespace toroids::editor {

const FieldDef* TableDef::find(std::string_view key) const {
    const auto found = std::ranges::find_if(
        fields, [&](const FieldDef& field) { return ai::same_name(field.key, key); });
    return found == fields.end() ? nullptr : &*found;
}

float TableDef::number(const TomlNode& table, std::string_view key) const {
    if (const auto typed = as_number(table.peek(key))) return *typed;
    return static_cast<float>(parse_value(find(key)->initial).value);
}

Vec2 TableDef::pair(const TomlNode& table, std::string_view key) const {
    if (const auto typed = as_pair(table.peek(key))) return *typed;
    const TomlNode initial = parse_value(find(key)->initial);
    return *as_pair(&initial);
}

const TableDef& table_of(const FieldDef& field, const TomlNode& table) {
    if (field.kind != FieldKind::Steps) return *field.table;
    const std::span<const TableDef> kinds = step_tables();
    const auto found = std::ranges::find_if(kinds, [&](const TableDef& kind) {
        return table.peek(kind.fields.front().key) != nullptr;
    });
    return found == kinds.end() ? kinds.back() : *found;
}

const TableDef& table_at(const TomlNode& root, const TomlPath& path) {
    if (path.steps.empty()) return level_table();
    const TomlPath key =
        std::holds_alternative<std::size_t>(path.steps.back()) ? path.parent() : path;
    const TableDef& owner = table_at(root, key.parent());
    return table_of(*owner.find(std::get<std::string>(key.steps.back())), *find_at(root, path));
}

const ObjectiveDef& objective_of(const TomlNode& root) {
    const std::span<const ObjectiveDef> all = all_objectives();
    if (const auto index = ai::find_name(names_of(all), as_text(root.peek("objective"))))
        return all[*index];
    return root.peek("rival") ? all.back() : all.front();
}

void for_each_field(const TableDef& def, const TomlNode& table, const TomlPath& path,
                    const FieldVisitor& visit) {
    if (!is_table(table)) return;
    for (const TomlNode& value : table.children) {
        const FieldDef* field = def.find(value.key);
        if (field == nullptr) continue;
        const TomlPath at = path / field->key;
        visit(*field, at, value);
        if (field->kind == FieldKind::Table) for_each_field(*field->table, value, at, visit);
        if (field->kind != FieldKind::Tables && field->kind != FieldKind::Steps) continue;
        std::size_t index = 0;
        for (const TomlNode& element : elements_of(&value))
            for_each_field(table_of(*field, element), element, at / index++, visit);
    }
}

}  // namespace toroids::editor
