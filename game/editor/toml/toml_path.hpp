// The address of a value in a TOML file, such as trigger / 2 / do / 0 / at.
#pragma once

#include <algorithm>
#include <variant>

#include "content/toml/toml_node.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids::editor {

struct TomlPath {
    /// A key of a table, which matches in any letter case, or an index of a list.
    using Step = std::variant<std::string, std::size_t>;

    std::vector<Step> steps;

    TomlPath operator/(std::string_view key) const { return with(ai::fold_case(key)); }
    TomlPath operator/(std::size_t index) const { return with(index); }
    TomlPath first(std::size_t count) const {
        return {{steps.begin(), steps.begin() + static_cast<std::ptrdiff_t>(count)}};
    }
    TomlPath parent() const { return first(steps.size() - 1); }
    bool starts_with(const TomlPath& outer) const {
        return outer.steps.size() <= steps.size() &&
               std::equal(outer.steps.begin(), outer.steps.end(), steps.begin());
    }

    friend bool operator==(const TomlPath&, const TomlPath&) = default;
    friend bool operator<(const TomlPath& a, const TomlPath& b) { return a.steps < b.steps; }

private:
    TomlPath with(Step step) const {
        TomlPath longer = *this;
        longer.steps.push_back(std::move(step));
        return longer;
    }
};

/// Returns the path of a top-level key.
inline TomlPath toml_path(std::string_view key) { return TomlPath{} / key; }

/// Follows `path` down a tree whose nodes have a `key` and `children`. Returns null if the path
/// leads nowhere.
template <class Node>
const Node* find_at(const Node& root, const TomlPath& path) {
    const Node* node = &root;
    for (const TomlPath::Step& step : path.steps) {
        const auto& children = node->children;
        const auto* key = std::get_if<std::string>(&step);
        std::size_t index = key ? 0 : std::get<std::size_t>(step);
        while (key && index < children.size() && !ai::same_name(children[index].key, *key)) ++index;
        if (index >= children.size()) return nullptr;
        node = &children[index];
    }
    return node;
}

}  // namespace toroids::editor
