#include "content/mods/toml_entries.hpp"

#include <algorithm>

#include "content/toml/toml_writer.hpp"
#include "toroids/ai/core/names.hpp"

namespace toroids {
namespace {

// The entries of these lists have no names, and their order means little.
bool is_additive_list(const TomlNode& list) {
    return has_key_in(list, {"memories", "imagined", "layer", "accent", "battle_reward"});
}

// A list's entries have the list's key, so `node` may be either.
std::string_view identity_key_of(const TomlNode& node) {
    if (has_key_in(node, {"enemy"})) return "ship";
    return has_key_in(node, {"region", "rank"}) ? "title" : "name";
}

const TomlNode* name_of_entry(const TomlNode& entry) {
    const TomlNode* name =
        entry.kind == TomlNode::Kind::Table ? entry.peek(identity_key_of(entry)) : nullptr;
    return name != nullptr && name->kind == TomlNode::Kind::Text ? name : nullptr;
}

struct ValueCount {
    std::size_t all = 0;
    std::size_t repeated = 0;
};

void count_values(const TomlNode& original, const TomlNode* copy, ValueCount& count) {
    if (!merges_by_entry(original)) {
        ++count.all;
        if (copy != nullptr && has_same_value(original, *copy)) ++count.repeated;
        return;
    }
    const EntryIndex copies(copy);
    for (const TomlNode& entry : original.children) {
        if (!is_identity_key(entry, original) && !has_key_in(entry, {"format"}))
            count_values(entry, copies.find(identity_of(entry, original)), count);
    }
}

}  // namespace

bool merges_by_entry(const TomlNode& node) {
    if (node.kind != TomlNode::Kind::List) return node.kind == TomlNode::Kind::Table;
    return is_additive_list(node) || std::ranges::any_of(node.children, [](const TomlNode& entry) {
               return name_of_entry(entry) != nullptr;
           });
}

std::optional<std::string> identity_of(const TomlNode& entry, const TomlNode& parent) {
    // The font's keys are characters, so "a" is not "A".
    if (parent.kind == TomlNode::Kind::Table)
        return has_key_in(parent, {"glyphs"}) ? entry.key : ai::fold_case(entry.key);
    if (is_additive_list(parent)) return ai::fold_case(to_inline_toml(entry));
    const TomlNode* name = name_of_entry(entry);
    return name ? std::optional(ai::fold_case(name->text())) : std::nullopt;
}

bool is_identity_key(const TomlNode& entry, const TomlNode& table) {
    return !table.key.empty() && &entry == name_of_entry(table);
}

EntryIndex::EntryIndex(const TomlNode* parent) : parent_(parent) {
    for (std::size_t i = 0; parent != nullptr && i < parent->children.size(); ++i) {
        if (const auto identity = identity_of(parent->children[i], *parent))
            positions_.try_emplace(*identity, i);
    }
}

std::optional<std::size_t> EntryIndex::position(const std::optional<std::string>& identity) const {
    const auto found = identity ? positions_.find(*identity) : positions_.end();
    return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

const TomlNode* EntryIndex::find(const std::optional<std::string>& identity) const {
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

bool is_edited_copy(const TomlNode& file, const TomlNode& original) {
    ValueCount count;
    count_values(original, &file, count);
    return 2 * count.repeated > count.all;
}

}  // namespace toroids
