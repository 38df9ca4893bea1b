// Reads a TOML table into a struct. It notes every key that is asked for, so whatever is left at
// the end is a misspelling, and is reported with the nearest real key. Letter case is ignored.
//
// read() leaves its target alone when the key is absent. That is how defaults work, and how the
// same code reads a definition and a level's overrides of it.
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
    using ReadFunction = std::function<void(TableReader&)>;

    /// Runs `reader` on the table, then refuses any key that it did not ask for.
    static void open(const TomlNode& node, const ReadFunction& reader);
    /// The same for a whole file, which may also state its `format`.
    static void open_file(const TomlNode& root, const ReadFunction& reader);
    /// For a file whose good values must be kept. Here and in the tables inside, an unknown key, a
    /// section that is not a table, and a fault in attempt() are warnings.
    static void open_leniently(const TomlNode& root, const ReadFunction& reader);

    /// From now on nothing has a default, here or in the tables inside.
    void require_everything() { complete_ = true; }

    /// Runs `read`. In a lenient table, a ContentError from it becomes a warning.
    void attempt(const std::function<void()>& read) const;

    const TomlNode& node() const { return *node_; }
    const TomlNode* find(std::string_view key);
    const TomlNode& get(std::string_view key);

    void read(std::string_view key, float& value, FloatRange range);
    void read(std::string_view key, int& value, FloatRange range);
    void read(std::string_view key, Ticks& value, FloatRange seconds);
    void read(std::string_view key, Angle& value, FloatRange in_degrees);
    void read(std::string_view key, Vec2& value, FloatRange range);
    /// `[low, high]`, or one number for both.
    void read(std::string_view key, FloatRange& value, FloatRange range);
    void read(std::string_view key, bool& value);
    void read(std::string_view key, Colour& value);
    /// One line, of at most `most` characters.
    void read(std::string_view key, std::string& value, std::size_t most);

    /// One of `names`, which are in the enumeration's order.
    template <class Enum>
        requires std::is_enum_v<Enum>
    void read(std::string_view key, Enum& value, std::span<const std::string> names) {
        if (const TomlNode* node = wanted(key)) value = static_cast<Enum>(node->choice(key, names));
    }

    void section(std::string_view key, const ReadFunction& reader);
    /// Each table of a list, of which there are at most `most`.
    void each(std::string_view key, std::size_t most, const ReadFunction& reader);

private:
    TableReader(const TomlNode& node, const TableReader* outer);
    void run(const ReadFunction& reader);
    [[noreturn]] void refuse_unknown(const TomlNode& entry) const;
    const TomlNode* wanted(std::string_view key) { return complete_ ? &get(key) : find(key); }

    const TomlNode* node_;
    const TableReader* file_;  // the top level, if this table lies directly in it
    bool complete_;
    bool lenient_;
    std::vector<std::string> asked_;
};

}  // namespace toroids
