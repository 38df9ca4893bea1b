// What a search knows about each node. Records are made a page at a time, when a node in that page
// is first seen, so a short search of a large graph does not pay for the rest of it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "toroids/ai/navigation/graph.hpp"

namespace toroids::ai {

struct NodeRecord {
    NodeId parent{};  ///< The node before this one on the best known path. The start is its own.
    float cost = std::numeric_limits<float>::infinity();  ///< The cost of that path.
    bool closed = false;                                  ///< Whether that path is final.
};

class NodeRecords {
public:
    /// Returns a default record for a node that has not been seen.
    NodeRecord get(NodeId node) const {
        const auto i = static_cast<std::size_t>(node);
        return has_page(i / page_size) ? records_[slot(i)] : NodeRecord{};
    }
    /// The reference lasts until the next call.
    NodeRecord& edit(NodeId node) {
        const auto i = static_cast<std::size_t>(node);
        if (!has_page(i / page_size)) add_page(i / page_size);
        return records_[slot(i)];
    }
    /// Forgets every record, and keeps the memory.
    void clear();
    /// The nodes whose records are closed, in rising order.
    std::vector<NodeId> closed_nodes() const;

private:
    static constexpr std::size_t page_size = 64;

    bool has_page(std::size_t page) const { return page < places_.size() && places_[page] != 0; }
    std::size_t slot(std::size_t i) const {
        return (places_[i / page_size] - 1) * page_size + i % page_size;
    }
    void add_page(std::size_t page);

    std::vector<std::uint32_t> places_;  // Each page's place in `pages_` plus one, or else zero.
    std::vector<std::size_t> pages_;     // The pages that exist, in the order of their records.
    std::vector<NodeRecord> records_;
};

}  // namespace toroids::ai
