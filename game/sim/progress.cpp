#include "sim/progress.hpp"

#include "sim/arrivals.hpp"
#include "sim/damage.hpp"
#include "sim/encounters.hpp"

namespace toroids {
namespace {

// However long an endless level goes on, no group grows past this.
constexpr float largest_group = 200;
constexpr Ticks arrival_spacing{9};

bool has_more_waves(const World& world, const Level& level) {
    return level.objective == Objective::Endless ||
           world.progress.waves_started < std::ssize(level.waves);
}

// How many times an endless level has gone round by wave `number`.
int lap_of(const Level& level, int number) {
    const int past_the_end = number - static_cast<int>(level.waves.size());
    return past_the_end <= 0 ? 0 : 1 + (past_the_end - 1) / level.repeat.waves;
}

// A pickup that is still to come holds nothing up.
bool is_wave_arriving(const World& world) {
    return std::ranges::any_of(world.arrivals, &Arrival::is_solid);
}

void reward_players(const Stage& stage) {
    for (Ship& ship : stage.world.ships) {
        if (!ship.seat) continue;
        award(stage, ship.seat, stage.rules().bonus.wave, Bonus::Wave, ship.body.at);
        ship.health = std::min(ship.health + stage.rules().pacing.wave_repair,
                               type_of(ship, stage.content).hull.health);
    }
}

void start_wave(const Stage& stage) {
    World& world = stage.world;
    const Level& level = stage.content.level;
    const int number = ++world.progress.waves_started;
    const bool opens_the_level = world.now == Ticks{1};
    const Ticks start = opens_the_level ? world.now : world.now + stage.rules().pacing.wave_pause;
    const float scale = 1 + level.repeat.growth * static_cast<float>(lap_of(level, number));
    for (const Wave::Group& group : wave_numbered(level, number).groups) {
        const float wanted = static_cast<float>(group.count) *
                             (std::holds_alternative<Item>(group.what) ? 1 : scale);
        Ticks due = start + group.delay;
        for (long i = std::lround(std::min(wanted, largest_group)); i > 0;
             --i, due += arrival_spacing) {
            send_for(stage, {.what = group.what, .due = due});
        }
    }
    world.progress.last_kill = world.now;
    world.progress.most_threats = 0;
    stage.report(event::WaveStarted{number});
    if (!opens_the_level) reward_players(stage);
}

void finish(const Stage& stage, Outcome outcome, std::optional<TeamId> winner) {
    stage.world.progress.outcome = outcome;
    stage.world.progress.winner = winner;
    stage.world.progress.restless = false;
    stage.report(event::Ended{outcome});
}

std::optional<TeamId> only_team_left(const World& world) {
    const auto differs = [&](const Ship& ship) { return ship.team != world.ships.front().team; };
    if (world.ships.empty() || std::ranges::any_of(world.ships, differs)) return std::nullopt;
    return world.ships.front().team;
}

// Whether teams with no player among them have nobody left to fight.
bool is_fight_over(const World& world, const Level& level) {
    return !level.player && level.teams.size() > 1 &&
           (world.ships.empty() || only_team_left(world));
}

bool is_goal_reached(const World& world, const Level& level) {
    return is_goal_open(world, level) && std::ranges::any_of(world.ships, [&](const Ship& ship) {
               return ship.seat && world.torus.distance(ship.body.at, world.chart->goal->centre) <
                                       world.chart->goal->radius;
           });
}

}  // namespace

bool is_goal_open(const World& world, const Level& level) {
    return world.chart->goal && level.encounters.goal_opens.holds(world.staging.facts);
}

int count_threats(const World& world, const Content& content) {
    const auto is_enemy = [&](const Ship& ship) { return content.level.is_hostile(ship.team); };
    return static_cast<int>(std::ssize(world.rocks) + std::ranges::count_if(world.ships, is_enemy));
}

const Wave& wave_numbered(const Level& level, int number) {
    return level
        .waves[static_cast<std::size_t>(number - 1 - lap_of(level, number) * level.repeat.waves)];
}

void run_waves(const Stage& stage) {
    const World& world = stage.world;
    const Level& level = stage.content.level;
    if (world.progress.outcome || !has_more_waves(world, level) || is_wave_arriving(world)) return;
    const int when_left = wave_numbered(level, world.progress.waves_started + 1).when_left;
    if (count_threats(world, stage.content) <= when_left || is_fight_over(world, level))
        start_wave(stage);
}

void judge(const Stage& stage) {
    World& world = stage.world;
    Progress& progress = world.progress;
    const Level& level = stage.content.level;
    if (progress.outcome) return;

    const int threats = count_threats(world, stage.content);
    progress.most_threats = std::max(progress.most_threats, threats);
    const bool restless = level.objective != Objective::Survive && threats > 0 &&
                          !is_goal_open(world, level) &&
                          world.now - progress.last_kill >= stage.rules().pacing.patience;
    if (restless && !progress.restless) stage.report(event::GrewRestless{});
    progress.restless = restless;

    const bool all_here = !has_more_waves(world, level) && !is_wave_arriving(world) &&
                          !has_more_to_stage(world, level);
    const bool time_up = level.time_limit && world.now >= *level.time_limit;
    const auto own_team = level.player ? std::optional(level.player->team) : std::nullopt;
    const auto out_of_lives = [](const Player& player) { return player.lives == 0; };
    if (level.player && std::ranges::all_of(world.players, out_of_lives)) {
        const auto survivor = only_team_left(world);
        finish(stage, Outcome::Lost, survivor != own_team ? survivor : std::nullopt);
    } else if (all_here && is_fight_over(world, level)) {
        finish(stage, world.ships.empty() ? Outcome::Lost : Outcome::Cleared,
               only_team_left(world));
    } else if (level.player &&
               (level.objective == Objective::Clear ? all_here && threats == 0
                                                    : is_goal_reached(world, level))) {
        finish(stage, Outcome::Cleared, own_team);
    } else if (time_up) {
        const bool survived = level.player && level.objective == Objective::Survive;
        finish(stage, survived ? Outcome::Cleared : Outcome::Timeout,
               survived ? own_team : std::nullopt);
    }
}

}  // namespace toroids
