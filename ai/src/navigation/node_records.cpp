#include "toroids/ai/navigation/node_records.hpp"

namespace toroids::ai {

void NodeRecords::clear() {
    for (const std::size_t page : pages_) places_[page] = 0;
    pages_.clear();
    records_.clear();
}

std::vector<NodeId> NodeRecords::closed_nodes() const {
    std::vector<NodeId> nodes;
    for (std::size_t page = 0; page < places_.size(); ++page) {
        for (std::size_t i = page * page_size; has_page(page) && i < (page + 1) * page_size; ++i) {
            if (records_[slot(i)].closed) nodes.push_back(static_cast<NodeId>(i));
        }
    }
    return nodes;
}

void NodeRecords::add_page(std::size_t page) {
    if (page >= places_.size()) places_.resize(page + 1);
    pages_.push_back(page);
    places_[page] = static_cast<std::uint32_t>(pages_.size());
    records_.resize(records_.size() + page_size);
}

}  // namespace toroids::ai
