// A parsed TOML value that remembers where it came from. Each accessor checks the type and range,
// and throws a ContentError that names the place and the fix.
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

/// A file that is being read. All of its nodes share it.
struct ParsedFile {
    std::string name;
    Warnings warnings;

    /// Leaves out a repeat, and any after the first hundred.
    void add_warning(const std::string& warning);
};

struct SourceLocation {
    std::shared_ptr<ParsedFile> file;
    std::size_t line = 1;
    std::size_t column = 1;

    static SourceLocation start_of(const std::string& file_name);

    /// "file:line:column: message".
    std::string locate(const std::string& message) const;
    [[noreturn]] void fail(const std::string& message) const;
    void warn(const std::string& message) const;
};

/// Both ends are allowed.
struct FloatRange {
    float low = 0;
    float high = 0;
};

struct TomlNode {
    enum class Kind : std::uint8_t { Table, List, Text, Number, Flag, Date };

    Kind kind = Kind::Table;
    SourceLocation place;
    std::string key;  ///< what it, or the list that holds it, is called
    SourceLocation key_place;
    double value = 0;                ///< of a number or a flag
    std::string characters;          ///< of text; or, for the root, the whole file
    std::vector<TomlNode> children;  ///< of a table or list, in the file's order

    [[noreturn]] void fail(const std::string& message) const { place.fail(message); }
    void warn(const std::string& message) const { place.warn(message); }

    /// Where the range is from 0 to 1, a percentage in quotes will do too.
    float number(FloatRange range) const;
    int whole(FloatRange range) const;
    bool flag() const;
    const std::string& text() const;
    /// Text with no line break, of at most `most` characters.
    const std::string& line(std::size_t most) const;
    Vec2 pair(FloatRange range) const;
    Colour colour() const;
    Polyline polyline() const;
    std::span<const TomlNode> list(std::size_t most) const;
    std::span<const TomlNode> entries() const;
    /// A look at one entry, in any letter case, or null. To read a table, use Table.
    const TomlNode* peek(std::string_view name) const;
    /// The index of this text among `names`. `what` is for the error: "unknown WHAT 'x'".
    std::size_t choice(std::string_view what, std::span<const std::string> names) const;

private:
    void expect(Kind wanted, std::string_view example) const;
};

TomlNode parse_toml(std::string_view text, const std::string& file_name);
TomlNode read_toml(const std::filesystem::path& file);
/// Its bytes, or enough of them to show that it is too large. Throws ContentError.
std::string read_text(const std::filesystem::path& file);

/// As a TOML string.
std::string in_quotes(const std::string& text);
/// In quotes only if it needs them.
std::string toml_key(const std::string& name);

}  // namespace toroids
