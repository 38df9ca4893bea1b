// How the entries of a table or a list in a mod's file are matched with those below it.
#pragma once

#include <map>
#include <optional>

#include "content/toml/toml_node.hpp"

namespace toroids {

/// Whether the node's entries merge one by one. Any other value is replaced whole. That is true of
/// a table, of a list whose entries have names, and of the few lists that are only ever added to.
bool merges_by_entry(const TomlNode& node);

/// Returns what identifies `entry` in `parent`, in lower case: its key in a table, and in a list
/// its name, or its whole value if it has none.
std::string identity_of(const TomlNode& entry, const TomlNode& parent);

/// Whether `entry` is the key that identifies `table` in the list that holds it.
bool is_identity_key(const TomlNode& entry, const TomlNode& table);

/// The entries of a table or a list, by identity.
class EntryIndex {
public:
    /// `parent` may be null. It must outlive the index, and may grow meanwhile.
    explicit EntryIndex(const TomlNode* parent);

    std::optional<std::size_t> position(const std::string& identity) const;
    const TomlNode* find(const std::string& identity) const;

private:
    const TomlNode* parent_;
    std::map<std::string, std::size_t> positions_;
};

/// The order of a table's keys makes no difference.
bool has_same_value(const TomlNode& a, const TomlNode& b);

}  // namespace toroids
