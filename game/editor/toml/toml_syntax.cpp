#include "editor/toml/toml_syntax.hpp"

#include <algorithm>

#include "editor/toml/toml_values.hpp"

namespace toroids::editor {
namespace {

class TomlScanner {
public:
    explicit TomlScanner(std::string_view text) : text_(text), at_(line_start(text, 0)) {}

    TomlSyntax scan_file() {
        // A file's first key goes under the comment that opens the file.
        while (peek() == '#') at_ = next_line(text_, at_);
        TomlSyntax root{.form = Form::Section, .end_of_keys = at_};
        TomlSyntax* section = &root;
        while (skip() != '\0') {
            if (peek() == '[') {
                section = &scan_header(root);
            } else {
                scan_entry(*section);
            }
            section->end_of_keys = at_ = next_line(text_, at_);
        }
        return root;
    }

private:
    using Form = TomlSyntax::Form;

    char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }
    char skip() {
        at_ = skip_blanks(text_, at_);
        return peek();
    }
    void skip_to(std::string_view ends) {
        at_ = std::min(text_.find_first_of(ends, at_), text_.size());
    }

    TomlSyntax& scan_header(TomlSyntax& root) {
        const std::size_t begin = at_;
        const std::size_t brackets = text_.substr(at_).starts_with("[[") ? 2 : 1;
        at_ += brackets;
        TomlSyntax* section = &scan_dotted_key(root);
        at_ += brackets;
        if (brackets == 2) {
            section->form = Form::SectionList;
            section = &section->children.emplace_back();
        }
        section->form = Form::Section;
        section->value = {begin, at_};
        section->start = begin;
        return *section;
    }

    // Returns the node that the key names under `table`, which is added if it is new.
    TomlSyntax& scan_dotted_key(TomlSyntax& table) {
        skip();
        const std::string key = scan_key();
        const auto known = std::ranges::find(table.children, key, &TomlSyntax::key);
        TomlSyntax& child = known != table.children.end()
                                ? *known
                                : table.children.emplace_back(TomlSyntax{.key = key});
        if (skip() != '.') return child;
        ++at_;
        return scan_dotted_key(child.form == Form::SectionList ? child.children.back() : child);
    }

    std::string scan_key() {
        const std::size_t begin = at_;
        if (skip_string()) return parse_value(TextSpan{begin, at_}.in(text_)).string_value;
        skip_to(" \t.=]");
        return std::string(TextSpan{begin, at_}.in(text_));
    }

    void scan_entry(TomlSyntax& table) {
        const std::size_t begin = at_;
        TomlSyntax& entry = scan_dotted_key(table);
        ++at_;  // the equals sign
        skip();
        scan_value(entry);
        entry.start = begin;
    }

    void scan_value(TomlSyntax& node) {
        node.start = node.value.begin = at_;
        node.form = Form::Scalar;
        if (peek() == '[' || peek() == '{') {
            scan_elements(node);
        } else if (!skip_string()) {
            skip_to(",]}#\r\n");
            at_ = text_.find_last_not_of(" \t", at_ - 1) + 1;
        }
        node.value.end = at_;
    }

    void scan_elements(TomlSyntax& node) {
        const bool is_list = peek() == '[';
        node.form = is_list ? Form::InlineList : Form::InlineTable;
        for (++at_; skip() != (is_list ? ']' : '}');) {
            if (peek() == ',') {
                ++at_;
            } else if (is_list) {
                scan_value(node.children.emplace_back());
            } else {
                scan_entry(node);
            }
        }
        ++at_;
    }

    // Returns false if no string begins here.
    bool skip_string() {
        const char quote = peek();
        if (quote != '"' && quote != '\'') return false;
        std::string delimiter(3, quote);
        if (!text_.substr(at_).starts_with(delimiter)) delimiter.resize(1);
        for (at_ += delimiter.size(); !text_.substr(at_).starts_with(delimiter);)
            at_ += quote == '"' && peek() == '\\' ? 2U : 1U;
        // A string of several lines may have quotes just before its closing three.
        while (peek() == quote) ++at_;
        return true;
    }

    std::string_view text_;
    std::size_t at_;
};

}  // namespace

TomlSyntax scan_toml(std::string_view text) { return TomlScanner(text).scan_file(); }

std::size_t line_start(std::string_view text, std::size_t position) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    const std::size_t newline = text.substr(0, position).rfind('\n');
    if (newline != std::string_view::npos) return newline + 1;
    return text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

std::size_t next_line(std::string_view text, std::size_t position) {
    const std::size_t newline = text.find('\n', position);
    return newline == std::string_view::npos ? text.size() : newline + 1;
}

std::size_t skip_blanks(std::string_view text, std::size_t position) {
    while (true) {
        position = std::min(text.find_first_not_of(" \t\r\n", position), text.size());
        if (!text.substr(position).starts_with('#')) return position;
        position = next_line(text, position);
    }
}

}  // namespace toroids::editor
