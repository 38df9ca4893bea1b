// Reads a file and parses it into a TomlNode. This is the only file that includes toml++, whose
// header is slow to compile.
#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <fstream>

#include "content/toml/toml_node.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{2} << 20U;
constexpr int max_nesting = 16;
constexpr std::size_t max_keys = 2000;

SourceLocation location_of(const toml::source_region& source, const SourceLocation& file) {
    return {file.file, std::max<std::size_t>(1, source.begin.line),
            std::max<std::size_t>(1, source.begin.column)};
}

TomlNode convert_toml_node(const toml::node& source, std::string_view key,
                           const SourceLocation& key_location, int depth) {
    TomlNode node{.location = location_of(source.source(), key_location),
                  .key = std::string(key),
                  .key_location = key_location};
    if (depth > max_nesting)
        node.fail(fmt::format("values nest more than {} deep; flatten them", max_nesting));
    if (const auto* table = source.as_table()) {
        if (table->size() > max_keys)
            node.fail(fmt::format("this table has {} keys, and the limit is {}; remove some",
                                  table->size(), max_keys));
        for (const auto& [name, child] : *table) {
            node.children.push_back(convert_toml_node(
                child, name.str(), location_of(name.source(), key_location), depth + 1));
        }
        std::ranges::sort(node.children, {}, [](const TomlNode& child) {
            return std::pair(child.key_location.line, child.key_location.column);
        });
    } else if (const auto* list = source.as_array()) {
        node.kind = TomlNode::Kind::List;
        for (const auto& child : *list)
            node.children.push_back(convert_toml_node(child, key, key_location, depth + 1));
    } else if (const auto* text = source.as_string()) {
        node.kind = TomlNode::Kind::Text;
        node.string_value = text->get();
    } else if (const auto* flag = source.as_boolean()) {
        node.kind = TomlNode::Kind::Boolean;
        node.value = flag->get() ? 1 : 0;
    } else if (source.is_number()) {
        node.kind = TomlNode::Kind::Number;
        node.value = source.is_integer() ? static_cast<double>(source.as_integer()->get())
                                         : source.as_floating_point()->get();
    } else {
        node.kind = TomlNode::Kind::Date;
    }
    return node;
}

// toml++ limits the nesting of values but not of dotted keys, and a long enough `a.a.a...`
// overflows its stack. A key lies on one line, so count each line's dots, leaving out what may be
// decimal points: at most one, between digits, after each comma.
void reject_deep_dotted_keys(std::string_view text, SourceLocation location) {
    constexpr int max_dots = 256;
    int dots = 0;
    bool in_fraction = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto is_digit = [&](std::size_t at) {
            return at < text.size() && text[at] >= '0' && text[at] <= '9';
        };
        if (text[i] == '\n') {
            ++location.line;
            dots = 0;
        }
        if (text[i] == ',') in_fraction = false;
        if (text[i] != '.') continue;
        const bool is_decimal_point = !in_fraction && is_digit(i - 1) && is_digit(i + 1);
        in_fraction = true;
        if (!is_decimal_point && ++dots > max_dots)
            location.fail(fmt::format("keys nest more than {} deep; flatten them", max_nesting));
    }
}

std::string_view parse_error_hint(std::string_view description) {
    if (description.find("utf-8") != std::string_view::npos) return "; save the file as UTF-8";
    if (description.find("parsing value") != std::string_view::npos ||
        description.find("parsing boolean") != std::string_view::npos)
        return "; put text in \"quotes\", and lists in [brackets]";
    return "";
}

}  // namespace

TomlNode parse_toml(std::string_view text, const std::string& file_name) {
    const SourceLocation start = SourceLocation::start_of(file_name);
    if (text.size() > max_file_bytes) start.fail("the file is larger than the limit of 2 MiB");
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") ||
        text.substr(0, 2).find('\0') != std::string_view::npos) {
        start.fail("the file is UTF-16, or not text; save it as UTF-8");
    }
    reject_deep_dotted_keys(text, start);
    try {
        TomlNode root = convert_toml_node(toml::parse(text), "", start, 0);
        root.string_value = text;
        return root;
    } catch (const toml::parse_error& error) {
        location_of(error.source(), start)
            .fail(fmt::format("not valid TOML: {}{}", error.description(),
                              parse_error_hint(error.description())));
    }
}

TomlNode read_toml(const std::filesystem::path& file) {
    return parse_toml(read_text(file), file.string());
}

std::string read_text(const std::filesystem::path& file) {
    const SourceLocation start = SourceLocation::start_of(file.string());
    std::error_code error;
    if (std::filesystem::is_directory(file, error))
        start.fail("this is a folder; name a .toml file");
    std::ifstream stream(file, std::ios::binary);
    if (!stream) start.fail("cannot read the file: " + std::generic_category().message(errno));
    std::string text;
    for (std::array<char, 1U << 14U> block{}; stream && text.size() <= max_file_bytes;) {
        stream.read(block.data(), block.size());
        text.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    }
    return text;
}

std::string toml_string(const std::string& text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') quoted += '\\';
        const bool is_plain = c != '\x7f' && static_cast<unsigned char>(c) >= ' ';
        quoted += is_plain ? std::string(1, c) : fmt::format("\\u{:04x}", c);
    }
    return quoted + '"';
}

std::string toml_key(const std::string& name) {
    const bool is_bare = !name.empty() && std::ranges::all_of(name, [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
    });
    return is_bare ? name : toml_string(name);
}

}  // namespace toroids
