#include "expedition/run.hpp"

#include <algorithm>

#include "sim/step.hpp"

namespace toroids {

Run start_run(const ExpeditionDef& def, RunSetup setup) {
    Run run{
        .setup = std::move(setup), .credits = def.economy.credits, .rerolls = def.economy.rerolls};
    run.seats.assign(run.setup.hulls.size(), {.lives = def.economy.lives});
    for (std::size_t seat = 0; seat < run.seats.size(); ++seat) {
        for (const UpgradeId upgrade : hull_of(def, run, seat).upgrades)
            run.seats[seat].upgrades.push_back(def.assets.upgrades.name(upgrade));
    }
    run.random_state = Random{~run.setup.seed}.fork().state;
    return run;
}

RunSetup daily_setup(const ExpeditionDef& def, std::string_view date, std::size_t seats) {
    // The seed is the date's digits, so that it can be read out, and given to --seed.
    std::uint64_t seed = 0;
    for (const char digit : date) {
        if (digit >= '0' && digit <= '9')
            seed = 10 * seed + static_cast<std::uint64_t>(digit - '0');
    }
    const std::string& hull = def.hulls.names()[Random{seed}.below(def.hulls.all().size())];
    return {.seed = seed, .hulls = std::vector(seats, hull)};
}

void clamp_build(const ExpeditionDef& def, Run& run, std::size_t seat) {
    SeatBuild& build = run.seats[seat];
    build.lives = std::clamp(build.lives, run.is_over() ? 0 : 1, max_lives);
    build.damage = std::clamp(build.damage, 0, ship_of(def, run, seat).hull.health - 1);
}

void clamp_to_definitions(const ExpeditionDef& def, Run& run) {
    run.setup.rank = std::clamp(run.setup.rank, 1, static_cast<int>(def.ranks.size()));
    run.seats.resize(std::clamp<std::size_t>(run.seats.size(), 1, max_seats));
    run.setup.hulls.resize(run.seats.size(), def.hulls.names().front());
    run.active_seat = std::min(run.active_seat, run.seats.size() - 1);
    run.commander.seat = std::min(run.commander.seat, run.seats.size() - 1);
    for (std::size_t seat = 0; seat < run.seats.size(); ++seat) clamp_build(def, run, seat);
    std::erase_if(run.offer,
                  [&](const std::string& name) { return !def.assets.upgrades.find(name); });
    run.region = std::min(run.region, def.regions.size() - 1);
    const RegionMap map = map_of(def, run);
    run.route.resize(std::min(run.route.size(), map.size() - (run.phase == RunPhase::Map ? 1 : 0)));
    for (std::size_t column = 0; column < run.route.size(); ++column)
        run.route[column] = std::min(run.route[column], map[column].size() - 1);
    if (run.is_over() || run.phase == RunPhase::Map) return;
    if (run.route.empty()) {
        run.phase = RunPhase::Map;
        return;
    }
    // The map has changed under the run, so the sector is chosen again.
    const SectorKind kind = current_sector(def, run).kind;
    if ((run.phase == RunPhase::Fight && !is_fight(kind)) ||
        (run.phase == RunPhase::RunEvent && kind != SectorKind::RunEvent)) {
        run.route.pop_back();
        run.phase = RunPhase::Map;
    }
}

SectorPlan current_sector(const ExpeditionDef& def, const Run& run) {
    return map_of(def, run).at(run.route.size() - 1).at(run.route.back());
}

const PlayerHullDef& hull_of(const ExpeditionDef& def, const Run& run, std::size_t seat) {
    return def.hulls[def.hulls.find(run.setup.hulls[seat]).value_or(HullId{})];
}

std::vector<UpgradeId> upgrades_of(const ExpeditionDef& def, const SeatBuild& build) {
    std::vector<UpgradeId> upgrades;
    for (const std::string& name : build.upgrades) {
        if (const auto id = def.assets.upgrades.find(name)) upgrades.push_back(*id);
    }
    return upgrades;
}

ShipType ship_of(const ExpeditionDef& def, const Run& run, std::size_t seat) {
    return with_upgrades(def.assets.ships[hull_of(def, run, seat).ship], def.assets.upgrades,
                         upgrades_of(def, run.seats[seat]));
}

}  // namespace toroids
