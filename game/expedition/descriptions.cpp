#include "expedition/descriptions.hpp"

#include <fmt/format.h>

namespace toroids {
namespace {

std::string counted(int count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, std::abs(count) == 1 ? "" : "s");
}

std::string signed_count(int count, std::string_view noun) {
    return (count > 0 ? "+" : "") + counted(count, noun);
}

}  // namespace

std::string describe_objective(const ExpeditionDef& def, const SectorPlan& sector) {
    switch (sector.objective) {
        case SectorObjective::Clear: break;
        case SectorObjective::Survive:
            return fmt::format("Survive for {:.0f} s", to_seconds(def.sectors.survival_time));
        case SectorObjective::Raid: return "Destroy " + counted(def.sectors.depots, "depot");
        case SectorObjective::Relay: return "Take " + counted(def.sectors.relays, "relay");
        case SectorObjective::Reach: return "Break through to the exit";
        case SectorObjective::Escort: return "Escort the freighter";
        case SectorObjective::Boss: return "Destroy " + def.bosses[*sector.boss].title;
    }
    return sector.kind == SectorKind::Elite
               ? "Beat an elite squad"
               : "Beat " + counted(def.regions[sector.region].waves, "wave");
}

std::vector<std::string> describe_effects(const RunEffects& effects) {
    std::vector<std::string> phrases;
    if (effects.loses_upgrade) phrases.emplace_back("lose your latest upgrade");
    if (const auto& offer = effects.offer) {
        const std::string family =
            offer->family ? family_names.at(index_of(*offer->family)) : "any";
        phrases.push_back((offer->is_rare ? "rare" : family) + " upgrade");
    }
    if (effects.lives != 0) phrases.push_back(signed_count(effects.lives, "ship"));
    if (effects.credits != 0) phrases.push_back(signed_count(effects.credits, "credit"));
    if (effects.rerolls != 0) phrases.push_back(signed_count(effects.rerolls, "reroll"));
    if (effects.damage > 0) phrases.push_back("take " + counted(effects.damage, "hit"));
    if (effects.damage < 0)
        phrases.emplace_back(effects.damage <= -12 ? "mend your hull"
                                                   : "mend " + counted(-effects.damage, "hit"));
    if (effects.unwatched_fights > 0)
        phrases.push_back("no countermeasures for " + counted(effects.unwatched_fights, "fight"));
    if (effects.alert_fights > 0)
        phrases.push_back("tougher enemies for " + counted(effects.alert_fights, "fight"));
    return phrases;
}

}  // namespace toroids
