#include "support/expedition_metrics.hpp"

#include "expedition/commander.hpp"
#include "expedition/run_autopilot.hpp"
#include "expedition/sector_generator.hpp"
#include "support/test_match.hpp"

namespace toroids::test {
namespace {

// Damage beyond what a ship had left does not count.
void count_harm(const TickReport& report, std::map<ShipId, int>& health, FightRecord& fight) {
    const LevelDef& level = fight.match.content->level;
    for (const Event& event : report.events) {
        if (const auto* spawn = std::get_if<event::ShipSpawned>(&event)) {
            const Ship* ship = find_by_id(fight.match.world.ships, spawn->ship.ship);
            health[spawn->ship.ship] = ship ? ship->health : 0;
        }
        const auto* hit = std::get_if<event::ShipHit>(&event);
        if (!hit) continue;
        const auto& source = hit->damage.source;
        const int lost = std::exchange(health[hit->ship.ship], hit->health) - hit->health;
        if (level.is_hostile(hit->ship.team) && source && !level.is_hostile(source->team))
            fight.harm_dealt += std::clamp(lost, 1, hit->damage.damage);
        if (!hit->ship.seat) continue;
        ++fight.hits_taken;
        if (source && level.is_hostile(source->team)) ++fight.hits_from_enemies;
    }
}

}  // namespace

const ExpeditionDef& shipped_expedition() {
    static const auto def = read_expedition(shipped_assets());
    return *def;
}

FightRecord play_fight(const ExpeditionDef& def, const Run& run, const FightOptions& options) {
    const SectorPlan sector = options.sector ? *options.sector : current_sector(def, run);
    const auto pilot = def.assets.brains.find(options.pilot);
    TickReport report;
    FightRecord fight{
        sector, start_match(read_generated_level({"sector.toml", generate_sector(def, run, sector)},
                                                 def.assets),
                            {sector.seed, run.setup.difficulty, options.shift, run.seats.size()},
                            {pilot, pilot}, report)};
    std::map<ShipId, int> health;
    while (true) {
        fight.ploys.record(fight.match, report);
        fight.habits.record(fight.match, report);
        count_harm(report, health, fight);
        if (fight.match.world.progress.outcome || fight.match.world.now >= options.limit)
            return fight;
        report.clear();
        const Command command = options.script ? options.script(fight.match) : Command{};
        tick(fight.match, std::span(&command, 1), report);
    }
}

Run play_run(const ExpeditionDef& def, const RunSetup& setup, const std::string& pilot,
             const std::function<void(const Run&, const FightRecord&)>& on_fight) {
    Run run = start_run(def, setup);
    while (!run.is_over()) {
        if (run.phase != RunPhase::Fight) {
            apply_choice(def, run, autopilot_choice(def, run));
            continue;
        }
        const FightRecord fight = play_fight(def, run, {pilot});
        if (on_fight) on_fight(run, fight);
        finish_fight(def, run, fight.match, fight.ploys, fight.habits);
    }
    return run;
}

Run plain_run(const ExpeditionDef& def, std::uint64_t seed) {
    Run run = start_run(def, {.seed = seed, .hulls = {def.hulls.names().front()}});
    run.seats[0] = {.lives = max_lives};
    return run;
}

SectorPlan plain_battle(const ExpeditionDef& def, std::uint64_t seed) {
    const RegionMap map = generate_region_map(def, seed, 0);
    const std::vector<SectorPlan>& column = map[map.size() / 2];
    SectorPlan sector = *std::ranges::find(column, SectorKind::Battle, &SectorPlan::kind);
    sector.objective = SectorObjective::Clear;
    return sector;
}

std::vector<std::string> prerequisites_of(const ExpeditionDef& def, UpgradeId id) {
    const UpgradeDefs& defs = def.assets.upgrades;
    std::vector<std::string> names;
    for (const UpgradeId parent : defs[id].parents) {
        std::ranges::copy(prerequisites_of(def, parent), std::back_inserter(names));
        names.push_back(defs.name(parent));
    }
    for (std::size_t i = 0; i < defs.all().size() && defs[id].needs && names.empty(); ++i) {
        const std::array held{static_cast<UpgradeId>(i)};
        if (held[0] != id && can_take_upgrade(defs, id, with_upgrades({}, defs, held), held))
            names.push_back(defs.name(held[0]));
    }
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

std::string late_build_level(const ExpeditionDef& def, const std::string& hull,
                             const std::vector<std::string>& upgrades) {
    Run run = start_run(def, {.seed = 1, .hulls = {hull}});
    std::vector<std::string>& held = run.seats[0].upgrades;
    for (const std::string& name : upgrades) {
        for (const std::string& needed :
             prerequisites_of(def, def.assets.upgrades.find(name).value())) {
            if (std::ranges::count(held, needed) == 0) held.push_back(needed);
        }
        held.push_back(name);
    }
    SectorPlan sector = plain_battle(def, 1);
    sector.region = def.regions.size() - 1;
    sector.progress = 1;
    sector.objective = SectorObjective::Survive;
    sector.garrison = def.garrisons.find("battle_group").value();
    sector.hazard = def.hazards.find("dense").value();
    return generate_sector(def, run, sector);
}

AdaptationTotals measure_adaptation(const ExpeditionDef& def, const PlayerScript& player,
                                    const PlayerScript& next_player,
                                    std::span<const std::uint64_t> seeds) {
    AdaptationTotals totals;
    for (const std::uint64_t seed : seeds) {
        const Run unadapted = plain_run(def, seed);
        Run adapted = unadapted;
        adapt_commander(
            def, adapted,
            play_fight(def, adapted, {.script = player, .sector = plain_battle(def, ~seed)})
                .habits);
        for (const NoticedHabit& habit : adapted.commander.active)
            ++totals.countermeasures[habit.countermeasure];
        const FightOptions next{.script = next_player, .sector = plain_battle(def, seed)};
        totals.hits_adapted += play_fight(def, adapted, next).hits_from_enemies;
        totals.hits_unadapted += play_fight(def, unadapted, next).hits_from_enemies;
    }
    return totals;
}

}  // namespace toroids::test
