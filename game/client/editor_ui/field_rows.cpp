#include "client/editor_ui/field_rows.hpp"

#include <fmt/format.h>

#include "client/editor_ui/value_widgets.hpp"
#include "editor/level_edits.hpp"
#include "editor/valid_names.hpp"

namespace toroids::editor {
namespace {

const std::string no_name = "(not set)";

float value_column() { return std::round(6.8f * em()); }

// All that is dragged or typed in one field is one step of undo.
GestureId gesture_of_field() {
    return ImGui::IsAnyItemActive() ? static_cast<GestureId>(ImGui::GetID("gesture"))
                                    : GestureId::None;
}

NameSource names_for(const EditorPanel& panel, const FormField& field) {
    return [&] {
        return valid_names(field.def, field.table, panel.level().root(), panel.level().assets());
    };
}

std::optional<TomlNode> new_value(const EditorPanel& panel, const FormField& field) {
    return ValueMaker{panel.level().root(), panel.level().assets(), panel.new_place()}.value_for(
        field.def);
}

void set_part(EditorPanel& panel, const TomlPath& path, const TomlNode& value) {
    panel.edit([=](TomlDocument& toml) { toml.set(path, value); }, gesture_of_field());
}

void show_add_button(EditorPanel& panel, const FormField& field, float width) {
    const std::optional<TomlNode> value = new_value(panel, field);
    ImGui::BeginDisabled(!value);
    if (ImGui::Button("add", {std::min(width, 4 * em()), 0})) set_field(panel, field, value);
    ImGui::EndDisabled();
    item_tooltip(value ? field.def.help : "There are none to choose from");
}

// A name that is refused leaves the one from before the typing began, and not a part of the new
// one.
EditorCommand renaming(const TomlPath& table, const std::string& name) {
    return [table, name, gesture = gesture_of_field()](EditorPanel& panel) {
        try {
            panel.level().edit([&](TomlDocument& toml) { rename(toml, table, name); }, gesture);
        } catch (const ContentError&) {
            panel.level().cancel_gesture();
            throw;
        }
    };
}

void show_text_value(EditorPanel& panel, const FormField& field, const std::string& text,
                     float width) {
    const FieldDef& def = field.def;
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const bool suggests = def.names != NameSet::None && def.kind != FieldKind::OwnName;
    std::optional<std::string> typed =
        edit_text(text, static_cast<std::size_t>(def.range.high),
                  width - (suggests ? ImGui::GetFrameHeight() + gap : 0));
    if (suggests) {
        ImGui::SameLine(0, gap);
        const bool is_condition = def.kind == FieldKind::Condition;
        if (const auto name = choose_name("suggestions", "", names_for(panel, field), 0))
            typed = is_condition && !text.empty() ? text + ' ' + *name : *name;
        if (is_condition)
            item_tooltip("Adds a fact. Compare numbers, as in: enemies == 0 and not sprung");
    }
    if (!typed) return;
    if (def.kind == FieldKind::OwnName) {
        panel.commands.push_back(renaming(field.path.parent(), *typed));
    } else {
        const bool removes = typed->empty() && def.presence == Presence::Optional;
        set_field(panel, field, removes ? std::nullopt : std::optional(text_value(*typed)));
    }
}

void show_name_value(EditorPanel& panel, const FormField& field, const std::string& name,
                     float width) {
    const auto choices = [&] {
        std::vector<std::string> names = names_for(panel, field)();
        if (field.def.presence == Presence::Optional) names.insert(names.begin(), no_name);
        return names;
    };
    if (const auto chosen = choose_name("name", name.empty() ? no_name : name, choices, width))
        set_field(panel, field,
                  chosen == no_name ? std::nullopt : std::optional(text_value(*chosen)));
}

void show_name_pair(EditorPanel& panel, const FormField& field, float width) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    for (std::size_t i = 0; i < 2; ++i) {
        if (i > 0) ImGui::SameLine(0, gap);
        const std::string name = as_text(&field.value()->children[i]);
        if (const auto chosen = choose_name(i == 0 ? "first" : "second", name,
                                            names_for(panel, field), (width - gap) / 2))
            set_part(panel, field.path / i, text_value(*chosen));
    }
}

std::optional<TomlNode> edit_plain_value(const EditorPanel& panel, const FieldDef& def,
                                         const TomlNode& value, float width) {
    if (def.kind == FieldKind::Place) return edit_place(value, panel.level(), width);
    if (def.kind == FieldKind::Pair) return edit_pair(value, def.range, width);
    if (def.kind == FieldKind::Boolean) {
        bool flag = is_true(&value);
        return ImGui::Checkbox("##flag", &flag) ? std::optional(boolean_value(flag)) : std::nullopt;
    }
    const auto number =
        edit_number("value", as_number(&value).value_or(0), def.range, width, def.format);
    return number ? std::optional(number_value(*number)) : std::nullopt;
}

// A new place goes between its neighbours, or beyond the last.
TomlNode place_after(const EditorPanel& panel, std::span<const TomlNode> places,
                     std::size_t index) {
    const Vec2 at = as_pair(&places[index]).value_or(panel.new_place());
    const auto next = index + 1 < places.size() ? as_pair(&places[index + 1]) : std::nullopt;
    return pair_value(next ? (at + *next) / 2 : at + Vec2{100, 0});
}

void show_element_menu(EditorPanel& panel, const FormField& field, std::size_t index) {
    const std::span<const TomlNode> elements = elements_of(field.value());
    const auto count = static_cast<float>(elements.size());
    const bool is_optional = field.def.presence != Presence::Required;
    const TomlPath list = field.path;
    move_to_button_column();
    if (square_button("...", "Add or remove")) ImGui::OpenPopup("element");
    if (!ImGui::BeginPopup("element")) return;
    if (ImGui::MenuItem("Add one after this", nullptr, false, count < field.def.range.high)) {
        const TomlNode added = field.def.kind == FieldKind::Places
                                   ? place_after(panel, elements, index)
                                   : elements[index];
        panel.edit([=](TomlDocument& toml) { toml.insert(list, index + 1, added); });
    }
    if (ImGui::MenuItem("Remove this one", nullptr, false, count > field.def.range.low))
        panel.edit([=](TomlDocument& toml) { toml.remove(list / index); });
    if (is_optional && ImGui::MenuItem(fmt::format("Remove '{}'", field.def.key).c_str()))
        set_field(panel, field, std::nullopt);
    ImGui::EndPopup();
}

void show_list_rows(EditorPanel& panel, const FormField& field) {
    const std::span<const TomlNode> elements = elements_of(field.value());
    for (std::size_t i = 0; i < elements.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        const float width = begin_row(i == 0 ? field.def.key : "", field.def.help);
        if (field.def.kind == FieldKind::Places) {
            if (const auto place = edit_place(elements[i], panel.level(), width))
                set_part(panel, field.path / i, *place);
        } else if (const auto name =
                       choose_name("name", as_text(&elements[i]), names_for(panel, field), width)) {
            set_part(panel, field.path / i, text_value(*name));
        }
        show_element_menu(panel, field, i);
        ImGui::PopID();
    }
}

// Each type has one row, so a row offers only the types that the squad lacks.
void show_ship_count_rows(EditorPanel& panel, const FormField& field) {
    const TomlNode& ships = *field.value();
    const auto other_types = [&] {
        std::vector<std::string> names = names_for(panel, field)();
        std::erase_if(names, [&](const std::string& name) { return ships.peek(name) != nullptr; });
        return names;
    };
    for (std::size_t i = 0; i < ships.children.size(); ++i) {
        const TomlNode& entry = ships.children[i];
        ImGui::PushID(static_cast<int>(i));
        const float width = begin_row(i == 0 ? field.def.key : "", field.def.help);
        const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
        if (const auto type =
                choose_name("type", entry.key, other_types, width - 3.5f * em() - gap)) {
            TomlNode changed = ships;
            changed.children[i].key = *type;
            set_field(panel, field, changed);
        }
        ImGui::SameLine(0, gap);
        if (const auto count = edit_number("count", as_number(&entry).value_or(1), field.def.range,
                                           3.5f * em(), "x %.0f"))
            set_part(panel, field.path / entry.key, number_value(*count));
        const bool is_last = ships.children.size() == 1;
        if (!is_last || field.def.presence != Presence::Required) {
            move_to_button_column();
            if (square_button("x", "Remove these ships"))
                panel.edit([path = is_last ? field.path : field.path / entry.key](
                               TomlDocument& toml) { toml.remove(path); });
        }
        ImGui::PopID();
    }
    const float width = begin_row("", "");
    ImGui::PushStyleColor(ImGuiCol_Text, imgui_colour(palette::dim_text));
    if (const auto type = choose_name("more", "add a type", other_types, width))
        set_part(panel, field.path / *type, number_value(1));
    ImGui::PopStyleColor();
}

}  // namespace

