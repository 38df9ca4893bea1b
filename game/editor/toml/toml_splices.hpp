// Works out the smallest change of text that makes each edit of a TOML file. New text follows the
// layout of its neighbours.
//
// A comment belongs to an entry if it is directly above it, or at the end of its line.
#pragma once

#include "editor/toml/toml_path.hpp"
#include "editor/toml/toml_syntax.hpp"

namespace toroids::editor {

/// Replaces a span. An empty span inserts, and empty text deletes.
struct TextSplice {
    TextSpan span;
    std::string text;
};
using TextSplices = std::vector<TextSplice>;

struct TomlSplicer {
    std::string_view text;  ///< It must end with a line break, unless it is empty.
    const TomlSyntax& root;

    /// Rewrites only those parts of an inline value that differ. `old` is its parsed value.
    void replace(const TomlSyntax& node, const TomlNode& old, const TomlNode& value,
                 TextSplices& splices) const;
    /// Adds a key that is missing, with any missing tables above it. Throws ContentError if what is
    /// above it is not a table.
    TextSplice add_key(const TomlPath& path, const TomlNode& value) const;
    TextSplice append(const TomlSyntax& list, std::span<const TomlNode> values) const;
    /// Removes an inline value, or a section with those inside it. The comments of an element of a
    /// list go with it, and those of a key stay.
    TextSplices remove(const TomlPath& path) const;
    /// Exchanges two elements of a list, with their comments.
    TextSplices swap(const TomlSyntax& a, const TomlSyntax& b) const;
};

}  // namespace toroids::editor
