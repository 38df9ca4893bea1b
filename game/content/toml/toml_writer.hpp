// Merges parsed TOML, and writes it back as text, for levels that the game generates or exports.
#pragma once

#include "content/toml/toml_node.hpp"

namespace toroids {

/// Formats `node` as TOML on a single line.
std::string to_inline_toml(const TomlNode& node);

/// Formats a table with one line for each key. Each key is written after `prefix`.
std::string to_toml_lines(const TomlNode& table, std::string_view prefix = "");

bool has_key_in(const TomlNode& entry, std::initializer_list<std::string_view> keys);

/// Copies every key of `overrides` into `table`. Tables are merged, and other values are replaced.
void merge_into(TomlNode& table, const TomlNode& overrides);

}  // namespace toroids
