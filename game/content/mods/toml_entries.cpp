#include "content/mods/toml_entries.hpp"

#include <algorithm>

#include "content/toml/toml_writer.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

// The entries of these lists need no names, and their order means little.
bool is_additive_list(const TomlNode& list) {
    return has_key_in(list, {"memories", "imagined", "layer", "accent", "battle_reward"});
}

// A list's entries have the list's key, so `node` may be either.
std::string_view identity_key_of(const TomlNode& node) {
    if (has_key_in(node, {"enemy"})) return "ship";
    if (has_key_in(node, {"layer"})) return "bars";
    if (has_key_in(node, {"accent"})) return "makes";
    if (has_key_in(node, {"battle_reward"})) return "offer";
    return has_key_in(node, {"region", "rank"}) ? "title" : "name";
}

const TomlNode* name_of_entry(const TomlNode& entry) {
    const TomlNode* name =
        entry.kind == TomlNode::Kind::Table ? entry.peek(identity_key_of(entry)) : nullptr;
    return name != nullptr && (name->kind == TomlNode::Kind::Text || is_additive_list(entry))
               ? name
               : nullptr;
}

}  // namespace

bool merges_by_entry(const TomlNode& node) {
    if (node.kind != TomlNode::Kind::List) return node.kind == TomlNode::Kind::Table;
    return is_additive_list(node) || std::ranges::any_of(node.children, [](const TomlNode& entry) {
               return name_of_entry(entry) != nullptr;
           });
}

std::string identity_of(const TomlNode& entry, const TomlNode& parent) {
    // The font's keys are characters, so "a" is not "A".
    if (parent.kind == TomlNode::Kind::Table)
        return has_key_in(parent, {"glyphs"}) ? entry.key : ai::fold_case(entry.key);
    const TomlNode* name = name_of_entry(entry);
    const TomlNode& value = name != nullptr ? *name : entry;
    return ai::fold_case(value.kind == TomlNode::Kind::Text ? value.text() : to_inline_toml(value));
}

bool is_identity_key(const TomlNode& entry, const TomlNode& table) {
    return !table.key.empty() && &entry == name_of_entry(table);
}

EntryIndex::EntryIndex(const TomlNode* parent) : parent_(parent) {
    for (std::size_t i = 0; parent != nullptr && i < parent->children.size(); ++i)
        positions_.try_emplace(identity_of(parent->children[i], *parent), i);
}

std::optional<std::size_t> EntryIndex::position(const std::string& identity) const {
    const auto found = positions_.find(identity);
    return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

const TomlNode* EntryIndex::find(const std::string& identity) const {
    const auto index = position(identity);
    return index ? &parent_->children[*index] : nullptr;
}

bool has_same_value(const TomlNode& a, const TomlNode& b) {
    if (a.kind != b.kind || a.children.size() != b.children.size()) return false;
    if (a.kind == TomlNode::Kind::List)
        return std::ranges::equal(a.children, b.children, has_same_value);
    if (a.kind != TomlNode::Kind::Table)
        return a.value == b.value && a.string_value == b.string_value;
    const EntryIndex others(&b);
    return std::ranges::all_of(a.children, [&](const TomlNode& entry) {
        const TomlNode* other = others.find(identity_of(entry, b));
        return other != nullptr && has_same_value(entry, *other);
    });
}

}  // namespace toroids
