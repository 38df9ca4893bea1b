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

#include "content/node.hpp"

namespace toroids {

inline constexpr Range fraction{0, 1};
inline constexpr Range up_to_an_hour{0, 3600};

class Table {
public:
    using Reader = std::function<void(Table&)>;

    /// Runs `reader` on the table, then refuses any key that it did not ask for.
    static void open(const Node& node, const Reader& reader);
    /// The same for a whole file, which may also state its `format`.
    static void open_file(const Node& root, const Reader& reader);
    /// For a file whose good values must be kept. Here and in the tables inside, an unknown key, a
    /// section that is not a table, and a fault in attempt() are warnings.
    static void open_leniently(const Node& root, const Reader& reader);

    /// From now on nothing has a default, here or in the tables inside.
    void require_everything() { complete_ = true; }

    /// Runs `read`. In a lenient table, a ContentError from it becomes a warning.
    void attempt(const std::function<void()>& read) const;

    const Node& node() const { return *node_; }
    const Node* find(std::string_view key);
    const Node& get(std::string_view key);

    void read(std::string_view key, float& value, Range range);
    void read(std::string_view key, int& value, Range range);
    void read(std::string_view key, Ticks& value, Range seconds);
    void read(std::string_view key, Angle& value, Range in_degrees);
    void read(std::string_view key, Vec2& value, Range range);
    /// `[low, high]`, or one number for both.
    void read(std::string_view key, Range& value, Range range);
    void read(std::string_view key, bool& value);
    void read(std::string_view key, Colour& value);
    /// One line, of at most `most` characters.
    void read(std::string_view key, std::string& value, std::size_t most);

    /// One of `names`, which are in the enumeration's order.
    template <class Enum>
        requires std::is_enum_v<Enum>
    void read(std::string_view key, Enum& value, std::span<const std::string> names) {
        if (const Node* node = wanted(key)) value = static_cast<Enum>(node->choice(key, names));
    }

    void section(std::string_view key, const Reader& reader);
    /// Each table of a list, of which there are at most `most`.
    void each(std::string_view key, std::size_t most, const Reader& reader);

private:
    Table(const Node& node, const Table* outer);
    void run(const Reader& reader);
    [[noreturn]] void refuse_unknown(const Node& entry) const;
    const Node* wanted(std::string_view key) { return complete_ ? &get(key) : find(key); }

    const Node* node_;
    const Table* file_;  // the top level, if this table lies directly in it
    bool complete_;
    bool lenient_;
    std::vector<std::string> asked_;
};

}  // namespace toroids
