// Merges the mods' versions of one file into the version below them. docs/mods.md has the rules.
//
// The merge is done on TOML nodes. Each keeps its source location, so a reader's error names the
// file and the line in which the faulty value was written.
#pragma once

#include <functional>

#include "content/toml/toml_node.hpp"

namespace toroids {

/// A value that one file gave, and that a later file changed or removed.
struct OverwrittenValue {
    std::string key;  ///< Such as "hull.health" or "upgrade.cells.most". Empty for the whole file.
    SourceLocation before;
    SourceLocation after;
};

class TomlMerger {
public:
    /// `base` is an empty table if the file exists only in mods.
    explicit TomlMerger(TomlNode base) : root_(std::move(base)) {}

    /// Applies one mod's file. Throws ContentError.
    void add(const TomlNode& file);

    /// Returns the result, whose `string_value` has the text of all its files. New entries come in
    /// order of the `rank` of the files that added them, so the order of add() changes no ids.
    TomlNode finish(const std::function<int(const SourceLocation&)>& rank);

    const std::vector<OverwrittenValue>& overwritten() const { return overwritten_; }

private:
    // `key` says where in the file a merge is, as OverwrittenValue::key does.
    void merge(TomlNode& target, const TomlNode& change, const std::string& key);
    void merge_entries(TomlNode& target, const TomlNode& change, const std::string& key);
    void append_to_lists(TomlNode& table, const TomlNode& additions);
    void replace(TomlNode& target, const TomlNode& change, const std::string& key);
    void remove(TomlNode& target, const SourceLocation& by, const std::string& key);
    void restore(TomlNode& target, const SourceLocation& by, const std::string& key);
    void record_differences(const TomlNode& before, const TomlNode* after, const SourceLocation& by,
                            const std::string& key);
    void finish_node(TomlNode& node, const std::function<int(const SourceLocation&)>& rank) const;

    TomlNode root_;
    /// The keys of the lists that a mod began by adding to them. Any other mod might have done so.
    std::vector<SourceLocation> shared_lists_;
    std::vector<OverwrittenValue> overwritten_;
};

/// Whether a table has `replace = true`.
bool asks_to_replace(const TomlNode& table);

}  // namespace toroids
