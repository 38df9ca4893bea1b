// Compares a career with what the definitions ask for.
#include "client/screens/expedition/career_progress.hpp"

#include <fmt/ranges.h>

#include "client/screens/mods/mods_in_use.hpp"

namespace toroids {
namespace {

CareerTotals totals_in_force(const ExpeditionDef& def, const Career& career) {
    return game_changing_mods(def.assets).empty() ? career.unmodded : career.combined_totals();
}

std::vector<std::string> unlocked_upgrade_titles(const ExpeditionDef& def, UnlockId unlock) {
    std::vector<std::string> titles;
    for (const UpgradeDef& upgrade : def.assets.upgrades.all()) {
        if (def.unlocks.find(upgrade.unlock) == unlock) titles.push_back(upgrade.title);
    }
    return titles;
}

}  // namespace

std::vector<MedalProgress> medals_of(const ExpeditionDef& def, const Career& career) {
    const EnemyPloys& ploys = def.assets.ploys;
    const PloyCounters most = totals_in_force(def, career).counters;
    std::vector<MedalProgress> medals;
    for (std::size_t i = 0; i < ploys.all().size(); ++i) {
        const auto ploy = static_cast<PloyId>(i);
        if (!ploys[ploy].step) continue;
        const auto best = most.find(ploys.name(ploy));
        const int counters = best != most.end() ? best->second : 0;
        medals.push_back({ploy, counters, counters >= def.economy.counters_for_medal});
    }
    return medals;
}

Achievements achievements_of(const ExpeditionDef& def, const Career& career) {
    const CareerTotals totals = totals_in_force(def, career);
    return {totals.runs, totals.regions,
            static_cast<int>(
                std::ranges::count(medals_of(def, career), true, &MedalProgress::is_earned))};
}

bool has_unlock(const ExpeditionDef& def, const Career& career, std::optional<UnlockId> unlock) {
    return !unlock || def.unlocks[*unlock].is_met_by(achievements_of(def, career));
}

std::vector<std::string> locks_of(const ExpeditionDef& def, const Career& career) {
    std::vector<std::string> locks;
    for (const std::string& name : def.unlocks.names()) {
        if (!has_unlock(def, career, def.unlocks.find(name))) locks.push_back(name);
    }
    return locks;
}

int highest_open_rank(const ExpeditionDef& def, const Career& career) {
    return std::min(totals_in_force(def, career).rank_won + 1, static_cast<int>(def.ranks.size()));
}

std::string describe_unlock(const ExpeditionDef& def, UnlockId unlock) {
    std::vector<std::string> titles;
    for (const PlayerHullDef& hull : def.hulls.all()) {
        if (hull.unlock == unlock) titles.push_back("the " + hull.title + " hull");
    }
    std::ranges::copy(unlocked_upgrade_titles(def, unlock), std::back_inserter(titles));
    return fmt::format("{}", fmt::join(titles, ", "));
}

std::string new_hull_line(const PlayerHullDef& hull) { return "New hull: " + hull.title; }

std::vector<std::string> newly_earned(const ExpeditionDef& def, const Career& before,
                                      const Career& after) {
    std::vector<std::string> lines;
    const std::vector<MedalProgress> old_medals = medals_of(def, before);
    const std::vector<MedalProgress> new_medals = medals_of(def, after);
    for (std::size_t i = 0; i < new_medals.size(); ++i) {
        if (new_medals[i].is_earned && !old_medals[i].is_earned)
            lines.push_back("Medal: " + def.assets.ploys[new_medals[i].ploy].title);
    }
    for (const std::string& name : locks_of(def, before)) {
        const UnlockId unlock = *def.unlocks.find(name);
        if (!has_unlock(def, after, unlock)) continue;
        for (const PlayerHullDef& hull : def.hulls.all()) {
            if (hull.unlock == unlock) lines.push_back(new_hull_line(hull));
        }
        if (const auto titles = unlocked_upgrade_titles(def, unlock); !titles.empty())
            lines.push_back(fmt::format("Upgrades: {}", fmt::join(titles, ", ")));
    }
    if (const int rank = highest_open_rank(def, after); rank > highest_open_rank(def, before))
        lines.push_back(fmt::format("New rank: {}, {}", rank,
                                    def.ranks.at(static_cast<std::size_t>(rank - 1)).title));
    return lines;
}

}  // namespace toroids
