#include "content/toml/toml_node.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>

#include "toroids/ai/core/names.hpp"

namespace toroids {

void ParsedTomlFile::add_warning(const std::string& warning) {
    constexpr std::size_t max_warnings = 100;
    if (warnings.size() < max_warnings && std::ranges::count(warnings, warning) == 0)
        warnings.push_back(warning);
}

SourceLocation SourceLocation::start_of(const std::string& file_name) {
    return {std::make_shared<ParsedTomlFile>(ParsedTomlFile{file_name})};
}

std::string SourceLocation::format_message(const std::string& message) const {
    return ai::printable(fmt::format("{}:{}:{}: {}", file->name, line, column, message));
}

void SourceLocation::fail(const std::string& message) const {
    throw ContentError(format_message(message));
}

void SourceLocation::warn(const std::string& message) const {
    file->add_warning(format_message("warning: " + message));
}

void TomlNode::expect_kind(Kind wanted, std::string_view example) const {
    static constexpr std::array kind_names{"a table",  "a list",        "text",
                                           "a number", "true or false", "a date"};
    if (kind != wanted)
        fail(fmt::format("'{}' is {} here; write {}", key, kind_names.at(index_of(kind)), example));
}

float TomlNode::number(FloatRange range) const {
    if (kind == Kind::Text && string_value.ends_with('%') && range.high == 1 && range.low >= 0) {
        std::istringstream stream(string_value);
        TomlNode percentage{.kind = Kind::Number, .location = location, .key = key};
        if (std::string sign; stream >> percentage.value >> sign && sign == "%") {
            percentage.value /= 100;
            return percentage.number(range);
        }
    }
    expect_kind(Kind::Number, "a number, without quotes");
    constexpr double largest = 1e30;
    // Compare as floats, so that 0.1 in a file is within a range that ends at 0.1f.
    const float number = std::abs(value) < largest ? static_cast<float>(value) : NAN;
    if (std::isnan(number) || number < range.low || number > range.high) {
        fail(fmt::format("'{}' is {}; write a number from {} to {}", key, value, range.low,
                         range.high));
    }
    return number;
}

int TomlNode::integer(FloatRange range) const {
    expect_kind(Kind::Number, "a number, without quotes");
    number(range);
    if (value != std::round(value))
        fail(fmt::format("'{}' is {}; write a whole number", key, value));
    return static_cast<int>(value);
}

bool TomlNode::boolean() const {
    expect_kind(Kind::Boolean, "true or false, without quotes");
    return value != 0;
}

const std::string& TomlNode::text() const {
    expect_kind(Kind::Text, "text in quotes");
    return string_value;
}

const std::string& TomlNode::single_line(std::size_t max_length) const {
    if (ai::count_characters(text()) > max_length ||
        std::ranges::any_of(text(), [](unsigned char c) { return c < ' '; }))
        fail(fmt::format("'{}' does not fit; write one line of at most {} characters", key,
                         max_length));
    return text();
}

Vec2 TomlNode::pair(FloatRange range) const {
    expect_kind(Kind::List, "two numbers, as in [10, 20]");
    if (children.size() != 2) {
        fail(fmt::format("'{}' has {} values; write two, as in [10, 20.5]", key, children.size()));
    }
    return {children[0].number(range), children[1].number(range)};
}

Colour TomlNode::colour() const {
    const std::string& code = text();
    const char* const end = code.data() + code.size();
    std::uint32_t hex = 0;
    if (code.size() != 7 || code[0] != '#' || std::from_chars(&code[1], end, hex, 16).ptr != end) {
        fail(fmt::format("'{}' is not a colour; write one such as \"#40e0ff\"", code));
    }
    return rgb(hex);
}

Polyline TomlNode::polyline() const {
    Polyline points;
    for (const TomlNode& point : list(64)) points.push_back(point.pair({-300, 300}));
    if (points.size() < 2) fail(fmt::format("a line in '{}' needs at least two points", key));
    return points;
}

std::span<const TomlNode> TomlNode::list(std::size_t max_count) const {
    expect_kind(Kind::List, kind == Kind::Table ? fmt::format("[[{}]], with two brackets", key)
                                                : "a list in [brackets]");
    if (children.size() > max_count) {
        children[max_count].fail(
            fmt::format("'{}' has {} entries; the limit is {}", key, children.size(), max_count));
    }
    return children;
}

std::span<const TomlNode> TomlNode::entries() const {
    expect_kind(Kind::Table, fmt::format("a table: [{}], or {{ key = value }}", key));
    return children;
}

const TomlNode* TomlNode::peek(std::string_view name) const {
    for (const TomlNode& entry : children) {
        if (ai::same_name(entry.key, name)) return &entry;
    }
    return nullptr;
}

std::size_t TomlNode::choice(std::string_view what, std::span<const std::string> names) const {
    if (const auto index = ai::find_name(names, text())) return *index;
    fail(ai::unknown_name(what, text(), names));
}

}  // namespace toroids
