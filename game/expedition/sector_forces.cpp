#include "expedition/sector_forces.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "content/toml/toml_writer.hpp"

namespace toroids {

SectorForces::SectorForces(const ExpeditionDef& def, const SectorPlan& sector,
                           std::vector<CountermeasureId> countermeasures, Random random)
    : def_(def),
      garrison_(def.garrisons[sector.garrison]),
      countermeasures_(std::move(countermeasures)),
      random_(random),
      budget_(std::lerp(def.regions[sector.region].budget.low,
                        def.regions[sector.region].budget.high, sector.progress)) {
    if (sector.kind == SectorKind::Elite) elite_ = def.regions[sector.region].elite;
}

std::vector<UnitId> SectorForces::draw_wave(float share, std::optional<UnitId> first) {
    std::vector<UnitId> units;
    unspent_ += share * budget_;
    const auto add = [&](UnitId unit) {
        units.push_back(unit);
        unspent_ -= def_.units[unit].cost;
    };
    // A unit is taken if at least half of its cost is left, so that the budget is met on average.
    const auto fits = [&](UnitId unit) { return 2 * unspent_ >= def_.units[unit].cost; };
    if (first) add(*first);
    for (const CountermeasureId id : countermeasures_) {
        const std::vector<UnitId>& sends = def_.countermeasures[id].sends;
        if (sends.empty()) continue;
        // Everything that the commander has promised comes, even on credit from later waves.
        if (waves_drawn_ == 0) {
            std::ranges::for_each(sends, add);
        } else if (const UnitId unit = sends[waves_drawn_ % sends.size()]; fits(unit)) {
            add(unit);
        }
    }
    ++waves_drawn_;
    const auto odds_of = [&](const std::pair<UnitId, float>& entry) {
        return fits(entry.first) ? entry.second : 0;
    };
    while (
        std::ranges::any_of(garrison_.units, [&](const auto& entry) { return fits(entry.first); }))
        add(garrison_.units[random_.weighted(garrison_.units, odds_of)].first);
    if (units.empty())
        add(std::ranges::min(garrison_.units, {}, [&](const auto& entry) {
                return def_.units[entry.first].cost;
            }).first);
    return units;
}

std::set<UnitId> SectorForces::roster() const {
    std::set<UnitId> units;
    for (const auto& [unit, odds] : garrison_.units) units.insert(unit);
    return units;
}

std::string SectorForces::spawn_keys(std::span<const UnitId> units) {
    // Units arrive a few seconds apart, so that each can be seen coming.
    constexpr float seconds_per_cost = 0.9f;
    constexpr std::size_t max_groups = 30;
    std::vector<std::string> ships;
    std::vector<std::string> squads;
    float delay = 1;
    for (const UnitId id : units) {
        const UnitDef& unit = def_.units[id];
        if (ships.size() + squads.size() + unit.ships.children.size() > max_groups) break;
        if (unit.is_squad) {
            squads.push_back(
                fmt::format("{{ name = {}, delay = {:.1f} }}", toml_string(use_squad(id)), delay));
        } else {
            for (const TomlNode& count : unit.ships.children)
                ships.push_back(fmt::format("{{ type = {}, count = {}, delay = {:.1f} }}",
                                            toml_string(count.key), count.value, delay));
        }
        delay = std::min(60.0f, delay + seconds_per_cost * unit.cost);
    }
    std::string text;
    if (!ships.empty()) text += fmt::format("ship = [{}]\n", fmt::join(ships, ", "));
    if (!squads.empty()) text += fmt::format("squad = [{}]\n", fmt::join(squads, ", "));
    return text;
}

std::string SectorForces::use_squad(UnitId unit, const std::string& suffix) {
    return squads_.emplace(def_.units.name(unit) + suffix, unit).first->first;
}

std::string SectorForces::squad_tables() const {
    const Assets& assets = def_.assets;
    std::string text;
    for (const auto& [name, id] : squads_) {
        const UnitDef& unit = def_.units[id];
        text += fmt::format("\n[[squad]]\nname = {}\nships = {}\n", toml_string(name),
                            to_inline_toml(unit.ships));
        if (unit.reserves) text += fmt::format("reserves = {}\n", to_inline_toml(*unit.reserves));
        if (id == elite_) text += fmt::format("rank = {}\n", def_.sectors.elite_rank);
        const bool has_leader =
            assets.ships[*assets.ships.find(unit.ships.children.front().key)].playbook.has_value();
        const auto playbook =
            has_leader ? first_ordered(&CountermeasureDef::playbook) : std::nullopt;
        if (playbook)
            text += fmt::format("playbook = {}\n", toml_string(assets.playbooks.name(*playbook)));
        auto doctrine = has_leader ? std::nullopt : first_ordered(&CountermeasureDef::doctrine);
        if (!doctrine) doctrine = unit.doctrine;
        if (doctrine)
            text += fmt::format("doctrine = {}\n", toml_string(assets.doctrines.name(*doctrine)));
    }
    return text;
}

}  // namespace toroids
