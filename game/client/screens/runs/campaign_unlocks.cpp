// Looks up campaign levels in the saved progress.
#include "client/screens/runs/campaign_unlocks.hpp"

namespace toroids {

const BestLevelResult* best_win(const ListedLevel& level, const SaveStore& store) {
    const auto& cleared = store.campaign().cleared;
    const auto found = cleared.find(level.name);
    return found != cleared.end() ? &found->second : nullptr;
}

std::size_t first_uncleared_level(Campaign campaign, const SaveStore& store) {
    const auto found = std::ranges::find_if(campaign, [&](const ListedLevel& each) {
        return each.level && best_win(each, store) == nullptr;
    });
    return static_cast<std::size_t>(found - campaign.begin());
}

bool is_unlocked(Campaign campaign, const SaveStore& store, std::size_t index) {
    if (best_win(campaign[index], store) != nullptr) return true;
    while (index > 0 && !campaign[index - 1].level) --index;
    return index == 0 || best_win(campaign[index - 1], store) != nullptr;
}

Campaign rest_of_mod_campaign(const GameConfig& config, const SharedLevelContent& level) {
    for (const ModLevels& mod : config.mods.levels) {
        const auto found = std::ranges::find(mod.campaign, level, &ListedLevel::level);
        if (found != mod.campaign.end()) return {found, mod.campaign.end()};
    }
    return {};
}

SharedLevelContent level_after_first(Campaign rest) {
    for (std::size_t i = 1; i < rest.size(); ++i) {
        if (rest[i].level) return rest[i].level;
    }
    return nullptr;
}

}  // namespace toroids
