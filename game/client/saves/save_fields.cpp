#include "client/saves/save_fields.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "client/saves/lenient_toml.hpp"

namespace toroids {

// A TOML number cannot hold all 64 bits, so ids and seeds are written as strings. A number is also
// accepted in the range where a double is exact, which is well beyond any score.
std::uint64_t read_uint64(const TomlNode& node) {
    if (node.kind == TomlNode::Kind::Number) {
        node.number({0, 1e15f});
        return static_cast<std::uint64_t>(std::llround(node.value));
    }
    const std::string& text = node.text();
    const char* const first = text.data();
    const char* const last = first + text.size();
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(first, last, value);
    if (error != std::errc{} || end != last)
        node.fail("'" + node.key + "' is not a whole number; write digits alone");
    return value;
}

std::int64_t read_score(const TomlNode& node) {
    constexpr std::uint64_t max_score = 999'999'999'999'999;
    const std::uint64_t score = read_uint64(node);
    if (score > max_score) node.fail("'score' is too high; write 15 digits at most");
    return static_cast<std::int64_t>(score);
}

void try_read_count(TableReader& table, std::string_view key, int& count) {
    try_read_key(table, key, count, FloatRange{0, 1e9f});
}

void try_read_uint64(TableReader& table, std::string_view key, std::uint64_t& value) {
    table.try_read([&] {
        if (const TomlNode* node = table.find(key)) value = read_uint64(*node);
    });
}

void try_read_score(TableReader& table, std::int64_t& score) {
    table.try_read([&] {
        if (const TomlNode* node = table.find("score")) score = read_score(*node);
    });
}

std::vector<std::string> read_names(TableReader& table, std::string_view key) {
    constexpr std::size_t max_names = 1000;
    constexpr std::size_t max_length = 255;  // A mod's id is the name of a folder.
    std::vector<std::string> names;
    const TomlNode* list = table.find(key);
    if (!list) return names;
    for (const TomlNode& name : one_or_list(*list)) {
        table.try_read([&] {
            if (names.size() == max_names) list->fail("this list is too long");
            names.push_back(name.single_line(max_length));
        });
    }
    return names;
}

std::string toml_list(std::vector<std::string> names) {
    std::ranges::transform(names, names.begin(), toml_string);
    return fmt::format("[{}]", fmt::join(names, ", "));
}

std::string optional_list_field(std::string_view key, std::vector<std::string> names) {
    return names.empty() ? "" : fmt::format("{} = {}\n", key, toml_list(std::move(names)));
}

PloyCounters read_counters(TableReader& file) {
    constexpr std::size_t max_ploys = 1000;
    PloyCounters counters;
    file.for_each_table("counter", max_ploys, [&](TableReader& table) {
        int count = 0;
        try_read_count(table, "count", count);
        counters[table.get("ploy").text()] = count;
    });
    return counters;
}

std::string counter_tables(const PloyCounters& counters, std::string_view prefix) {
    std::string text;
    for (const auto& [ploy, count] : counters)
        text += fmt::format("\n[[{}counter]]\nploy = {}\ncount = {}\n", prefix, toml_string(ploy),
                            count);
    return text;
}

}  // namespace toroids
