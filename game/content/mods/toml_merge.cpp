#include "content/mods/toml_merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "content/mods/toml_entries.hpp"
#include "content/toml/table_reader.hpp"
#include "content/toml/toml_writer.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_merged_entries = 2000;

// A sound may be called "remove", and a rule has a `remove` that is text, so the kind matters too.
bool is_merge_flag(const TomlNode& entry) {
    return entry.kind == TomlNode::Kind::Boolean && has_key_in(entry, {"replace", "remove"});
}

bool is_append_table(const TomlNode& entry) {
    return entry.kind == TomlNode::Kind::Table && has_key_in(entry, {"append"});
}

const TomlNode* find_merge_flag(const TomlNode& table, std::string_view key) {
    const TomlNode* flag = table.kind == TomlNode::Kind::Table ? table.peek(key) : nullptr;
    return flag != nullptr && is_merge_flag(*flag) && flag->value != 0 ? flag : nullptr;
}

// A removed entry stays, with `remove = true` in it, until the merge ends. A later mod that changes
// the entry then wins, as it would over any other change.
bool is_removed(const TomlNode& node) { return find_merge_flag(node, "remove") != nullptr; }

TomlNode without_entries(const TomlNode& node) {
    return {.kind = node.kind,
            .location = node.location,
            .key = node.key,
            .key_location = node.key_location};
}

bool is_entry_to_merge(const TomlNode& entry, const TomlNode& parent) {
    return parent.kind != TomlNode::Kind::Table ||
           !(is_merge_flag(entry) || is_append_table(entry) ||
             (parent.key.empty() && has_key_in(entry, {"format"})));
}

std::string inner_key(const std::string& key, const std::string& name) {
    return key.empty() ? name : key + '.' + name;
}

// Finds the first value that each file gives inside `node`.
void find_value_locations(const TomlNode& node, std::vector<SourceLocation>& locations) {
    for (const TomlNode& entry : node.children) find_value_locations(entry, locations);
    if (node.children.empty() &&
        std::ranges::count(locations, node.location.file, &SourceLocation::file) == 0)
        locations.push_back(node.location);
}

}  // namespace

bool asks_to_replace(const TomlNode& table) { return find_merge_flag(table, "replace") != nullptr; }

void TomlMerger::add(const TomlNode& file) {
    if (const TomlNode* format = file.peek("format"))
        TableReader::open_file({.location = file.location, .children = {*format}},
                               [](TableReader& /*only the format is checked*/) {});
    if (const TomlNode* flag = find_merge_flag(file, "remove"))
        flag->fail("a mod cannot remove a whole file; change what uses it instead");
    const std::string text = root_.string_value + file.string_value;
    merge(root_, file, "");
    root_.string_value = text;
    root_.key_location = file.key_location;
}

TomlNode TomlMerger::finish(const std::function<int(const SourceLocation&)>& rank) {
    finish_node(root_, rank);
    return std::move(root_);
}

// An entry's `key_location` is in the file that added it, and its `location` in the last to change
// it. The file that defines a list keeps its place: the first state is where a brain starts.
void TomlMerger::finish_node(TomlNode& node,
                             const std::function<int(const SourceLocation&)>& rank) const {
    std::erase_if(node.children, is_removed);
    if (node.children.empty()) return;
    const auto is_key_of_node = [&](const SourceLocation& at) {
        const SourceLocation& own = node.key_location;
        return at.file == own.file && at.line == own.line && at.column == own.column;
    };
    const bool has_defining_file =
        node.kind == TomlNode::Kind::List && std::ranges::none_of(shared_lists_, is_key_of_node);
    const auto first_file = has_defining_file ? node.children.front().key_location.file : nullptr;
    const auto order = [&](const TomlNode& entry) {
        return std::pair(entry.key_location.file != first_file, rank(entry.key_location));
    };
    if (!std::ranges::is_sorted(node.children, {}, order))
        std::ranges::stable_sort(node.children, {}, order);
    for (TomlNode& entry : node.children) {
        finish_node(entry, rank);
        if (entry.key_location.file != entry.location.file) entry.key_location = entry.location;
    }
}

void TomlMerger::merge(TomlNode& target, const TomlNode& change, const std::string& key) {
    if (const TomlNode* flag = find_merge_flag(change, "remove")) {
        remove(target, flag->location, key);
    } else if (target.kind == change.kind && merges_by_entry(target) && !asks_to_replace(change)) {
        restore(target, change.location, key);
        merge_entries(target, change, key);
    } else {
        replace(target, change, key);
    }
}

