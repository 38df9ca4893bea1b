// Reads a file that a person has edited by hand, and keeps every line that can be kept.
#pragma once

#include "content/toml/toml_node.hpp"

namespace toroids {

/// Never throws. A value that lacks its quotes is given them. Any other line that is not valid TOML
/// is left out, with a warning on the root's file. Keys that are written with '-' or ' ' get '_'.
TomlNode salvage_toml(const std::string& text, const std::string& file_name);

/// The entries of a list, or a lone value as a list of one.
inline std::span<const TomlNode> one_or_list(const TomlNode& node) {
    return node.kind == TomlNode::Kind::List ? std::span(node.children) : std::span(&node, 1);
}

}  // namespace toroids
