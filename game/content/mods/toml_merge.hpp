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
    /// `base` is an empty table if the file exists only in mods. A copy of the file does not remove
    /// the keys that it lacks, down to `kept_depth` tables deep: a later release may add some.
    TomlMerger(TomlNode base, int kept_depth);

    /// Applies one mod's file. Throws ContentError.
    void add(const TomlNode& file);

    /// Returns the result, whose `string_value` has the text of all its files. New entries come in
    /// order of the `rank` of the files that added them, so the order of add() changes no ids.
    TomlNode finish(const std::function<int(const SourceLocation&)>& rank);

    const std::vector<OverwrittenValue>& overwritten() const { return overwritten_; }

private:
    // Where in the file a merge is.
    struct Place {
        std::string key;
        int depth = 0;
        /// If the mod's file is an edited copy, this is the same place in what it is a copy of.
        const TomlNode* original = nullptr;

        Place enter(const std::string& name, const TomlNode* inner_original) const;
    };

    void merge(TomlNode& target, const TomlNode& change, const Place& place);
    void merge_entries(TomlNode& target, const TomlNode& change, const Place& place);
    void replace(TomlNode& target, const TomlNode& change, const Place& place);
    void remove(TomlNode& target, const SourceLocation& by, const Place& place);
    void restore(TomlNode& target, const SourceLocation& by, const Place& place);
    void follow_copy(TomlNode& target, const TomlNode& copy, const Place& place);
    void record_differences(const TomlNode& before, const TomlNode* after, const SourceLocation& by,
                            const Place& place);

    TomlNode root_;
    TomlNode first_version_;
    int kept_depth_;
    std::vector<OverwrittenValue> overwritten_;
};

/// Whether a table has `replace = true`.
bool asks_to_replace(const TomlNode& table);

}  // namespace toroids
