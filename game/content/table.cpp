#include "content/table.hpp"

#include <fmt/format.h>

#include "toroids/ai/core/names.hpp"

namespace toroids {

Table::Table(const Node& node, const Table* outer)
    : node_(&node),
      file_(outer != nullptr && outer->node_->key.empty() ? outer : nullptr),
      complete_(outer != nullptr && outer->complete_),
      lenient_(outer != nullptr && outer->lenient_) {}

void Table::open(const Node& node, const Reader& reader) { Table(node, nullptr).run(reader); }

void Table::open_file(const Node& root, const Reader& reader) {
    constexpr int newest_format = 1;
    if (root.children.empty()) root.fail("the file is empty; see docs/levels.md for an example");
    open(root, [&](Table& table) {
        const Node* format = table.find("format");
        if (format && format->whole({1, 1e6f}) > newest_format) {
            format->fail(fmt::format(
                "format {} is newer than this game, which reads format {}; update Toroids",
                format->value, newest_format));
        }
        reader(table);
    });
}

void Table::open_leniently(const Node& root, const Reader& reader) {
    Table table(root, nullptr);
    table.lenient_ = true;
    table.run(reader);
}

void Table::attempt(const std::function<void()>& read) const {
    try {
        read();
    } catch (const ContentError& error) {
        if (!lenient_) throw;
        node_->place.file->add_warning(error.what());
    }
}

void Table::refuse_unknown(const Node& entry) const {
    if (file_ != nullptr && ai::find_name(file_->asked_, entry.key)) {
        entry.key_place.fail(fmt::format(
            "'{}' is inside '{}' here; move it to the top of the file, above every [table]",
            entry.key, node_->key));
    }
    entry.key_place.fail(ai::unknown_name("key", entry.key, asked_));
}

void Table::run(const Reader& reader) {
    const auto entries = node_->entries();
    reader(*this);
    for (const Node& entry : entries) {
        if (!ai::find_name(asked_, entry.key)) attempt([&] { refuse_unknown(entry); });
    }
}

const Node* Table::find(std::string_view key) {
    if (!ai::find_name(asked_, key)) asked_.emplace_back(key);
    const Node* found = nullptr;
    for (const Node& entry : node_->children) {
        if (!ai::same_name(entry.key, key)) continue;
        if (found) {
            entry.key_place.fail(
                fmt::format("'{}' is also spelt '{}' on line {}; keep one spelling", entry.key,
                            found->key, found->key_place.line));
        }
        found = &entry;
    }
    return found;
}

const Node& Table::get(std::string_view key) {
    if (const Node* found = find(key)) return *found;
    const std::string missing =
        fmt::format("{} has no '{}'; add it",
                    node_->key.empty() ? "the file" : "this '" + node_->key + "'", key);
    // A key that nobody has asked for yet may still be a real one, so this can only be a question.
    for (const Node& entry : node_->children) {
        if (!ai::find_name(asked_, entry.key) && ai::looks_like(entry.key, key)) {
            entry.key_place.fail(
                fmt::format("{}, or is '{}' a misspelling of it?", missing, entry.key));
        }
    }
    node_->fail(missing);
}

void Table::read(std::string_view key, float& value, Range range) {
    if (const Node* node = wanted(key)) value = node->number(range);
}

void Table::read(std::string_view key, int& value, Range range) {
    if (const Node* node = wanted(key)) value = node->whole(range);
}

void Table::read(std::string_view key, Ticks& value, Range seconds) {
    if (const Node* node = wanted(key)) value = to_ticks(node->number(seconds));
}

void Table::read(std::string_view key, Angle& value, Range in_degrees) {
    if (const Node* node = wanted(key)) value = degrees(node->number(in_degrees));
}

void Table::read(std::string_view key, Vec2& value, Range range) {
    if (const Node* node = wanted(key)) value = node->pair(range);
}

void Table::read(std::string_view key, Range& value, Range range) {
    const Node* node = wanted(key);
    if (!node) return;
    const Vec2 ends =
        node->kind == Node::Kind::List ? node->pair(range) : Vec2{1, 1} * node->number(range);
    if (ends.x > ends.y)
        node->fail(fmt::format("'{}' runs backwards; write the lower number first", key));
    value = {ends.x, ends.y};
}

void Table::read(std::string_view key, bool& value) {
    if (const Node* node = wanted(key)) value = node->flag();
}

void Table::read(std::string_view key, Colour& value) {
    if (const Node* node = wanted(key)) value = node->colour();
}

void Table::read(std::string_view key, std::string& value, std::size_t most) {
    if (const Node* node = wanted(key)) value = node->line(most);
}

void Table::section(std::string_view key, const Reader& reader) {
    attempt([&] {
        if (const Node* node = wanted(key)) Table(*node, this).run(reader);
    });
}

void Table::each(std::string_view key, std::size_t most, const Reader& reader) {
    attempt([&] {
        const Node* node = wanted(key);
        if (!node) return;
        for (const Node& item : node->list(most)) attempt([&] { Table(item, this).run(reader); });
    });
}

}  // namespace toroids
