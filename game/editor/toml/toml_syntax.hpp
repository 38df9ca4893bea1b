// The concrete syntax tree of a TOML file: how each value is written, and where. The TOML parser
// gives the values, but forgets their layout.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace toroids::editor {

/// A range of bytes. `end` is not in it.
struct TextSpan {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

struct TomlSyntax {
    enum class Form : std::uint8_t {
        Section,      ///< The whole file, a `[table]`, or one `[[table]]`.
        SectionList,  ///< All the `[[table]]` sections of one name.
        Implied,      ///< A table that is only a part of dotted names, as `a` is in `a.b = 1`.
        InlineTable,
        InlineList,
        Scalar,
    };

    Form form = Form::Implied;
    std::string key;
    TextSpan value;               ///< An inline value, or a section's header.
    std::size_t start = 0;        ///< Where the key begins, or the value if there is no key.
    std::size_t end_of_keys = 0;  ///< For a section, the start of the line after its last key.
    std::vector<TomlSyntax> children;

    bool is_inline() const { return form >= Form::InlineTable; }
};

/// `text` must be valid TOML.
TomlSyntax scan_toml(std::string_view text);

/// Returns where the line that holds `position` begins. The first begins after a byte order mark.
std::size_t line_start(std::string_view text, std::size_t position);
/// Returns where the next line begins, or the end of the text.
std::size_t next_line(std::string_view text, std::size_t position);
/// Returns the first position from `position` that is not in white space or a comment.
std::size_t skip_blanks(std::string_view text, std::size_t position);

}  // namespace toroids::editor
