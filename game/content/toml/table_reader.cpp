#include "content/toml/table_reader.hpp"

#include <fmt/format.h>

#include "toroids/ai/core/names.hpp"

namespace toroids {

TableReader::TableReader(const TomlNode& node, const TableReader* outer)
    : node_(&node),
      top_level_(outer != nullptr && outer->node_->key.empty() ? outer : nullptr),
      requires_all_keys_(outer != nullptr && outer->requires_all_keys_),
      lenient_(outer != nullptr && outer->lenient_) {}

void TableReader::open(const TomlNode& node, const TableReadCallback& reader) {
    TableReader(node, nullptr).run(reader);
}

void TableReader::open_file(const TomlNode& root, const TableReadCallback& reader) {
    constexpr int newest_format = 1;
    if (root.children.empty()) root.fail("the file is empty; see docs/levels.md for an example");
    open(root, [&](TableReader& table) {
        const TomlNode* format = table.find("format");
        if (format && format->integer({1, 1e6f}) > newest_format) {
            format->fail(fmt::format(
                "format {} is newer than this game, which reads format {}; update Toroids",
                format->value, newest_format));
        }
        reader(table);
    });
}

void TableReader::open_leniently(const TomlNode& root, const TableReadCallback& reader) {
    TableReader table(root, nullptr);
    table.lenient_ = true;
    table.run(reader);
}

void TableReader::try_read(const std::function<void()>& read) const {
    try {
        read();
    } catch (const ContentError& error) {
        if (!lenient_) throw;
        node_->location.file->add_warning(error.what());
    }
}

void TableReader::reject_unknown_key(const TomlNode& entry) const {
    if (top_level_ != nullptr && ai::find_name(top_level_->requested_keys_, entry.key)) {
        entry.key_location.fail(fmt::format(
            "'{}' is inside '{}' here; move it to the top of the file, above every [table]",
            entry.key, node_->key));
    }
    entry.key_location.fail(ai::unknown_name("key", entry.key, requested_keys_));
}

void TableReader::run(const TableReadCallback& reader) {
    const auto entries = node_->entries();
    reader(*this);
    for (const TomlNode& entry : entries) {
        if (!ai::find_name(requested_keys_, entry.key))
            try_read([&] { reject_unknown_key(entry); });
    }
}

const TomlNode* TableReader::find(std::string_view key) {
    if (!ai::find_name(requested_keys_, key)) requested_keys_.emplace_back(key);
    const TomlNode* found = nullptr;
    for (const TomlNode& entry : node_->children) {
        if (!ai::same_name(entry.key, key)) continue;
        if (found) {
            entry.key_location.fail(
                fmt::format("'{}' is also spelt '{}' on line {}; keep one spelling", entry.key,
                            found->key, found->key_location.line));
        }
        found = &entry;
    }
    return found;
}

const TomlNode& TableReader::get(std::string_view key) {
    if (const TomlNode* found = find(key)) return *found;
    const std::string missing =
        fmt::format("{} has no '{}'; add it",
                    node_->key.empty() ? "the file" : "this '" + node_->key + "'", key);
    // A key that has not been requested yet may still be valid, so the message only asks whether it
    // is a misspelling.
    for (const TomlNode& entry : node_->children) {
        if (!ai::find_name(requested_keys_, entry.key) && ai::looks_like(entry.key, key)) {
            entry.key_location.fail(
                fmt::format("{}, or is '{}' a misspelling of it?", missing, entry.key));
        }
    }
    node_->fail(missing);
}

void TableReader::read(std::string_view key, float& value, FloatRange range) {
    if (const TomlNode* node = find_or_require(key)) value = node->number(range);
}

void TableReader::read(std::string_view key, int& value, FloatRange range) {
    if (const TomlNode* node = find_or_require(key)) value = node->integer(range);
}

void TableReader::read(std::string_view key, Ticks& value, FloatRange seconds) {
    if (const TomlNode* node = find_or_require(key)) value = to_ticks(node->number(seconds));
}

void TableReader::read(std::string_view key, Angle& value, FloatRange in_degrees) {
    if (const TomlNode* node = find_or_require(key)) value = degrees(node->number(in_degrees));
}

void TableReader::read(std::string_view key, Vec2& value, FloatRange range) {
    if (const TomlNode* node = find_or_require(key)) value = node->pair(range);
}

void TableReader::read(std::string_view key, FloatRange& value, FloatRange range) {
    const TomlNode* node = find_or_require(key);
    if (!node) return;
    const Vec2 bounds =
        node->kind == TomlNode::Kind::List ? node->pair(range) : Vec2{1, 1} * node->number(range);
    if (bounds.x > bounds.y)
        node->fail(fmt::format("'{}' runs backwards; write the lower number first", key));
    value = {bounds.x, bounds.y};
}

void TableReader::read(std::string_view key, bool& value) {
    if (const TomlNode* node = find_or_require(key)) value = node->boolean();
}

void TableReader::read(std::string_view key, Colour& value) {
    if (const TomlNode* node = find_or_require(key)) value = node->colour();
}

void TableReader::read(std::string_view key, std::string& value, std::size_t max_length) {
    if (const TomlNode* node = find_or_require(key)) value = node->single_line(max_length);
}

void TableReader::section(std::string_view key, const TableReadCallback& reader) {
    try_read([&] {
        if (const TomlNode* node = find_or_require(key)) TableReader(*node, this).run(reader);
    });
}

void TableReader::for_each_table(std::string_view key, std::size_t max_count,
                                 const TableReadCallback& reader) {
    try_read([&] {
        const TomlNode* node = find_or_require(key);
        if (!node) return;
        for (const TomlNode& item : node->list(max_count))
            try_read([&] { TableReader(item, this).run(reader); });
    });
}

}  // namespace toroids
