#include "content/toml/toml_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "toroids/ai/core/names.hpp"

namespace toroids {

std::string to_inline_toml(const TomlNode& node) {
    std::vector<std::string> parts;
    parts.reserve(node.children.size());
    for (const TomlNode& child : node.children)
        parts.push_back((node.kind == TomlNode::Kind::Table ? toml_key(child.key) + " = " : "") +
                        to_inline_toml(child));
    switch (node.kind) {
        case TomlNode::Kind::Table: return fmt::format("{{ {} }}", fmt::join(parts, ", "));
        case TomlNode::Kind::List: return fmt::format("[{}]", fmt::join(parts, ", "));
        case TomlNode::Kind::Text: return toml_string(node.string_value);
        case TomlNode::Kind::Boolean: return node.value != 0 ? "true" : "false";
        default: return fmt::format("{}", node.value);
    }
}

std::string to_toml_lines(const TomlNode& table, std::string_view prefix) {
    std::string text;
    for (const TomlNode& entry : table.children)
        text += fmt::format("{}{} = {}\n", prefix, toml_key(entry.key), to_inline_toml(entry));
    return text;
}

bool has_key_in(const TomlNode& entry, std::initializer_list<std::string_view> keys) {
    return std::ranges::any_of(keys,
                               [&](std::string_view key) { return ai::same_name(entry.key, key); });
}

void merge_into(TomlNode& table, const TomlNode& overrides) {
    for (const TomlNode& entry : overrides.children) {
        const auto own = std::ranges::find_if(table.children, [&](const TomlNode& child) {
            return ai::same_name(child.key, entry.key);
        });
        if (own == table.children.end()) {
            table.children.push_back(entry);
        } else if (own->kind == TomlNode::Kind::Table && entry.kind == own->kind) {
            merge_into(*own, entry);
        } else {
            *own = entry;
        }
    }
}

}  // namespace toroids
