#include "sim/modes/level_progress.hpp"

#include "sim/combat/damage.hpp"
#include "sim/modes/level_scripts.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/modes/scoring.hpp"
#include "sim/modes/upgrade_offers.hpp"
#include "sim/spawning/spawn_queue.hpp"

namespace toroids {
namespace {

// Returns how many repeat cycles have begun by wave `number`.
int lap_of(const LevelDef& level, int number) {
    const int past_the_end = number - static_cast<int>(level.waves.size());
    return past_the_end <= 0 ? 0 : 1 + (past_the_end - 1) / level.repeat->waves;
}

// Whether a pending spawn delays the next wave. Pickups do not. Nor do spawns that are waiting for
// room, which may never come: those are counted as if they had already spawned.
bool is_wave_arriving(const World& world) {
    return std::ranges::any_of(world.arrivals, [](const PendingSpawn& arrival) {
        return arrival.is_solid() && !arrival.waits_for_room();
    });
}

// Counts the combatants that are waiting for room to spawn, on the teams that `is_counted` accepts.
template <class Test>
int count_waiting_ships(const StepContext& stage, Test is_counted) {
    const GameContent& content = stage.content;
    std::size_t count = 0;
    for (const PendingSpawn& arrival : stage.world.arrivals) {
        const auto* order = std::get_if<SpawnDef>(&arrival.what);
        if (!arrival.waits_for_room()) continue;
        if (const auto* ship = std::get_if<ShipSpawn>(order)) {
            if (is_counted(ship->team) && !content.assets.ships[ship->type].hull.fixture) ++count;
        } else if (const auto* id = std::get_if<SquadDefId>(order)) {
            const SquadDef& squad = content.level.squads[*id];
            if (is_counted(squad.team)) count += squad.ships.size();
        }
    }
    return static_cast<int>(count);
}

int count_waiting_threats(const StepContext& stage) {
    const auto is_waiting_rock = [](const PendingSpawn& arrival) {
        return arrival.waits_for_room() &&
               std::get_if<RockSpawn>(std::get_if<SpawnDef>(&arrival.what)) != nullptr;
    };
    return static_cast<int>(std::ranges::count_if(stage.world.arrivals, is_waiting_rock)) +
           count_waiting_ships(stage,
                               [&](TeamId team) { return stage.content.level.is_hostile(team); });
}

void reward_players(const StepContext& stage) {
    for (Ship& ship : stage.world.ships) {
        if (!ship.seat) continue;
        award(stage, ship.seat, stage.rules().bonus.wave, ScoreBonus::Wave, ship.body.at);
        ship.health = std::min(ship.health + stage.rules().pacing.wave_repair,
                               type_of(ship, stage.content).hull.health);
        replace_wingman(stage, ship);
    }
    // In co-op, a player with no lives left returns for the new wave.
    for (std::size_t seat = 0; seat < stage.world.players.size(); ++seat) {
        PlayerState& player = stage.world.players[seat];
        if (player.lives > 0 ||
            std::ranges::max(stage.world.players, {}, &PlayerState::lives).lives == 0)
            continue;
        player.lives = 1;
        stage.world.arrivals.push_back(
            {.what = static_cast<PlayerSeat>(seat), .due = stage.world.now});
    }
}

void start_wave(const StepContext& stage) {
    World& world = stage.world;
    const LevelDef& level = stage.content.level;
    const int number = ++world.progress.waves_started;
    const bool opens_the_level = world.now == Ticks{1};
    const Ticks start = opens_the_level ? world.now : world.now + stage.rules().pacing.wave_pause;
    const float scale =
        1 + level.repeat.value_or(WaveRepeat{}).growth * static_cast<float>(lap_of(level, number));
    send_groups(stage, wave_numbered(level, number).groups, start, scale);
    world.progress.last_kill = world.now;
    world.progress.most_threats = 0;
    stage.report(event::WaveStarted{number});
    if (!opens_the_level) reward_players(stage);
    if (number > 1) grant_upgrades(stage, stage.rules().upgrades.each_wave);
}

void finish(const StepContext& stage, MatchOutcome outcome, std::optional<TeamId> winner) {
    stage.world.progress.outcome = outcome;
    stage.world.progress.winner = winner;
    stage.world.progress.restless = false;
    stage.world.staging.prompt.clear();
    for (PlayerState& player : stage.world.players) player.offer.clear();
    stage.report(event::LevelEnded{outcome});
}

// Returns the teams that still have a combatant, stopping at two.
BoundedVector<TeamId, 2> teams_left(const StepContext& stage) {
    BoundedVector<TeamId, 2> teams;
    for (const Ship& ship : stage.world.ships) {
        if (!teams.full() && is_combatant(ship, stage.content) &&
            std::ranges::count(teams, ship.team) == 0)
            teams.push_back(ship.team);
    }
    return teams;
}

std::optional<TeamId> only_team_left(const StepContext& stage) {
    const auto teams = teams_left(stage);
    return teams.size() == 1 ? std::optional(teams[0]) : std::nullopt;
}

// Whether a level with no player has at most one team left to fight.
bool is_fight_over(const StepContext& stage) {
    const LevelDef& level = stage.content.level;
    if (level.player || level.teams.size() < 2 || teams_left(stage).full()) return false;
    const auto survivor = only_team_left(stage);
    return count_waiting_ships(stage, [&](TeamId team) { return team != survivor; }) == 0;
}

}  // namespace

bool has_more_waves(const World& world, const LevelDef& level) {
    return level.repeat || world.progress.waves_started < std::ssize(level.waves);
}

int count_threats(const World& world, const GameContent& content) {
    const auto is_enemy = [&](const Ship& ship) {
        return content.level.is_hostile(ship.team) && is_combatant(ship, content);
    };
    return static_cast<int>(std::ssize(world.rocks) + std::ranges::count_if(world.ships, is_enemy));
}

const WaveDef& wave_numbered(const LevelDef& level, int number) {
    return level.waves[static_cast<std::size_t>(
        number - 1 - lap_of(level, number) * level.repeat.value_or(WaveRepeat{}).waves)];
}

void run_waves(const StepContext& stage) {
    const World& world = stage.world;
    const LevelDef& level = stage.content.level;
    if (world.progress.outcome || !has_more_waves(world, level) || is_wave_arriving(world) ||
        is_queue_full(world))
        return;
    const int when_left = wave_numbered(level, world.progress.waves_started + 1).when_left;
    // The director's ships do not delay a wave.
    const auto directed = std::ranges::count_if(world.ships, [&](const Ship& ship) {
        return ship.sortie && level.is_hostile(ship.team) && is_combatant(ship, stage.content);
    });
    const int threats = count_threats(world, stage.content) + count_waiting_threats(stage);
    if (threats - directed <= when_left || is_fight_over(stage)) start_wave(stage);
}

void watch_patience(const StepContext& stage, int threats) {
    const World& world = stage.world;
    const LevelDef& level = stage.content.level;
    LevelProgress& progress = stage.world.progress;
    progress.most_threats = std::max(progress.most_threats, threats);
    const bool restless = !level.objective.is_won_by_waiting && threats > 0 &&
                          !is_goal_open(world, level) &&
                          world.now - progress.last_kill >= stage.rules().pacing.patience;
    if (restless && !progress.restless) stage.report(event::StalemateBegan{});
    progress.restless = restless;
}

void judge(const StepContext& stage) {
    const World& world = stage.world;
    const LevelDef& level = stage.content.level;
    if (world.progress.outcome) return;

    const int threats = count_threats(world, stage.content);
    watch_patience(stage, threats);

    const bool all_here = !has_more_waves(world, level) && !is_wave_arriving(world) &&
                          !has_more_to_stage(world, level);
    const bool time_up = level.time_limit && world.now >= *level.time_limit;
    const auto own_team = level.player ? std::optional(level.player->team) : std::nullopt;
    const auto out_of_lives = [](const PlayerState& player) { return player.lives == 0; };
    if (level.player && std::ranges::all_of(world.players, out_of_lives)) {
        const auto survivor = only_team_left(stage);
        finish(stage, MatchOutcome::Lost, survivor != own_team ? survivor : std::nullopt);
    } else if (all_here && is_fight_over(stage)) {
        finish(stage, teams_left(stage).empty() ? MatchOutcome::Lost : MatchOutcome::Cleared,
               only_team_left(stage));
    } else if (const auto outcome = outcome_of_objective(world, stage.content)) {
        finish(stage, *outcome, outcome == MatchOutcome::Cleared ? own_team : std::nullopt);
    } else if (level.player && level.objective.is_won_by_clearing && all_here && threats == 0 &&
               count_waiting_threats(stage) == 0) {
        finish(stage, MatchOutcome::Cleared, own_team);
    } else if (time_up) {
        const bool survived = level.player && level.objective.is_won_by_waiting;
        finish(stage, survived ? MatchOutcome::Cleared : MatchOutcome::Timeout,
               survived ? own_team : std::nullopt);
    }
}

}  // namespace toroids
