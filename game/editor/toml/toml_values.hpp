// Makes TOML values, and reads values that may be missing or of the wrong type. A level that is
// being edited is often invalid, so these readers never throw.
#pragma once

#include <optional>

#include "content/toml/toml_node.hpp"

namespace toroids::editor {

/// Rounds to two decimal places.
TomlNode number_value(double number);
TomlNode pair_value(Vec2 pair);
TomlNode text_value(std::string text);
TomlNode boolean_value(bool flag);
TomlNode list_value(std::vector<TomlNode> elements);
/// Parses one value, such as "[400, 300]". Throws ContentError.
TomlNode parse_value(std::string_view source);

/// Sets a key of `table`. A new key goes last.
void put_key(TomlNode& table, std::string_view key, TomlNode value);

std::optional<float> as_number(const TomlNode* node);
std::optional<Vec2> as_pair(const TomlNode* node);
/// Returns "" unless the node is text.
std::string as_text(const TomlNode* node);
bool is_true(const TomlNode* node);
bool is_table(const TomlNode& node);
/// Returns nothing unless the node is a list.
std::span<const TomlNode> elements_of(const TomlNode* node);

}  // namespace toroids::editor
