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

void append_to_lists(TomlNode& table, const TomlNode& additions) {
    for (const TomlNode& added : additions.children) {
        if (table.peek(added.key) == nullptr) table.children.push_back(without_entries(added));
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

// Finds the first value that each file gives inside `node`.
void find_value_locations(const TomlNode& node, std::vector<SourceLocation>& locations) {
    for (const TomlNode& entry : node.children) find_value_locations(entry, locations);
    if (node.children.empty() &&
        std::ranges::count(locations, node.location.file, &SourceLocation::file) == 0)
        locations.push_back(node.location);
}

// An entry's `key_location` is in the file that added it, and its `location` in the last to change
// it. A list's first file keeps its place: the first state, for one, is where a brain starts.
void finish_node(TomlNode& node, const std::function<int(const SourceLocation&)>& rank) {
    std::erase_if(node.children, is_removed);
    if (node.children.empty()) return;
    const auto first_file =
        node.kind == TomlNode::Kind::List ? node.children.front().key_location.file : nullptr;
    const auto order = [&](const TomlNode& entry) {
        return std::pair(entry.key_location.file != first_file, rank(entry.key_location));
    };
    if (!std::ranges::is_sorted(node.children, {}, order))
        std::ranges::stable_sort(node.children, {}, order);
    for (TomlNode& entry : node.children) {
        if (entry.key_location.file != entry.location.file) entry.key_location = entry.location;
        finish_node(entry, rank);
    }
}

}  // namespace

bool asks_to_replace(const TomlNode& table) { return find_merge_flag(table, "replace") != nullptr; }

TomlMerger::Place TomlMerger::Place::enter(const std::string& name,
                                           const TomlNode* inner_original) const {
    return {key.empty() ? name : key + '.' + name, depth + 1, inner_original};
}

TomlMerger::TomlMerger(TomlNode base, int kept_depth)
    : root_(std::move(base)), first_version_(root_), kept_depth_(kept_depth) {}

void TomlMerger::add(const TomlNode& file) {
    if (const TomlNode* format = file.peek("format"))
        TableReader::open_file({.location = file.location, .children = {*format}},
                               [](TableReader& /*only the format is checked*/) {});
    if (const TomlNode* flag = find_merge_flag(file, "remove"))
        flag->fail("a mod cannot remove a whole file; change what uses it instead");
    const std::string text = root_.string_value + file.string_value;
    merge(root_, file,
          {.original = is_edited_copy(file, first_version_) ? &first_version_ : nullptr});
    root_.string_value = text;
    root_.key_location = file.key_location;
    if (first_version_.children.empty()) first_version_ = root_;
}

TomlNode TomlMerger::finish(const std::function<int(const SourceLocation&)>& rank) {
    finish_node(root_, rank);
    return std::move(root_);
}

void TomlMerger::merge(TomlNode& target, const TomlNode& change, const Place& place) {
    if (place.original != nullptr && has_same_value(change, *place.original)) return;
    if (const TomlNode* flag = find_merge_flag(change, "remove")) {
        remove(target, flag->location, place);
    } else if (target.kind == change.kind && merges_by_entry(target) && !asks_to_replace(change)) {
        restore(target, change.location, place);
        merge_entries(target, change, place);
        if (place.original != nullptr) follow_copy(target, change, place);
    } else {
        replace(target, change, place);
    }
}

void TomlMerger::merge_entries(TomlNode& target, const TomlNode& change, const Place& place) {
    target.location = change.location;
    const EntryIndex existing(&target);
    const EntryIndex originals(place.original);
    std::set<std::optional<std::string>> merged;
    for (const TomlNode& entry : change.children) {
        if (!is_entry_to_merge(entry, change)) continue;
        const auto identity = identity_of(entry, change);
        const Place inner = place.enter(identity.value_or(""), originals.find(identity));
        // A name that the file repeats is added again, so that the reader rejects it.
        const auto position =
            merged.insert(identity).second ? existing.position(identity) : std::nullopt;
        if (position) {
            if (!is_identity_key(entry, change)) merge(target.children[*position], entry, inner);
        } else if (is_removed(entry)) {
            entry.warn(fmt::format("there is no '{}' to remove; check the name", inner.key));
        } else if (inner.original == nullptr || !has_same_value(entry, *inner.original)) {
            if (target.children.size() >= max_merged_entries)
                entry.fail(fmt::format("with the mods, '{}' has more than {} entries; remove some",
                                       place.key, max_merged_entries));
            replace(target.children.emplace_back(without_entries(entry)), entry, inner);
        }
    }
    if (const TomlNode* additions = change.peek("append"); additions && is_append_table(*additions))
        append_to_lists(target, *additions);
}

void TomlMerger::replace(TomlNode& target, const TomlNode& change, const Place& place) {
    TomlNode replacement = merges_by_entry(change) ? without_entries(change) : change;
    if (merges_by_entry(change)) merge_entries(replacement, change, {place.key, place.depth});
    // A new entry is still empty, and is from the same file.
    if (target.location.file && target.location.file != change.location.file)
        record_differences(target, &replacement, change.location, place);
    replacement.key_location = target.key_location;
    target = std::move(replacement);
}

void TomlMerger::remove(TomlNode& target, const SourceLocation& by, const Place& place) {
    if (is_removed(target)) return;
    record_differences(target, nullptr, by, place);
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

void TomlMerger::restore(TomlNode& target, const SourceLocation& by, const Place& place) {
    if (!is_removed(target)) return;
    overwritten_.push_back({place.key, target.children.front().location, by});
    target.children.erase(target.children.begin());
}

// Removes what the copy's author deleted, and gives a list the order that the author gave it.
void TomlMerger::follow_copy(TomlNode& target, const TomlNode& copy, const Place& place) {
    const bool is_list = target.kind == TomlNode::Kind::List;
    if (!is_list && place.depth < kept_depth_) return;
    const EntryIndex copied(&copy);
    const EntryIndex originals(place.original);
    std::vector<std::size_t> positions;  // in the copy
    for (TomlNode& entry : target.children) {
        const auto identity = identity_of(entry, target);
        positions.push_back(copied.position(identity).value_or(SIZE_MAX));
        if (!copied.position(identity) && originals.position(identity) &&
            is_entry_to_merge(entry, target))
            remove(entry, copy.location, place.enter(*identity, nullptr));
    }
    std::erase(positions, SIZE_MAX);
    if (!is_list || std::ranges::is_sorted(positions)) return;
    const TomlNode list = without_entries(target);
    const auto position_in_copy = [&](const TomlNode& entry) {
        return copied.position(identity_of(entry, list)).value_or(SIZE_MAX);
    };
    std::ranges::stable_sort(target.children, {}, position_in_copy);
    for (TomlNode& entry : target.children) {
        if (position_in_copy(entry) != SIZE_MAX) entry.key_location = place.original->key_location;
    }
}

void TomlMerger::record_differences(const TomlNode& before, const TomlNode* after,
                                    const SourceLocation& by, const Place& place) {
    if (after != nullptr && has_same_value(before, *after)) return;
    if (after != nullptr && before.kind == after->kind && merges_by_entry(before)) {
        const EntryIndex entries(after);
        for (const TomlNode& entry : before.children) {
            const auto identity = identity_of(entry, before);
            if (is_entry_to_merge(entry, before))
                record_differences(entry, entries.find(identity), after->location,
                                   place.enter(identity.value_or(""), nullptr));
        }
        return;
    }
    std::vector<SourceLocation> locations;
    find_value_locations(before, locations);
    for (const SourceLocation& location : locations)
        overwritten_.push_back({place.key, location, after != nullptr ? after->location : by});
}

}  // namespace toroids
