#include "sim/modes/level_progress.hpp"

#include "sim/combat/damage.hpp"
#include "sim/modes/duel.hpp"
#include "sim/modes/level_scripts.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/modes/scoring.hpp"
#include "sim/modes/upgrade_offers.hpp"
#include "sim/spawning/spawn_queue.hpp"

namespace toroids {
namespace {

// Returns how many repeat cycles have begun by wave `number`.
int repeat_cycle_of(const LevelDef& level, int number) {
    const int past_the_end = number - static_cast<int>(level.waves.size());
    return past_the_end <= 0 ? 0 : 1 + (past_the_end - 1) / level.repeat->waves;
}

// Whether a pending spawn delays the next wave. Pickups do not. Nor do spawns that are waiting for
// room, which may never come: those are counted as if they had already spawned.
bool is_wave_arriving(const StepContext& context) {
    const bool rocks_count = context.content.level.objective.must_clear_rocks;
    return std::ranges::any_of(context.world.pending_spawns, [&](const PendingSpawn& spawn) {
        return (rocks_count ? spawn.is_solid() : is_pending_enemy(spawn, context.content)) &&
               !spawn.is_waiting_for_capacity();
    });
}

// When no enemy is left, brings the whole spawn queue forward, so that the next enemy is due now.
// A level's opening keeps its delays, which give the player time to read its hint.
void skip_to_next_enemy(const StepContext& context) {
    World& world = context.world;
    if (world.progress.enemies_destroyed == 0 || count_enemies(world, context.content) > 0) return;
    std::optional<Ticks> wait;
    for (const PendingSpawn& spawn : world.pending_spawns) {
        if (!is_pending_enemy(spawn, context.content)) continue;
        if (spawn.mark || spawn.was_refused || spawn.due <= world.now) return;
        wait = std::min(wait.value_or(spawn.due), spawn.due - world.now);
    }
    if (!wait) return;
    for (PendingSpawn& spawn : world.pending_spawns) {
        if (!spawn.mark && std::holds_alternative<SpawnDef>(spawn.what))
            spawn.due = spawn.due - *wait;
    }
}

// Takes the rocks that are already there off a wave's groups, size by size. Rocks that nobody has
// to clear would otherwise pile up from wave to wave.
std::vector<WaveDef::SpawnGroup> without_present_rocks(const World& world,
                                                       std::vector<WaveDef::SpawnGroup> groups) {
    std::array<int, max_rock_size + 1> present{};
    for (const Rock& rock : world.rocks) ++present.at(static_cast<std::size_t>(rock.size));
    for (WaveDef::SpawnGroup& group : groups) {
        const auto* rock = std::get_if<RockSpawn>(&group.def);
        if (!rock) continue;
        int& spare = present.at(static_cast<std::size_t>(rock->size));
        const int kept = std::min(spare, group.count);
        group.count -= kept;
        spare -= kept;
    }
    return groups;
}

// Counts the combatants that are waiting for room to spawn, on the teams that `is_counted` accepts.
template <class TeamPredicate>
int count_waiting_ships(const StepContext& context, TeamPredicate is_counted) {
    const GameContent& content = context.content;
    std::size_t count = 0;
    for (const PendingSpawn& spawn : context.world.pending_spawns) {
        const auto* def = std::get_if<SpawnDef>(&spawn.what);
        if (!spawn.is_waiting_for_capacity()) continue;
        if (const auto* ship = std::get_if<ShipSpawn>(def)) {
            if (is_counted(ship->team) && !content.assets.ships[ship->type].hull.fixture) ++count;
        } else if (const auto* id = std::get_if<SquadDefId>(def)) {
            const SquadDef& squad = content.level.squads[*id];
            if (is_counted(squad.team)) count += squad.ships.size();
        }
    }
    return static_cast<int>(count);
}

int count_waiting_threats(const StepContext& context) {
    const auto is_waiting_rock = [&](const PendingSpawn& spawn) {
        return context.content.level.objective.must_clear_rocks &&
               spawn.is_waiting_for_capacity() &&
               std::get_if<RockSpawn>(std::get_if<SpawnDef>(&spawn.what)) != nullptr;
    };
    return static_cast<int>(std::ranges::count_if(context.world.pending_spawns, is_waiting_rock)) +
           count_waiting_ships(context,
                               [&](TeamId team) { return context.content.level.is_hostile(team); });
}

void grant_wave_rewards(const StepContext& context) {
    for (Ship& ship : context.world.ships) {
        if (!ship.seat) continue;
        award_points(context, ship.seat, context.rules().bonus.wave, ScoreBonus::Wave,
                     ship.body.at);
        ship.health = std::min(ship.health + context.rules().pacing.wave_repair,
                               type_of(ship, context.content).hull.health);
        replace_wingman(context, ship);
    }
    if (context.content.level.is_duel()) return;
    // In co-op, a player with no lives left returns for the new wave.
    for (std::size_t seat = 0; seat < context.world.players.size(); ++seat) {
        PlayerState& player = context.world.players[seat];
        if (player.lives > 0 ||
            std::ranges::max(context.world.players, {}, &PlayerState::lives).lives == 0)
            continue;
        player.lives = 1;
        context.world.pending_spawns.push_back(
            {.what = static_cast<PlayerSeat>(seat), .due = context.world.now});
    }
}

void start_wave(const StepContext& context) {
    World& world = context.world;
    const LevelDef& level = context.content.level;
    const int number = ++world.progress.waves_started;
    const bool is_first_tick = world.now == Ticks{1};
    const Ticks start = is_first_tick ? world.now : world.now + context.rules().pacing.wave_pause;
    const float scale = 1 + level.repeat.value_or(WaveRepeat{}).growth *
                                static_cast<float>(repeat_cycle_of(level, number));
    // A wave that repeats is a milestone (scoring.hpp) only where there is nothing else to achieve.
    if (repeat_cycle_of(level, number) == 0 || !level.objective.can_be_won())
        world.progress.last_milestone = world.now;
    const std::vector<WaveDef::SpawnGroup>& groups = wave_def(level, number).groups;
    queue_spawn_groups(
        context, level.objective.must_clear_rocks ? groups : without_present_rocks(world, groups),
        start, scale);
    world.progress.last_progress = world.now;
    world.progress.peak_threats = 0;
    context.emit(event::WaveStarted{number});
    if (!is_first_tick) grant_wave_rewards(context);
    if (number > 1) grant_upgrades(context, context.rules().upgrades.each_wave);
}

void finish_level(const StepContext& context, MatchOutcome outcome, std::optional<TeamId> winner) {
    context.world.progress.outcome = outcome;
    context.world.progress.winner = winner;
    context.world.progress.is_stalemate = false;
    context.world.scripting.prompt.clear();
    for (PlayerState& player : context.world.players) player.offer.clear();
    context.emit(event::LevelEnded{outcome});
}

// Returns the teams that still have a combatant, stopping at two.
BoundedVector<TeamId, 2> teams_left(const StepContext& context) {
    BoundedVector<TeamId, 2> teams;
    for (const Ship& ship : context.world.ships) {
        if (!teams.full() && is_combatant(ship, context.content) &&
            std::ranges::count(teams, ship.team) == 0)
            teams.push_back(ship.team);
    }
    return teams;
}

std::optional<TeamId> only_team_left(const StepContext& context) {
    const auto teams = teams_left(context);
    return teams.size() == 1 ? std::optional(teams[0]) : std::nullopt;
}

// Whether a level with no player has at most one team left to fight.
bool is_fight_over(const StepContext& context) {
    const LevelDef& level = context.content.level;
    if (level.player || level.teams.size() < 2 || teams_left(context).full()) return false;
    const auto survivor = only_team_left(context);
    return count_waiting_ships(context, [&](TeamId team) { return team != survivor; }) == 0;
}

// Returns the result of a level that forces one, once it has one.
std::optional<DuelResult> forced_result(const StepContext& context, bool all_spawned,
                                        bool is_time_up) {
    if (context.content.level.is_duel()) return decide_duel(context, is_time_up);
    const bool is_over = all_spawned && is_fight_over(context);
    if (const auto survivor = only_team_left(context); is_over && survivor)
        return DuelResult{*survivor, DuelDecider::Knockout};
    return is_over || is_time_up ? std::optional(break_tie(context)) : std::nullopt;
}

// The outcome of a duel is the first player's.
void check_duel_end(const StepContext& context, bool all_spawned, bool is_time_up) {
    const std::optional<DuelResult> result = forced_result(context, all_spawned, is_time_up);
    if (!result) return;
    const LevelDef& level = context.content.level;
    context.world.duel->decided_by = result->decided_by;
    const bool has_rival_won = level.is_duel() && result->winner == level.rival->team;
    finish_level(context, has_rival_won ? MatchOutcome::Lost : MatchOutcome::Cleared,
                 result->winner);
}

bool is_next_wave_due(const StepContext& context) {
    const World& world = context.world;
    const LevelDef& level = context.content.level;
    if (!has_more_waves(world, level) || is_wave_arriving(context) || is_spawn_queue_full(world))
        return false;
    const int when_left = wave_def(level, world.progress.waves_started + 1).when_left;
    // The director's ships do not delay a wave.
    const auto director_ships = std::ranges::count_if(world.ships, [&](const Ship& ship) {
        return ship.sortie && level.is_hostile(ship.team) && is_combatant(ship, context.content);
    });
    const int threats = count_threats(world, context.content) + count_waiting_threats(context);
    return threats - director_ships <= when_left || is_fight_over(context);
}

}  // namespace

bool has_more_waves(const World& world, const LevelDef& level) {
    return level.repeat || world.progress.waves_started < std::ssize(level.waves);
}

int count_enemies(const World& world, const GameContent& content) {
    const auto is_enemy = [&](const Ship& ship) {
        return content.level.is_hostile(ship.team) && is_combatant(ship, content);
    };
    return static_cast<int>(std::ranges::count_if(world.ships, is_enemy));
}

int count_threats(const World& world, const GameContent& content) {
    const auto rocks = content.level.objective.must_clear_rocks ? std::ssize(world.rocks) : 0;
    return static_cast<int>(rocks) + count_enemies(world, content);
}

const WaveDef& wave_def(const LevelDef& level, int number) {
    return level.waves[static_cast<std::size_t>(
        number - 1 - repeat_cycle_of(level, number) * level.repeat.value_or(WaveRepeat{}).waves)];
}

void run_waves(const StepContext& context) {
    if (context.world.progress.outcome) return;
    if (is_next_wave_due(context)) start_wave(context);
    if (!context.content.level.objective.must_clear_rocks) skip_to_next_enemy(context);
}

void update_stalemate(const StepContext& context, int threats) {
    const World& world = context.world;
    const LevelDef& level = context.content.level;
    LevelProgress& progress = context.world.progress;
    progress.peak_threats = std::max(progress.peak_threats, threats);
    const bool is_stalemate =
        !level.objective.is_won_by_waiting && !level.is_duel() && threats > 0 &&
        !is_goal_open(world, level) &&
        world.now - progress.last_progress >= context.rules().pacing.stalemate_timeout;
    if (is_stalemate && !progress.is_stalemate) context.emit(event::StalemateBegan{});
    progress.is_stalemate = is_stalemate;
}

void check_level_end(const StepContext& context) {
    const World& world = context.world;
    const LevelDef& level = context.content.level;
    if (world.progress.outcome) return;

    const int threats = count_threats(world, context.content);
    update_stalemate(context, threats);

    const bool all_spawned = !has_more_waves(world, level) && !is_wave_arriving(context) &&
                             !has_scripted_spawns_left(world, level);
    const bool time_up = level.time_limit && world.now >= *level.time_limit;
    if (world.duel) {
        check_duel_end(context, all_spawned, time_up);
        return;
    }
    const auto own_team = level.player ? std::optional(level.player->team) : std::nullopt;
    const auto out_of_lives = [](const PlayerState& player) { return player.lives == 0; };
    if (level.player && std::ranges::all_of(world.players, out_of_lives)) {
        const auto survivor = only_team_left(context);
        finish_level(context, MatchOutcome::Lost, survivor != own_team ? survivor : std::nullopt);
    } else if (all_spawned && is_fight_over(context)) {
        finish_level(context,
                     teams_left(context).empty() ? MatchOutcome::Lost : MatchOutcome::Cleared,
                     only_team_left(context));
    } else if (const auto outcome = outcome_of_objective(world, context.content)) {
        finish_level(context, *outcome, outcome == MatchOutcome::Cleared ? own_team : std::nullopt);
    } else if (level.player && level.objective.is_won_by_clearing && all_spawned && threats == 0 &&
               count_waiting_threats(context) == 0) {
        finish_level(context, MatchOutcome::Cleared, own_team);
    } else if (time_up) {
        const bool survived = level.player && level.objective.is_won_by_waiting;
        finish_level(context, survived ? MatchOutcome::Cleared : MatchOutcome::Timeout,
                     survived ? own_team : std::nullopt);
    }
}

}  // namespace toroids
