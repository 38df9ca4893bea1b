// The rows of a form that edit one key whose value is not a table.
#pragma once

#include "client/editor_ui/editor_panels.hpp"

namespace toroids::editor {

/// One key of one table of the level.
struct FormField {
    const FieldDef& def;
    const TomlNode& table;
    TomlPath path;

    /// Returns null if the table lacks the key.
    const TomlNode* value() const { return table.peek(def.key); }
};

/// Shows a row's label, and moves on to the column of values. Returns the width of that column,
/// which leaves room for one square button.
float begin_row(std::string_view label, std::string_view help, Colour colour = palette::dim_text);
/// Moves on to the end of the row, where its square button goes.
void move_to_button_column();

/// Shows the label, the value, and a button that removes the key.
void show_field_rows(EditorPanel& panel, const FormField& field);
/// Shows only the value. For a list, it shows only a button that adds the list.
void show_field_value(EditorPanel& panel, const FormField& field, float width);

/// Queues a change of the key, or its removal if there is no `value`.
void set_field(EditorPanel& panel, const FormField& field, std::optional<TomlNode> value);

}  // namespace toroids::editor
