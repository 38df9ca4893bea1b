// Looks up campaign levels in the saved progress.
#include "client/screens/runs/campaign_unlocks.hpp"

namespace toroids {

const BestLevelResult* best_win(const GameConfig& config, const SaveStore& store,
                                std::size_t index) {
    const auto& cleared = store.campaign().cleared;
    const auto found = cleared.find(config.campaign[index].name);
    return found != cleared.end() ? &found->second : nullptr;
}

std::size_t first_uncleared_level(const GameConfig& config, const SaveStore& store) {
    std::size_t index = 0;
    while (index < config.campaign.size() && best_win(config, store, index) != nullptr) ++index;
    return index;
}

bool is_unlocked(const GameConfig& config, const SaveStore& store, std::size_t index) {
    return index == 0 || best_win(config, store, index - 1) != nullptr ||
           best_win(config, store, index) != nullptr;
}

}  // namespace toroids