void TomlMerger::merge_entries(TomlNode& target, const TomlNode& change, const std::string& key) {
    target.location = change.location;
    const EntryIndex existing(&target);
    const bool is_from_earlier_file = !target.children.empty();
    std::set<std::string> merged;
    for (const TomlNode& entry : change.children) {
        if (!is_entry_to_merge(entry, change)) continue;
        const std::string identity = identity_of(entry, change);
        const std::string inner = inner_key(key, identity);
        // A name that the file repeats is added again, so that the reader rejects it.
        const auto position =
            merged.insert(identity).second ? existing.position(identity) : std::nullopt;
        if (position) {
            if (!is_identity_key(entry, change)) merge(target.children[*position], entry, inner);
        } else if (is_removed(entry)) {
            entry.warn(fmt::format("there is no '{}' to remove; check the name", inner));
        } else {
            if (target.children.size() >= max_merged_entries)
                entry.fail(fmt::format("with the mods, '{}' has more than {} entries; remove some",
                                       key, max_merged_entries));
            if (is_from_earlier_file && entry.kind == TomlNode::Kind::List &&
                merges_by_entry(entry))
                shared_lists_.push_back(entry.key_location);
            replace(target.children.emplace_back(without_entries(entry)), entry, inner);
        }
    }
    if (const TomlNode* additions = change.peek("append"); additions && is_append_table(*additions))
        append_to_lists(target, *additions);
}

void TomlMerger::append_to_lists(TomlNode& table, const TomlNode& additions) {
    for (const TomlNode& added : additions.children) {
        if (table.peek(added.key) == nullptr) {
            table.children.push_back(without_entries(added));
            shared_lists_.push_back(added.key_location);
        }
        TomlNode& list = *std::ranges::find_if(
            table.children, [&](const TomlNode& entry) { return has_key_in(entry, {added.key}); });
        const std::span<const TomlNode> entries = added.list(max_merged_entries);
        if (list.kind != TomlNode::Kind::List)
            added.key_location.fail(
                fmt::format("'{}' is not a list, so nothing can be appended; set it", added.key));
        list.location = added.location;
        list.children.insert(list.children.end(), entries.begin(), entries.end());
    }
}

void TomlMerger::replace(TomlNode& target, const TomlNode& change, const std::string& key) {
    TomlNode replacement = merges_by_entry(change) ? without_entries(change) : change;
    if (merges_by_entry(change)) merge_entries(replacement, change, key);
    // A new entry is still empty, and is from the same file.
    if (target.location.file && target.location.file != change.location.file)
        record_differences(target, &replacement, change.location, key);
    replacement.key_location = target.key_location;
    target = std::move(replacement);
}

void TomlMerger::remove(TomlNode& target, const SourceLocation& by, const std::string& key) {
    if (is_removed(target)) return;
    record_differences(target, nullptr, by, key);
    if (target.kind != TomlNode::Kind::Table) {
        target = without_entries(target);
        target.kind = TomlNode::Kind::Table;
    }
    target.children.insert(target.children.begin(), {.kind = TomlNode::Kind::Boolean,
                                                     .location = by,
                                                     .key = "remove",
                                                     .key_location = by,
                                                     .value = 1});
}

void TomlMerger::restore(TomlNode& target, const SourceLocation& by, const std::string& key) {
    if (!is_removed(target)) return;
    overwritten_.push_back({key, target.children.front().location, by});
    target.children.erase(target.children.begin());
}

void TomlMerger::record_differences(const TomlNode& before, const TomlNode* after,
                                    const SourceLocation& by, const std::string& key) {
    if (after != nullptr && has_same_value(before, *after)) return;
    if (after != nullptr && before.kind == after->kind && merges_by_entry(before)) {
        const EntryIndex entries(after);
        for (const TomlNode& entry : before.children) {
            const std::string identity = identity_of(entry, before);
            if (is_entry_to_merge(entry, before))
                record_differences(entry, entries.find(identity), after->location,
                                   inner_key(key, identity));
        }
        return;
    }
    std::vector<SourceLocation> locations;
    find_value_locations(before, locations);
    for (const SourceLocation& location : locations)
        overwritten_.push_back({key, location, after != nullptr ? after->location : by});
}

}  // namespace toroids
