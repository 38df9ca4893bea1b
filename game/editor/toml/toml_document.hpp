// A TOML file that is edited without loss. The document is the file's text, and an edit rewrites
// only the bytes of what it changes. Comments, order, spelling and line ends all stay as they were.
#pragma once

#include <memory>

#include "editor/toml/toml_splices.hpp"

namespace toroids::editor {

class TomlDocument {
public:
    struct Assignment {
        TomlPath path;
        TomlNode value;
    };

    /// Throws ContentError, which names `file_name`, if the text is not valid TOML.
    explicit TomlDocument(std::string text, const std::string& file_name = "");

    std::string text() const;
    /// These two throw ContentError if an edit has broken a limit, such as that of a file's size.
    /// Their results are valid until the next edit.
    const TomlNode& root() const;
    const TomlNode* find(const TomlPath& path) const { return find_at(root(), path); }
    /// Returns the number of elements or keys at `path`.
    std::size_t count(const TomlPath& path) const;

    // An edit throws ContentError if the file has another type where it needs a table or a list.

    /// Replaces a value, or adds a key. Every index in the path must exist.
    void set(const TomlPath& path, const TomlNode& value) { set_all({{path, value}}); }
    /// The same, in one pass over the text. No path may lie inside another.
    void set_all(const std::vector<Assignment>& assignments);
    /// These two add the list if it is missing.
    void append(const TomlPath& list, const std::vector<TomlNode>& values);
    void insert(const TomlPath& list, std::size_t index, const TomlNode& value);
    /// Does nothing if there is no such value.
    void remove(const TomlPath& path);
    /// Removes elements of lists, in one pass over the text.
    void remove_elements(std::span<const TomlPath> paths);
    void swap_elements(const TomlPath& list, std::size_t a, std::size_t b);

private:
    const TomlSyntax* syntax_at(const TomlPath& path) const { return find_at(*syntax_, path); }
    TomlSplicer splicer() const { return {text_, *syntax_}; }
    void apply(TextSplices splices);

    std::string text_;  // It ends with a line break, whether or not the file does.
    std::string_view line_break_;
    bool lacks_last_line_break_;
    // Copies share both trees, so a copy costs only its text.
    mutable std::shared_ptr<const TomlNode> root_;  // Null from an edit until root() is called.
    std::shared_ptr<const TomlSyntax> syntax_;
};

}  // namespace toroids::editor
