// Parses a TOML file that a person may have edited by hand, and keeps every usable line.
#pragma once

#include "content/toml/toml_node.hpp"

namespace toroids {

/// Never throws. An unquoted string value is quoted. Any other line that is not valid TOML is
/// dropped, with a warning on the root's file. In keys, '-' and ' ' become '_'.
TomlNode salvage_toml(const std::string& text, const std::string& file_name);

/// Returns the entries of a list, or a single value as a list of one.
inline std::span<const TomlNode> one_or_list(const TomlNode& node) {
    return node.kind == TomlNode::Kind::List ? std::span(node.children) : std::span(&node, 1);
}

}  // namespace toroids