float begin_row(std::string_view label, std::string_view help, Colour colour) {
    ImGui::AlignTextToFramePadding();
    ImGui::PushStyleColor(ImGuiCol_Text, imgui_colour(colour));
    ImGui::TextUnformatted(std::string(label).c_str());
    ImGui::PopStyleColor();
    if (!label.empty()) item_tooltip(help);
    ImGui::SameLine(value_column());
    return ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() -
           ImGui::GetStyle().ItemInnerSpacing.x;
}

void move_to_button_column() {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x -
                         ImGui::GetFrameHeight());
}

void set_field(EditorPanel& panel, const FormField& field, std::optional<TomlNode> value) {
    panel.edit([&level = panel.level(), path = field.path, changed = std::move(value)](
                   TomlDocument& toml) { change_key(toml, level.assets(), path, changed); },
               gesture_of_field());
}

void show_field_value(EditorPanel& panel, const FormField& field, float width) {
    const FieldDef& def = field.def;
    const bool is_default = field.value() == nullptr && def.presence == Presence::Defaulted;
    const TomlNode fallback = is_default ? parse_value(def.initial) : TomlNode{};
    const TomlNode& value = field.value() ? *field.value() : fallback;
    ImGui::PushID(std::string(def.key).c_str());
    ImGui::PushStyleColor(ImGuiCol_Text,
                          imgui_colour(field.value() ? palette::text : palette::dim_text));
    if (def.kind == FieldKind::Text || def.kind == FieldKind::Condition ||
        def.kind == FieldKind::OwnName) {
        show_text_value(panel, field, as_text(&value), width);
    } else if (def.kind == FieldKind::Name) {
        show_name_value(panel, field, as_text(&value), width);
    } else if (def.kind == FieldKind::Names && elements_of(&value).size() == 2) {
        show_name_pair(panel, field, width);
    } else if ((field.value() == nullptr && !is_default) || def.is_list() ||
               def.kind == FieldKind::Names) {
        show_add_button(panel, field, width);
    } else if (auto changed = edit_plain_value(panel, def, value, width)) {
        set_field(panel, field, std::move(changed));
    }
    ImGui::PopStyleColor();
    ImGui::PopID();
}

void show_field_rows(EditorPanel& panel, const FormField& field) {
    const FieldDef& def = field.def;
    const TomlNode* value = field.value();
    ImGui::PushID(std::string(def.key).c_str());
    if (def.kind == FieldKind::ShipCounts && value != nullptr && is_table(*value) &&
        !value->children.empty()) {
        show_ship_count_rows(panel, field);
    } else if (def.is_list() && !elements_of(value).empty()) {
        show_list_rows(panel, field);
    } else {
        show_field_value(panel, field, begin_row(def.key, def.help));
        if (value != nullptr && def.presence != Presence::Required) {
            move_to_button_column();
            if (square_button("x", def.presence == Presence::Defaulted ? "Use the default"
                                                                       : "Remove this key"))
                set_field(panel, field, std::nullopt);
        }
    }
    ImGui::PopID();
}

}  // namespace toroids::editor
