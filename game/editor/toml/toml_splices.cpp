#include "editor/toml/toml_splices.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "content/toml/toml_writer.hpp"
#include "editor/toml/toml_values.hpp"

namespace toroids::editor {
namespace {

using SyntaxForm = TomlSyntax::Form;

// A list of tables that would be wider than this has a line for each table.
constexpr std::size_t max_list_columns = 90;

bool is_blank(std::string_view text) {
    return text.find_first_not_of(" \t\r\n") == std::string_view::npos;
}

bool is_list_of_tables(const TomlNode& value) {
    return !elements_of(&value).empty() && std::ranges::all_of(value.children, is_table);
}

std::vector<std::string> inline_texts(std::span<const TomlNode> values) {
    std::vector<std::string> texts(values.size());
    std::ranges::transform(values, texts.begin(), to_inline_toml);
    return texts;
}

std::string format_table_list(const std::vector<std::string>& tables) {
    std::string line = fmt::format("[{}]", fmt::join(tables, ", "));
    if (line.size() <= max_list_columns) return line;
    return fmt::format("[\n  {},\n]", fmt::join(tables, ",\n  "));
}

std::string format_key_line(const std::string& key, const TomlNode& value) {
    return fmt::format("{} = {}\n", key,
                       is_list_of_tables(value) ? format_table_list(inline_texts(value.children))
                                                : to_inline_toml(value));
}

std::string format_sections(std::string_view header, std::span<const TomlNode> tables) {
    std::string text;
    for (const TomlNode& table : tables) {
        text += fmt::format("\n{}\n", header);
        for (const TomlNode& entry : table.children)
            text += format_key_line(toml_key(entry.key), entry);
    }
    return text;
}

// Returns where the comments directly above a line begin. Those that open the file are its own.
std::size_t comments_above(std::string_view text, std::size_t line) {
    const std::size_t top = line_start(text, 0);
    std::size_t first = line;
    while (first > top) {
        const std::size_t above = line_start(text, first - 1);
        if (text[text.find_first_not_of(" \t", above)] != '#') return first;
        first = above;
    }
    return line;
}

// Returns the position after the comma that follows a value, if one does.
std::optional<std::size_t> after_comma(std::string_view text, const TomlSyntax& node) {
    const std::size_t next = skip_blanks(text, node.value.end);
    return text.substr(next).starts_with(',') ? std::optional(next + 1) : std::nullopt;
}

// The whole lines of an inline entry, and the comment at their end.
struct EntryLines {
    TextSpan lines;
    TextSpan trailing_comment;
};

// Returns nothing if the entry shares a line with other syntax.
std::optional<EntryLines> own_lines(std::string_view text, const TomlSyntax& node) {
    const std::size_t end = after_comma(text, node).value_or(node.value.end);
    const TextSpan lines{line_start(text, node.start), next_line(text, node.value.end)};
    if (!is_blank(TextSpan{lines.begin, node.start}.in(text)) || end > lines.end ||
        skip_blanks(text, end) < lines.end)
        return std::nullopt;
    return EntryLines{lines, {end, text.find_first_of("\r\n", end)}};
}

// Adds the spans of a section and of those inside it, each with its comments.
void collect_sections(std::string_view text, const TomlSyntax& node, std::vector<TextSpan>& spans) {
    if (node.form == SyntaxForm::Section)
        spans.push_back({comments_above(text, line_start(text, node.start)), node.end_of_keys});
    if (node.is_inline()) return;
    for (const TomlSyntax& child : node.children) collect_sections(text, child, spans);
}

TextSpan section_extent(std::string_view text, const TomlSyntax& section) {
    std::vector<TextSpan> spans;
    collect_sections(text, section, spans);
    return {spans.front().begin, std::ranges::max(spans, {}, &TextSpan::end).end};
}

// Returns where the last of a table's keys ends, dotted keys included, or 0 if it has none.
std::size_t end_of_last_key(const TomlSyntax& table, bool is_scalars_only) {
    std::size_t end = 0;
    for (const TomlSyntax& child : table.children) {
        if (child.form == SyntaxForm::Scalar || (child.is_inline() && !is_scalars_only)) {
            end = std::max(end, child.value.end);
        } else if (child.form == SyntaxForm::Implied && !is_scalars_only) {
            end = std::max(end, end_of_last_key(child, false));
        }
    }
    return end;
}

TextSplice insertion(std::size_t position, std::string text) {
    return {{position, position}, std::move(text)};
}

TextSplices remove_sections(std::string_view text, const TomlSyntax& section) {
    std::vector<TextSpan> spans;
    collect_sections(text, section, spans);
    TextSplices splices;
    for (TextSpan span : spans) {
        const std::size_t above = line_start(text, std::max<std::size_t>(span.begin, 1) - 1);
        if (is_blank(TextSpan{above, span.begin}.in(text))) span.begin = above;
        splices.push_back({span});
    }
    return splices;
}

TextSplices remove_within_line(std::string_view text, const TomlSyntax& node,
                               const TomlSyntax& container) {
    if (const auto end = after_comma(text, node))
        return {{{node.start, text.find_first_not_of(" \t", *end)}}};
    // The last entry takes the comma before it, if that is on its line.
    const std::size_t before = text.find_last_not_of(" \t", node.start - 1);
    if (text[before] == ',') return {{{before, node.value.end}}};
    return {{{before == container.value.begin ? before + 1 : node.start, node.value.end}}};
}

// Returns the length of the longest part of `path` that leads to a node which `accepts` accepts.
std::size_t depth_of_last(const TomlSyntax& root, const TomlPath& path,
                          bool (*accepts)(const TomlSyntax&)) {
    std::size_t depth = path.steps.size() - 1;
    for (; depth > 0; --depth) {
        const TomlSyntax* node = find_at(root, path.first(depth));
        if (node != nullptr && accepts(*node)) break;
    }
    return depth;
}

// The container of a key is the section or the inline value in which it is written.
std::size_t container_depth(const TomlSyntax& root, const TomlPath& path) {
    return depth_of_last(root, path,
                         [](const TomlSyntax& node) { return node.form != SyntaxForm::Implied; });
}

}  // namespace

void TomlSplicer::replace(const TomlSyntax& node, const TomlNode& old, const TomlNode& value,
                          TextSplices& splices) const {
    const auto is_same_entry = [&](const TomlSyntax& entry, const TomlNode& wanted) {
        return entry.is_inline() && (!is_table(value) || ai::same_name(entry.key, wanted.key));
    };
    const bool has_same_shape =
        old.kind == value.kind && std::ranges::equal(node.children, value.children, is_same_entry);
    if (!has_same_shape || old.value != value.value || old.string_value != value.string_value) {
        splices.push_back({node.value, to_inline_toml(value)});
        return;
    }
    for (std::size_t i = 0; i < value.children.size(); ++i)
        replace(node.children[i], old.children[i], value.children[i], splices);
}

TextSplice TomlSplicer::add_key(const TomlPath& path, const TomlNode& value) const {
    const std::size_t depth = container_depth(root, path);
    const TomlSyntax& container = *find_at(root, path.first(depth));
    if (container.form != SyntaxForm::Section && container.form != SyntaxForm::InlineTable)
        throw ContentError("'" + container.key + "' is not a table; mend it in the text");
    std::vector<std::string> parts;
    for (std::size_t i = depth; i < path.steps.size(); ++i) {
        const TomlSyntax* known = find_at(root, path.first(i + 1));
        parts.push_back(toml_key(known ? known->key : std::get<std::string>(path.steps[i])));
    }
    const std::string key = fmt::format("{}", fmt::join(parts, "."));
    if (container.is_inline()) {
        const std::string entry = key + " = " + to_inline_toml(value);
        if (container.children.empty()) return {container.value, "{ " + entry + " }"};
        return insertion(end_of_last_key(container, false), ", " + entry);
    }
    const bool is_top_level = path.steps.size() == 1;
    if (is_top_level && is_table(value))
        return insertion(text.size(), format_sections("[" + key + "]", {&value, 1}));
    if (is_top_level && is_list_of_tables(value))
        return insertion(text.size(), format_sections("[[" + key + "]]", value.children));

    // A key goes beside its kind: a dotted key after its siblings, and a setting after the
    // settings.
    const std::size_t table_depth =
        depth_of_last(root, path, [](const TomlSyntax&) { return true; });
    const std::size_t end = end_of_last_key(*find_at(root, path.first(table_depth)), is_top_level);
    return insertion(end > 0 ? next_line(text, end) : container.end_of_keys,
                     format_key_line(key, value));
}

TextSplice TomlSplicer::append(const TomlSyntax& list, std::span<const TomlNode> values) const {
    if (list.form == SyntaxForm::SectionList) {
        const TomlSyntax& last = list.children.back();
        return insertion(section_extent(text, last).end,
                         format_sections(last.value.in(text), values));
    }
    const std::vector<std::string> added = inline_texts(values);
    const bool is_one_line = list.value.in(text).find('\n') == std::string_view::npos;
    if (is_one_line && is_table(values.front()) && own_lines(text, list)) {
        std::vector<std::string> tables;
        tables.reserve(list.children.size() + added.size());
        for (const TomlSyntax& element : list.children) tables.emplace_back(element.value.in(text));
        tables.insert(tables.end(), added.begin(), added.end());
        return {list.value, format_table_list(tables)};
    }
    if (list.children.empty())
        return insertion(list.value.end - 1, fmt::format("{}", fmt::join(added, ", ")));
    const TomlSyntax& last = list.children.back();
    const auto lines = own_lines(text, last);
    if (!lines) return insertion(last.value.end, fmt::format(", {}", fmt::join(added, ", ")));
    const TextSpan rest{last.value.end, lines->lines.end};
    std::string replacement = (after_comma(text, last) ? "" : ",") + std::string(rest.in(text));
    for (const std::string& element : added)
        replacement +=
            fmt::format("{}{},\n", TextSpan{lines->lines.begin, last.start}.in(text), element);
    return {rest, replacement};
}

TextSplices TomlSplicer::remove(const TomlPath& path) const {
    const TomlSyntax& node = *find_at(root, path);
    if (node.form == SyntaxForm::Section) return remove_sections(text, node);
    const TomlSyntax& container = *find_at(root, path.first(container_depth(root, path)));
    const auto own = own_lines(text, node);
    if (!own) return remove_within_line(text, node, container);
    if (container.form == SyntaxForm::InlineList)
        return {{{comments_above(text, own->lines.begin), own->lines.end}}};
    const TextSpan comment{text.find_first_not_of(" \t", node.value.end), own->lines.end};
    return {{is_blank(comment.in(text)) ? own->lines : TextSpan{node.start, comment.begin}}};
}

TextSplices TomlSplicer::swap(const TomlSyntax& a, const TomlSyntax& b) const {
    TextSplices splices;
    const auto exchange = [&](TextSpan first, TextSpan second) {
        splices.push_back({first, std::string(second.in(text))});
        splices.push_back({second, std::string(first.in(text))});
    };
    if (a.form == SyntaxForm::Section) {
        exchange(section_extent(text, a), section_extent(text, b));
        return splices;
    }
    const auto of_a = own_lines(text, a);
    const auto of_b = own_lines(text, b);
    if (of_a && of_b) {
        exchange({comments_above(text, of_a->lines.begin), of_a->lines.begin},
                 {comments_above(text, of_b->lines.begin), of_b->lines.begin});
        exchange(of_a->trailing_comment, of_b->trailing_comment);
    }
    exchange(a.value, b.value);
    return splices;
}

}  // namespace toroids::editor
