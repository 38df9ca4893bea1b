// Reads a TOML table into a struct. The reader records every key that is requested. Any other key
// in the table is reported as unknown, with the nearest valid key. Letter case is ignored.
//
// read() leaves its target unchanged when the key is absent. That is how defaults work, and how the
// same code reads both a definition and a level's overrides of it.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "content/toml/toml_node.hpp"

namespace toroids {

inline constexpr FloatRange fraction{0, 1};
inline constexpr FloatRange up_to_an_hour{0, 3600};

class TableReader {
public:
    using TableReadCallback = std::function<void(TableReader&)>;

    /// Runs `reader` on the table, then rejects any key that `reader` did not request.
    static void open(const TomlNode& node, const TableReadCallback& reader);
    /// Like open(), for a whole file. Also rejects an empty file, and a `format` that is too new.
    static void open_file(const TomlNode& root, const TableReadCallback& reader);
    /// Like open(), for a file whose valid values must be kept. In this table and nested ones, an
    /// unknown key, a section that is not a table, and an error in try_read() are only warnings.
    static void open_leniently(const TomlNode& root, const TableReadCallback& reader);

    /// Makes every key that is read from now on mandatory, in this table and nested ones.
    void require_all_keys() { requires_all_keys_ = true; }

    /// Runs `read`. In a lenient table, a ContentError from it becomes a warning.
    void try_read(const std::function<void()>& read) const;

    const TomlNode& node() const { return *node_; }
    /// Returns null if the key is absent.
    const TomlNode* find(std::string_view key);
    /// Throws ContentError if the key is absent.
    const TomlNode& get(std::string_view key);

    void read(std::string_view key, float& value, FloatRange range);
    void read(std::string_view key, int& value, FloatRange range);
    void read(std::string_view key, Ticks& value, FloatRange seconds);
    void read(std::string_view key, Angle& value, FloatRange in_degrees);
    void read(std::string_view key, Vec2& value, FloatRange range);
    /// Reads `[low, high]`, or one number that is used for both bounds.
    void read(std::string_view key, FloatRange& value, FloatRange range);
    void read(std::string_view key, bool& value);
    void read(std::string_view key, Colour& value);
    /// Reads one line of text, of at most `max_length` characters.
    void read(std::string_view key, std::string& value, std::size_t max_length);

    /// Reads an enumerator by name. `names` are in the enumeration's order.
    template <class Enum>
        requires std::is_enum_v<Enum>
    void read(std::string_view key, Enum& value, std::span<const std::string> names) {
        if (const TomlNode* node = find_or_require(key))
            value = static_cast<Enum>(node->choice(key, names));
    }

    /// Runs `reader` on the nested table under `key`, if there is one.
    void section(std::string_view key, const TableReadCallback& reader);
    /// Runs `reader` on each table in the list under `key`, which may hold up to `max_count`.
    void for_each_table(std::string_view key, std::size_t max_count,
                        const TableReadCallback& reader);

private:
    TableReader(const TomlNode& node, const TableReader* outer);
    void run(const TableReadCallback& reader);
    [[noreturn]] void reject_unknown_key(const TomlNode& entry) const;
    const TomlNode* find_or_require(std::string_view key) {
        return requires_all_keys_ ? &get(key) : find(key);
    }

    const TomlNode* node_;
    const TableReader* top_level_;  // the file's top-level table, if that is this table's parent
    bool requires_all_keys_;
    bool lenient_;
    std::vector<std::string> requested_keys_;
};

}  // namespace toroids
