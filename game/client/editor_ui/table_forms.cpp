#include "client/editor_ui/table_forms.hpp"

#include <fmt/format.h>

#include "client/editor_ui/value_widgets.hpp"
#include "content/toml/toml_writer.hpp"
#include "editor/level_edits.hpp"
#include "editor/valid_names.hpp"

namespace toroids::editor {
namespace {

ValueMaker maker_for(const EditorPanel& panel) {
    return {panel.level().root(), panel.level().assets(), panel.new_place()};
}

bool is_on_form(const FieldDef& field, const TomlNode& table) {
    return table.peek(field.key) != nullptr || (!field.is_rare && field.applies_to(table));
}

void append_table(EditorPanel& panel, const TomlPath& list, const TomlNode& table) {
    panel.edit([=](TomlDocument& toml) { toml.append(list, {table}); });
}

// A choice is disabled if the level has nothing for it to name, such as a door to open.
bool show_addable(const FieldDef& field, bool is_possible) {
    const bool is_chosen =
        ImGui::MenuItem(std::string(field.key).c_str(), nullptr, false, is_possible);
    ImGui::SameLine(6 * em());
    ImGui::TextDisabled("%s", std::string(field.help).c_str());
    return is_chosen;
}

std::vector<const FieldDef*> addable_fields(std::span<const FieldDef> fields,
                                            const TomlNode& table) {
    std::vector<const FieldDef*> addable;
    for (const FieldDef& field : fields) {
        if (field.applies_to(table) &&
            (field.kind == FieldKind::Tables || !is_on_form(field, table)))
            addable.push_back(&field);
    }
    return addable;
}

void show_addable_fields(EditorPanel& panel, const TomlPath& path,
                         std::span<const FieldDef> fields) {
    const TomlNode& table = *panel.level().toml().find(path);
    for (const FieldDef* field : addable_fields(fields, table)) {
        const std::optional<TomlNode> value = maker_for(panel).value_for(*field);
        if (!show_addable(*field, value.has_value())) continue;
        if (field->kind == FieldKind::Tables) {
            append_table(panel, path / field->key, *value);
        } else {
            set_field(panel, {*field, table, path / field->key}, value);
        }
    }
}

void show_table_menu(EditorPanel& panel, const TomlPath& path, std::span<const FieldDef> addable) {
    move_to_button_column();
    if (square_button("...", addable.empty() ? "Move, duplicate or delete"
                                             : "Add a key, move, duplicate or delete"))
        ImGui::OpenPopup("table");
    if (!ImGui::BeginPopup("table")) return;
    show_addable_fields(panel, path, addable);
    if (!addable.empty()) ImGui::Separator();
    if (const auto* position = std::get_if<std::size_t>(&path.steps.back())) {
        const std::size_t index = *position;
        const TomlPath list = path.parent();
        if (ImGui::MenuItem("Move up", nullptr, false, index > 0))
            panel.edit([=](TomlDocument& toml) { toml.swap_elements(list, index - 1, index); });
        if (ImGui::MenuItem("Move down", nullptr, false,
                            index + 1 < panel.level().toml().count(list)))
            panel.edit([=](TomlDocument& toml) { toml.swap_elements(list, index, index + 1); });
        if (ImGui::MenuItem("Duplicate"))
            panel.edit([=](TomlDocument& toml) { duplicate_tables(toml, {&path, 1}); });
    }
    if (ImGui::MenuItem("Delete"))
        panel.edit([=](TomlDocument& toml) { remove_values(toml, {path}); });
    ImGui::EndPopup();
}

// A step, or a group of a wave, has its main values on one row. Its other keys follow, indented.
void show_compact_table(EditorPanel& panel, const TomlPath& path, const TableDef& def,
                        std::string_view label) {
    const TomlNode& table = *panel.level().toml().find(path);
    const auto is_main = [](const FieldDef& field) {
        return !field.is_rare && !field.is_list() && field.condition == nullptr;
    };
    // A name gets twice the room of a number.
    const auto weight_of = [](const FieldDef& field) {
        return field.kind == FieldKind::Integer ? 1.0f : 2.0f;
    };
    float total = 0;
    for (const FieldDef& field : def.fields) total += is_main(field) ? weight_of(field) : 0;
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float width = begin_row(label, def.fields.front().help, palette::text);
    for (const FieldDef& field : def.fields) {
        if (!is_main(field)) continue;
        show_field_value(panel, {field, table, path / field.key},
                         (width + gap) * weight_of(field) / total - gap);
        if (total > weight_of(field) && !ImGui::IsItemActive())
            item_tooltip(fmt::format("{}: {}", field.key, field.help));
        ImGui::SameLine(0, gap);
    }
    show_table_menu(panel, path, def.fields);
    ImGui::Indent(1.4f * em());
    for (const FieldDef& field : def.fields) {
        if (!is_main(field) && is_on_form(field, table))
            show_field_rows(panel, {field, table, path / field.key});
    }
    show_other_keys(panel, path);
    ImGui::Unindent(1.4f * em());
}

void show_compact_tables(EditorPanel& panel, const FormField& list) {
    const std::span<const TomlNode> tables = elements_of(list.value());
    ImGui::PushID(std::string(list.def.key).c_str());
    for (std::size_t i = 0; i < tables.size(); ++i) {
        if (!is_table(tables[i])) continue;
        const TableDef& def = table_of(list.def, tables[i]);
        ImGui::PushID(static_cast<int>(i));
        show_compact_table(panel, list.path / i, def,
                           list.def.kind == FieldKind::Steps
                               ? fmt::format("{}. {}", i + 1, def.fields.front().key)
                               : std::string(list.def.key));
        ImGui::PopID();
    }
    ImGui::PopID();
}

void show_steps(EditorPanel& panel, const FormField& steps) {
    show_heading("Steps");
    show_compact_tables(panel, steps);
    if (ImGui::Button("Add a step...")) ImGui::OpenPopup("step");
    if (!ImGui::BeginPopup("step")) return;
    for (const TableDef& kind : step_tables()) {
        const std::optional<TomlNode> step = maker_for(panel).table_for(kind);
        if (show_addable(kind.fields.front(), step.has_value()))
            append_table(panel, steps.path, *step);
    }
    ImGui::EndPopup();
}

void show_folding_table(EditorPanel& panel, const TomlPath& path, const TableDef& def,
                        const std::string& title) {
    const TomlNode& table = *panel.level().toml().find(path);
    if (!is_table(table)) return;
    const std::string name = as_text(table.peek("name"));
    const float room = ImGui::GetContentRegionAvail().x - 2 * ImGui::GetFrameHeight() - em();
    ImGui::PushID(title.c_str());
    ImGui::Spacing();
    ImGui::AlignTextToFramePadding();
    ImGui::PushStyleColor(ImGuiCol_Text, imgui_colour(palette::accent));
    const bool is_open = ImGui::TreeNodeEx(
        "heading", ImGuiTreeNodeFlags_DefaultOpen | ImGuiTreeNodeFlags_NoTreePushOnOpen, "%s",
        shortened(name.empty() ? title : title + ": " + name, room).c_str());
    ImGui::PopStyleColor();
    show_table_menu(panel, path, {});
    ImGui::Separator();
    if (is_open) {
        show_form(panel, path, def.fields);
        show_other_keys(panel, path);
    }
    ImGui::PopID();
}

}  // namespace

void show_form(EditorPanel& panel, const TomlPath& path, std::span<const FieldDef> fields) {
    const TomlNode& table = *panel.level().toml().find(path);
    for (const FieldDef& field : fields) {
        if (field.kind == FieldKind::Tables)
            show_compact_tables(panel, {field, table, path / field.key});
        if (!field.holds_tables() && is_on_form(field, table))
            show_field_rows(panel, {field, table, path / field.key});
    }
    if (!addable_fields(fields, table).empty()) {
        begin_row("", "");
        if (ImGui::Button("Add...")) ImGui::OpenPopup("add");
    }
    if (ImGui::BeginPopup("add")) {
        show_addable_fields(panel, path, fields);
        ImGui::EndPopup();
    }
    if (fields.back().kind == FieldKind::Steps)
        show_steps(panel, {fields.back(), table, path / fields.back().key});
}

void show_folding_tables(EditorPanel& panel, std::string_view key, const char* add_label) {
    const FormField field{*level_table().find(key), panel.level().root(), toml_path(key)};
    const std::size_t count = elements_of(field.value()).size();
    const bool is_list = field.def.kind == FieldKind::Tables;
    for (std::size_t i = 0; is_list && i < count; ++i)
        show_folding_table(panel, field.path / i, *field.def.table,
                           fmt::format("{} {}", key, i + 1));
    if (!is_list && field.value() != nullptr) {
        show_folding_table(panel, field.path, *field.def.table, std::string(key));
        return;
    }
    if (is_list && static_cast<float>(count) >= field.def.range.high) return;
    ImGui::Spacing();
    if (ImGui::Button(add_label, {-1, 0})) {
        const TomlNode table = maker_for(panel).value_for(field.def).value();
        if (is_list) {
            append_table(panel, field.path, table);
        } else {
            set_field(panel, field, table);
        }
    }
    item_tooltip(field.def.help);
}

void show_other_keys(EditorPanel& panel, const TomlPath& path) {
    const TableDef& def = table_at(panel.level().root(), path);
    for (const TomlNode& entry : panel.level().toml().find(path)->children) {
        if (def.find(entry.key) != nullptr ||
            (path.steps.empty() && ai::same_name(entry.key, "format")))
            continue;
        ImGui::PushID(entry.key.c_str());
        const float width = begin_row(shortened(entry.key, 5 * em()), entry.key);
        ImGui::TextUnformatted(shortened(to_inline_toml(entry), width).c_str());
        item_tooltip("Edit this in the Text tab");
        move_to_button_column();
        if (square_button("x", "Remove this key"))
            panel.edit([key = path / entry.key](TomlDocument& toml) { toml.remove(key); });
        ImGui::PopID();
    }
}

}  // namespace toroids::editor
