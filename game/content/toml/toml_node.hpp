// A parsed TOML value with its source location. Each accessor checks the type and range, and throws
// a ContentError that gives the location and the fix.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "content/error.hpp"
#include "content/units.hpp"

namespace toroids {

/// The name and warnings of a file that is being read. All of the file's nodes share it.
struct ParsedTomlFile {
    std::string name;
    ContentWarnings warnings;

    /// Ignores duplicates, and any warning after the first hundred.
    void add_warning(const std::string& warning);
};

struct SourceLocation {
    std::shared_ptr<ParsedTomlFile> file;
    std::size_t line = 1;
    std::size_t column = 1;

    static SourceLocation start_of(const std::string& file_name);

    /// Returns "file:line:column: message".
    std::string format_message(const std::string& message) const;
    [[noreturn]] void fail(const std::string& message) const;
    void warn(const std::string& message) const;
};

/// An inclusive range.
struct FloatRange {
    float low = 0;
    float high = 0;
};

struct TomlNode {
    enum class Kind : std::uint8_t { Table, List, Text, Number, Boolean, Date };

    Kind kind = Kind::Table;
    SourceLocation location;
    std::string key;  ///< the key of this value, or of the list that holds it
    SourceLocation key_location;
    double value = 0;                ///< for a Number or a Boolean
    std::string string_value;        ///< for Text; the root node holds the whole file here
    std::vector<TomlNode> children;  ///< for a Table or a List, in file order

    [[noreturn]] void fail(const std::string& message) const { location.fail(message); }
    void warn(const std::string& message) const { location.warn(message); }

    /// If the range ends at 1 and is not negative, also accepts a quoted percentage such as "50%".
    float number(FloatRange range) const;
    int integer(FloatRange range) const;
    bool boolean() const;
    const std::string& text() const;
    /// Returns text that has no line break and at most `max_length` characters.
    const std::string& single_line(std::size_t max_length) const;
    Vec2 pair(FloatRange range) const;
    Colour colour() const;
    Polyline polyline() const;
    std::span<const TomlNode> list(std::size_t max_count) const;
    std::span<const TomlNode> entries() const;
    /// Returns the entry called `name` in any letter case, or null. To read a whole table and check
    /// its keys, use TableReader.
    const TomlNode* peek(std::string_view name) const;
    /// Returns the index of this text in `names`. `what` is for the error: "unknown WHAT 'x'".
    std::size_t choice(std::string_view what, std::span<const std::string> names) const;

private:
    void expect_kind(Kind wanted, std::string_view example) const;
};

TomlNode parse_toml(std::string_view text, const std::string& file_name);
TomlNode read_toml(const std::filesystem::path& file);
/// Returns the file's bytes, or enough of them to show that it is too large. Throws ContentError.
std::string read_text(const std::filesystem::path& file);

/// Returns `text` quoted and escaped as a TOML string.
std::string toml_string(const std::string& text);
/// Returns `name` as a TOML key, which is quoted only if it has to be.
std::string toml_key(const std::string& name);

}  // namespace toroids
