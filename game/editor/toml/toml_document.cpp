#include "editor/toml/toml_document.hpp"

#include "editor/toml/toml_values.hpp"

namespace toroids::editor {

TomlDocument::TomlDocument(std::string text, const std::string& file_name)
    : text_(std::move(text)),
      line_break_(text_.find("\r\n") == std::string::npos ? "\n" : "\r\n"),
      lacks_last_line_break_(!text_.empty() && !text_.ends_with('\n')),
      root_(std::make_shared<const TomlNode>(parse_toml(text_, file_name))) {
    if (lacks_last_line_break_) text_ += line_break_;
    syntax_ = std::make_shared<const TomlSyntax>(scan_toml(text_));
}

std::string TomlDocument::text() const {
    const bool trims = lacks_last_line_break_ && text_.ends_with(line_break_);
    return text_.substr(0, text_.size() - (trims ? line_break_.size() : 0));
}

const TomlNode& TomlDocument::root() const {
    if (!root_) root_ = std::make_shared<const TomlNode>(parse_toml(text_, ""));
    return *root_;
}

std::size_t TomlDocument::count(const TomlPath& path) const {
    const TomlSyntax* node = syntax_at(path);
    return node ? node->children.size() : 0;
}

void TomlDocument::apply(TextSplices splices) {
    if (splices.empty()) return;
    std::ranges::sort(splices, {}, [](const TextSplice& splice) {
        return std::pair(splice.span.begin, splice.span.end);
    });
    std::string edited;
    std::size_t copied = 0;
    for (const auto& [span, text] : splices) {
        // The removals of two neighbours may both take the comma between them.
        if (span.begin > copied) edited += TextSpan{copied, span.begin}.in(text_);
        copied = std::max(copied, span.end);
        for (const char c : text) {
            const bool is_bare_break = c == '\n' && !edited.ends_with('\r');
            edited += is_bare_break ? line_break_ : std::string_view(&c, 1);
        }
    }
    text_ = edited + text_.substr(copied);
    root_.reset();
    syntax_ = std::make_shared<const TomlSyntax>(scan_toml(text_));
}

void TomlDocument::set_all(const std::vector<Assignment>& assignments) {
    TextSplices splices;
    std::vector<const Assignment*> additions;
    for (const Assignment& assignment : assignments) {
        const TomlSyntax* node = syntax_at(assignment.path);
        if (node != nullptr && node->is_inline()) {
            splicer().replace(*node, *find(assignment.path), assignment.value, splices);
        } else {
            additions.push_back(&assignment);
        }
    }
    apply(std::move(splices));
    for (const Assignment* addition : additions) {
        remove(addition->path);
        apply({splicer().add_key(addition->path, addition->value)});
    }
}

void TomlDocument::append(const TomlPath& list, const std::vector<TomlNode>& values) {
    if (values.empty()) return;
    const TomlSyntax* node = syntax_at(list);
    if (node == nullptr) {
        set(list, list_value(values));
    } else if (node->form == TomlSyntax::Form::InlineList ||
               node->form == TomlSyntax::Form::SectionList) {
        apply({splicer().append(*node, values)});
    } else {
        throw ContentError("'" + node->key + "' is not a list; mend it in the text");
    }
}

void TomlDocument::insert(const TomlPath& list, std::size_t index, const TomlNode& value) {
    append(list, {value});
    for (std::size_t i = count(list) - 1; i > index; --i) swap_elements(list, i - 1, i);
}

void TomlDocument::remove(const TomlPath& path) {
    const TomlSyntax* node = syntax_at(path);
    if (node == nullptr) return;
    if (node->is_inline() || node->form == TomlSyntax::Form::Section) {
        apply(splicer().remove(path));
        return;
    }
    // The other forms have no text of their own, and go with their last child.
    if (node->form == TomlSyntax::Form::SectionList) {
        std::vector<TomlPath> elements(node->children.size());
        for (std::size_t i = 0; i < elements.size(); ++i) elements[i] = path / i;
        remove_elements(elements);
        return;
    }
    for (; node != nullptr; node = syntax_at(path)) remove(path / node->children.back().key);
}

void TomlDocument::remove_elements(std::span<const TomlPath> paths) {
    TextSplices splices;
    for (const TomlPath& path : paths)
        std::ranges::move(splicer().remove(path), std::back_inserter(splices));
    apply(std::move(splices));
}

void TomlDocument::swap_elements(const TomlPath& list, std::size_t a, std::size_t b) {
    apply(splicer().swap(*syntax_at(list / a), *syntax_at(list / b)));
}

}  // namespace toroids::editor
