// Reads and writes the kinds of value that several save files have. In a lenient table, a function
// that takes a key leaves its target unchanged if the key is absent or its value is invalid.
#pragma once

#include <map>

#include "content/toml/table_reader.hpp"

namespace toroids {

/// These two throw ContentError.
std::uint64_t read_uint64(const TomlNode& node);
std::int64_t read_score(const TomlNode& node);

/// Calls `table.read(key, parameters...)`, and turns its error into a warning.
template <class... Parameters>
void try_read_key(TableReader& table, std::string_view key, Parameters&&... parameters) {
    table.try_read([&] { table.read(key, parameters...); });
}

void try_read_count(TableReader& table, std::string_view key, int& count);
void try_read_uint64(TableReader& table, std::string_view key, std::uint64_t& value);
void try_read_score(TableReader& table, std::int64_t& score);

/// Returns the valid entries of a list of short texts.
std::vector<std::string> read_names(TableReader& table, std::string_view key);
/// Returns the names as a TOML list on one line.
std::string toml_list(std::vector<std::string> names);
/// Returns the line `key = [...]`, or nothing if there are no names.
std::string optional_list_field(std::string_view key, std::vector<std::string> names);

/// How often each ploy was countered, by the ploy's name.
using PloyCounters = std::map<std::string, int>;

/// These two read and write the tables `[[counter]]`. `prefix` names an outer table, as "modded."
/// does.
PloyCounters read_counters(TableReader& file);
std::string counter_tables(const PloyCounters& counters, std::string_view prefix = "");

}  // namespace toroids
