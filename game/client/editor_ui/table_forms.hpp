// Forms for the tables of a level, built from the schema (editor/level_schema.hpp).
#pragma once

#include "client/editor_ui/field_rows.hpp"

namespace toroids::editor {

/// Shows `fields` of the table at `path`, and a button that adds those which are not shown.
void show_form(EditorPanel& panel, const TomlPath& path, std::span<const FieldDef> fields);

/// Shows a top-level table or list of tables, such as the waves. Each table folds under a heading.
void show_folding_tables(EditorPanel& panel, std::string_view key, const char* add_label);

/// Lists the keys of the table at `path` that no form shows, such as `rules` or a misspelt key.
void show_other_keys(EditorPanel& panel, const TomlPath& path);

}  // namespace toroids::editor
