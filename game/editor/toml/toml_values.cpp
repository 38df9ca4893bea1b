#include "editor/toml/toml_values.hpp"

#include <algorithm>

#include "toroids/ai/core/names.hpp"

namespace toroids::editor {

TomlNode number_value(double number) {
    // Adding zero turns -0 into 0.
    return {.kind = TomlNode::Kind::Number, .value = std::round(number * 100) / 100 + 0.0};
}

TomlNode pair_value(Vec2 pair) { return list_value({number_value(pair.x), number_value(pair.y)}); }

TomlNode text_value(std::string text) {
    return {.kind = TomlNode::Kind::Text, .string_value = std::move(text)};
}

TomlNode boolean_value(bool flag) {
    return {.kind = TomlNode::Kind::Boolean, .value = flag ? 1.0 : 0.0};
}

TomlNode list_value(std::vector<TomlNode> elements) {
    return {.kind = TomlNode::Kind::List, .children = std::move(elements)};
}

TomlNode parse_value(std::string_view source) {
    return parse_toml("value = " + std::string(source), "").children.front();
}

void put_key(TomlNode& table, std::string_view key, TomlNode value) {
    value.key = key;
    const auto old = std::ranges::find_if(
        table.children, [&](const TomlNode& entry) { return ai::same_name(entry.key, key); });
    (old == table.children.end() ? table.children.emplace_back() : *old) = std::move(value);
}

std::optional<float> as_number(const TomlNode* node) {
    constexpr double largest = 1e6;
    if (node != nullptr && node->kind == TomlNode::Kind::Number && std::abs(node->value) <= largest)
        return static_cast<float>(node->value);
    return std::nullopt;
}

std::optional<Vec2> as_pair(const TomlNode* node) {
    const std::span<const TomlNode> parts = elements_of(node);
    if (parts.size() != 2) return std::nullopt;
    const auto x = as_number(&parts.front());
    const auto y = as_number(&parts.back());
    return x && y ? std::optional(Vec2{*x, *y}) : std::nullopt;
}

std::string as_text(const TomlNode* node) {
    return node != nullptr && node->kind == TomlNode::Kind::Text ? node->string_value : "";
}

bool is_true(const TomlNode* node) {
    return node != nullptr && node->kind == TomlNode::Kind::Boolean && node->value != 0;
}

bool is_table(const TomlNode& node) { return node.kind == TomlNode::Kind::Table; }

std::span<const TomlNode> elements_of(const TomlNode* node) {
    if (node == nullptr || node->kind != TomlNode::Kind::List) return {};
    return node->children;
}

}  // namespace toroids::editor
