#include "expedition/run_fights.hpp"

#include "expedition/commander.hpp"
#include "expedition/run_choices.hpp"
#include "expedition/sector_generator.hpp"
#include "match/event_log_json.hpp"
#include "sim/modes/scoring.hpp"

namespace toroids {
namespace {

void carry_builds(const World& world, Run& run) {
    for (std::size_t seat = 0; seat < run.seats.size(); ++seat) {
        const PlayerState& player = world.players.at(seat);
        const Ship* ship = world.player_ship(static_cast<PlayerSeat>(seat));
        SeatBuild& build = run.seats[seat];
        build.lives = player.lives;
        build.damage = ship ? player.upgraded_type->hull.health - ship->health : 0;
        build.formation = player.formation;
    }
}

}  // namespace

std::shared_ptr<const GameContent> load_sector(const ExpeditionDef& def, const Run& run) {
    return read_generated_level(
        {"sector.toml", generate_sector(def, run, current_sector(def, run))}, def.assets);
}

MatchSetup sector_match_setup(const ExpeditionDef& def, const Run& run) {
    return {.seed = current_sector(def, run).seed,
            .difficulty = run.setup.difficulty,
            .seats = run.seats.size()};
}

bool record_lost_ships(Run& run, const World& world) {
    bool has_lost = false;
    for (std::size_t seat = 0; seat < run.seats.size(); ++seat) {
        SeatBuild& build = run.seats[seat];
        const int lives = std::max(1, world.players.at(seat).lives);
        if (lives >= build.lives) continue;
        build.lives = lives;
        build.damage = 0;
        has_lost = true;
    }
    return has_lost;
}

FightSummary finish_fight(const ExpeditionDef& def, Run& run, const Match& match,
                          const PloyStatistics& ploys, const PlayerHabits& habits) {
    const World& world = match.world;
    const SectorPlan sector = current_sector(def, run);
    FightSummary summary{.is_cleared = world.progress.outcome == MatchOutcome::Cleared};
    const EnemyPloys& ploy_defs = match.content->assets.ploys;
    for (const PloyStatistics::PloyTally& tally : ploys.ranked(ploy_defs)) {
        if (tally.countered > 0) run.counters[ploy_defs.name(tally.ploy)] += tally.countered;
        summary.counters += tally.countered;
    }
    run.score += player_totals(world).score;
    run.time += world.now;
    run.alert_fights = std::max(0, run.alert_fights - 1);
    carry_builds(world, run);
    adapt_commander(def, run, habits);

    const bool has_ships =
        std::ranges::any_of(run.seats, [](const SeatBuild& build) { return build.lives > 0; });
    if (!has_ships || (sector.kind == SectorKind::Boss && !summary.is_cleared)) {
        run.phase = RunPhase::Lost;
        return summary;
    }
    RunEffects reward;
    if (summary.is_cleared) {
        ++run.sectors_cleared;
        summary.counter_credits = summary.counters * def.economy.counter_credits;
        reward = sector.reward;
        reward.credits += summary.counter_credits;
    }
    // In co-op, this also gives a ship to a player who has none left.
    grant_reward(def, run, reward);
    return summary;
}

void add_run_to_result(const Run& run, SimResult& result) {
    if (run.phase == RunPhase::Lost) result.outcome = MatchOutcome::Lost;
    result.expedition = {run.setup.hulls.front(), run.sectors_cleared, run.seats.front().upgrades};
}

std::string sector_line(const ExpeditionDef& def, const Run& run) {
    const SectorPlan sector = current_sector(def, run);
    records::Json line{{"tick", 0},
                       {"type", "sector"},
                       {"name", sector_kind_names.at(index_of(sector.kind))},
                       {"region", run.region + 1},
                       {"column", run.route.size()},
                       {"title", sector.name}};
    if (sector.event) line["event"] = def.events.name(*sector.event);
    if (sector.boss) line["boss"] = def.bosses.name(*sector.boss);
    if (is_fight(sector.kind)) {
        line["objective"] = sector_objective_names.at(index_of(sector.objective));
        line["arena"] = def.arenas.name(sector.arena);
        line["garrison"] = def.garrisons.name(sector.garrison);
        line["hazard"] = def.hazards.name(sector.hazard);
        line["countermeasures"] = records::Json::array();
        for (const CountermeasureId id : active_countermeasures(def, run.commander))
            line["countermeasures"].push_back(def.countermeasures.name(id));
    }
    return records::to_json_line(line);
}

}  // namespace toroids
