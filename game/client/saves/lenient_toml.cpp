#include "client/saves/lenient_toml.hpp"

#include <algorithm>
#include <optional>
#include <sstream>

namespace toroids {
namespace {

// Each line is parsed together with all the lines kept before it, so the work is quadratic.
constexpr std::size_t max_salvage_lines = 2000;
constexpr std::size_t max_lines_per_value = 6;

bool is_valid_toml(const std::string& text) try {
    parse_toml(text, "");
    return true;
} catch (const ContentError&) {
    return false;
}

std::string trimmed(const std::string& text) {
    const std::size_t first = text.find_first_not_of(" \t\r");
    if (first == std::string::npos) return "";
    return text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

// `shake = off` becomes `shake = "off"`.
std::string with_value_quoted(const std::string& line) {
    const std::size_t equals = line.find('=');
    if (equals == std::string::npos) return line;
    const std::string value = trimmed(line.substr(equals + 1, line.find('#') - equals - 1));
    if (value.empty() || value.find_first_of("\"'[]{}") != std::string::npos) return line;
    return line.substr(0, equals + 1) + ' ' + toml_string(value);
}

// Returns the text to keep for the value that starts on the first of `lines`, or nothing if the
// value cannot be made valid.
std::optional<std::string> salvage_value(const std::string& kept,
                                         std::span<const std::string> lines) {
    std::string value;
    for (const std::string& line : lines.first(std::min(lines.size(), max_lines_per_value))) {
        value += line + '\n';
        if (is_valid_toml(kept + value)) return value;
    }
    value = with_value_quoted(lines.front()) + '\n';
    return is_valid_toml(kept + value) ? std::optional(value) : std::nullopt;
}

// A dropped line is replaced by an empty line, so that the other lines keep their numbers.
TomlNode parse_valid_lines(std::span<const std::string> lines, const std::string& file_name) {
    const auto is_header = [&](std::size_t i) { return trimmed(lines[i]).starts_with('['); };
    std::string kept;
    std::vector<std::size_t> dropped;
    for (std::size_t i = 0; i < lines.size();) {
        if (const auto value = salvage_value(kept, lines.subspan(i))) {
            kept += *value;
            i += static_cast<std::size_t>(std::ranges::count(*value, '\n'));
            continue;
        }
        dropped.push_back(i);
        // The keys under a bad header would fall into the table before it.
        const bool drops_table = is_header(i);
        do {
            kept += '\n';
            ++i;
        } while (drops_table && i < lines.size() && !is_header(i));
    }
    TomlNode root = parse_toml(kept, file_name);
    for (const std::size_t i : dropped) {
        constexpr std::size_t max_shown = 40;
        const std::string line = trimmed(lines[i]);
        root.location.file->add_warning(SourceLocation{root.location.file, i + 1}.format_message(
            (line.size() <= max_shown ? "'" + line + "'" : "this line") +
            (is_header(i) ? " is not a valid table, or is a repeat; its keys go with it"
                          : " is not valid TOML, or is a repeat")));
    }
    return root;
}

TomlNode parse_or_salvage(const std::string& text, const std::string& file_name) try {
    return parse_toml(text, file_name);
} catch (const ContentError& error) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; lines.size() <= max_salvage_lines && std::getline(stream, line);)
        lines.push_back(line);
    if (lines.size() <= max_salvage_lines) {
        if (TomlNode root = parse_valid_lines(lines, file_name); !root.children.empty())
            return root;
    }
    TomlNode empty_root{.location = SourceLocation::start_of(file_name)};
    empty_root.location.file->add_warning(error.what());
    return empty_root;
}

void use_underscores(TomlNode& node) {
    std::ranges::replace_if(node.key, [](char c) { return c == '-' || c == ' '; }, '_');
    for (TomlNode& child : node.children) use_underscores(child);
}

}  // namespace

TomlNode salvage_toml(const std::string& text, const std::string& file_name) {
    TomlNode root = parse_or_salvage(text, file_name);
    use_underscores(root);
    return root;
}

}  // namespace toroids
