#include "sim/modes/level_scripts.hpp"

#include "sim/modes/objectives.hpp"
#include "sim/modes/upgrade_offers.hpp"
#include "sim/spawning/spawn_placement.hpp"
#include "sim/spawning/spawn_queue.hpp"
#include "sim/world/squad_state.hpp"

namespace toroids {
namespace {

void set(World& world, LevelNumberFact key, float value) {
    world.staging.facts.set(static_cast<ai::NumberKey>(key), value);
}

// Pending spawns count as enemies. Otherwise "no enemies left" would hold just before they appear.
float count_enemies(std::span<const PendingSpawn> arrivals, const GameContent& content) {
    const LevelDef& level = content.level;
    return static_cast<float>(std::ranges::count_if(arrivals, [&](const PendingSpawn& arrival) {
        const auto* order = std::get_if<SpawnDef>(&arrival.what);
        if (const auto* squad = std::get_if<SquadDefId>(order))
            return level.is_hostile(level.squads[*squad].team);
        const auto* ship = std::get_if<ShipSpawn>(order);
        return ship != nullptr && level.is_hostile(ship->team) &&
               !content.assets.ships[ship->type].hull.fixture;
    }));
}

void update_facts(World& world, const GameContent& content) {
    const LevelDef& level = content.level;
    const auto is_enemy = [&](const Ship& ship) {
        return level.is_hostile(ship.team) && is_combatant(ship, content);
    };
    set(world, LevelNumberFact::Time, to_seconds(world.now));
    set(world, LevelNumberFact::Rocks, static_cast<float>(world.rocks.size()));
    set(world, LevelNumberFact::Enemies,
        static_cast<float>(std::ranges::count_if(world.ships, is_enemy)) +
            count_enemies(world.arrivals, content));
    set(world, LevelNumberFact::Kills, static_cast<float>(world.progress.enemies_destroyed));
    set(world, LevelNumberFact::Wave, static_cast<float>(world.progress.waves_started));
    set(world, LevelNumberFact::Done, static_cast<float>(world.progress.done));
    const auto target = std::ranges::find(
        world.ships, level.target, [](const Ship& ship) { return std::optional(ship.type); });
    set(world, LevelNumberFact::TargetHealth,
        target != world.ships.end() ? static_cast<float>(target->health) /
                                          static_cast<float>(type_of(*target, content).hull.health)
                                    : 1);

    const auto total = [&](LevelNumberFact key, auto of) {
        float sum = 0;
        for (const PlayerState& player : world.players) sum += static_cast<float>(of(player));
        set(world, key, sum);
    };
    total(LevelNumberFact::Lives, [](const PlayerState& p) { return p.lives; });
    total(LevelNumberFact::Turned,
          [](const PlayerState& p) { return to_seconds(p.practice.turned); });
    total(LevelNumberFact::Burned,
          [](const PlayerState& p) { return to_seconds(p.practice.burned); });
    total(LevelNumberFact::Shots, [](const PlayerState& p) { return p.shots; });
    total(LevelNumberFact::Shielded,
          [](const PlayerState& p) { return to_seconds(p.practice.shielded); });
    total(LevelNumberFact::Jumps, [](const PlayerState& p) { return p.practice.jumps; });
}

class Stagehand {
public:
    explicit Stagehand(const StepContext& stage) : stage_(stage), world_(stage.world) {}

    void operator()(const script_action::SpawnThings& deed) const {
        const SquadState* squad = deed.joins ? latest_squad(world_, *deed.joins) : nullptr;
        const bool can_join =
            squad != nullptr && strength_of(world_, *squad) * static_cast<float>(squad->full) +
                                        static_cast<float>(deed.count) <=
                                    max_squad_size;
        PendingSpawn arrival{.what = deed.what, .due = world_.now};
        if (can_join) arrival.squad = squad->id;
        if (deed.at) arrival.berth = berth_facing_player(stage_, world_.place(*deed.at));
        if (const auto* ship = std::get_if<ShipSpawn>(&deed.what); ship && ship->route && deed.at)
            arrival.berth->heading = world_.torus.bearing(
                arrival.berth->at, world_.chart->itineraries[index_of(*ship->route)].stops.front());
        for (int i = 0; i < deed.count; ++i) send_for(stage_, arrival);
    }

    void operator()(const script_action::OrderSquad& deed) const {
        tell(deed.squad, deed.order, deed.to ? std::optional(world_.place(*deed.to)) : std::nullopt,
             deed.delay);
    }

    // The squads are placed along the player's velocity, or along its heading if it is barely
    // moving.
    void operator()(const script_action::SpawnFlankingSquads& deed) const {
        constexpr float under_way = 40;
        const Ship* player = world_.any_player();
        const RigidBody body =
            player ? player->body : RigidBody{.at = world_.place(world_.torus.size() / 2)};
        const Vec2 course =
            length(body.velocity) > under_way ? unit(body.velocity) : direction(body.angle);
        for (const auto& [plan, side] :
             {std::pair(deed.ahead, 1.0f), std::pair(deed.behind, -1.0f)}) {
            const Point at = flanking_spot(stage_, body.at, course * (side * deed.distance));
            const SquadState* squad = latest_squad(world_, plan);
            if (squad && strength_of(world_, *squad) > 0) {
                tell(plan, SquadOrder::Move, at);
                continue;
            }
            send_for(stage_,
                     {.what = plan, .due = world_.now, .berth = berth_facing_player(stage_, at)});
            tell(plan, SquadOrder::Attack, std::nullopt);
        }
    }

    void operator()(const script_action::SetFact& deed) const {
        world_.staging.facts.set(deed.fact, deed.value);
    }
    void operator()(const script_action::SayLine& deed) const {
        stage_.report(event::ScriptLineSaid{deed.text});
    }

    void operator()(const script_action::ShowPrompt& deed) const {
        world_.staging.prompt = deed.text;
    }

    void operator()(const script_action::GrantUpgrades& deed) const {
        grant_upgrades(stage_, deed.count);
    }

    // A script that is already running is not restarted, so a cycle of scripts cannot multiply.
    void operator()(const script_action::RunScript& deed) const {
        auto& run = world_.staging.scripts[index_of(deed.script)];
        if (!run) run.emplace();
    }

    void operator()(const script_action::ArmTrigger& deed) const {
        auto& state = world_.staging.triggers[index_of(deed.trigger)];
        if (!state.armed) state = {.armed = world_.now};
    }

private:
    // An attack order with no position is given the player's position.
    void tell(SquadDefId plan, SquadOrder order, std::optional<Point> to, Ticks delay = {}) const {
        const Ship* player = world_.any_player();
        if (order == SquadOrder::Attack && !to && player) to = player->body.at;
        const SquadSizes sizes(world_);
        for (const SquadState& squad : world_.squads) {
            if (squad.plan == plan && sizes.strength(squad) > 0)
                stage_.report(event::SquadOrdered{squad, order, to, delay});
        }
    }

    const StepContext& stage_;
    World& world_;
};

void poll_triggers(const StepContext& stage) {
    World& world = stage.world;
    const LevelDef& level = stage.content.level;
    if (world.staging.triggers.empty()) return;
    // Trigger places are measured from the zero Point, so ship positions are converted to match.
    const auto on_chart = [&](Point at) {
        return Point{at.x - world.origin.x, at.y - world.origin.y};
    };
    // With no player, any ship can fire a trigger.
    SmallVector<ai::SweptMove, 32> strides;
    for (const Ship& ship : world.ships) {
        if (ship.seat || !level.player)
            strides.push_back({on_chart(ship.came_from), on_chart(ship.body.at)});
    }
    std::optional<SquadSizes> sizes;
    for (std::size_t i = 0; i < world.staging.triggers.size(); ++i) {
        ai::TriggerState& state = world.staging.triggers[i];
        if (!state.armed) continue;
        const auto id = static_cast<TriggerId>(i);
        const LevelTrigger& entry = level.encounters.triggers[id];
        const SquadState* squad = entry.squad ? latest_squad(world, *entry.squad) : nullptr;
        if (entry.squad && !squad) continue;
        if (squad && !sizes) sizes.emplace(world);
        if (squad) set(world, LevelNumberFact::Strength, sizes->strength(*squad));
        if (!ai::poll(world.torus, entry.trigger, state, strides, world.staging.facts, world.now))
            continue;
        stage.report(event::TriggerFired{id});
        Stagehand{stage}(script_action::RunScript{entry.script});
    }
}

// Scripts are time-sliced with a budget per tick. An action costs 1, plus 1 for each event or
// pending spawn that it creates. Scripts that miss out go first on the next tick.
void play_scripts(const StepContext& stage) {
    constexpr std::size_t budget = 300;
    World& world = stage.world;
    ScriptingState& staging = world.staging;
    std::size_t spent = 0;
    const auto perform = [&](const ScriptAction& deed) {
        const std::size_t events = stage.events.size();
        const std::size_t arrivals = world.arrivals.size();
        std::visit(Stagehand(stage), deed);
        // `enemies` is the only numeric fact that an action can change.
        const auto sent = std::span(world.arrivals).subspan(arrivals);
        set(world, LevelNumberFact::Enemies,
            staging.facts.get(static_cast<ai::NumberKey>(LevelNumberFact::Enemies)) +
                count_enemies(sent, stage.content));
        // The last term charges for searching a long spawn queue.
        spent += 1 + (stage.events.size() - events) + sent.size() + arrivals / 100;
    };
    const std::size_t first = std::exchange(staging.first_script, 0);
    for (std::size_t turn = 0; turn < staging.scripts.size(); ++turn) {
        const std::size_t i = (first + turn) % staging.scripts.size();
        auto& run = staging.scripts[i];
        if (!run) continue;
        const auto& script = stage.content.level.encounters.scripts[static_cast<ScriptId>(i)];
        ai::play(script, *run, staging.facts, world.now, perform, [&] { return spent < budget; });
        if (run->is_over(script)) run.reset();
        if (spent < budget) continue;
        staging.first_script = i + 1;
        return;
    }
}

}  // namespace

ScriptingState start_staging(const LevelScripting& encounters) {
    ScriptingState staging{
        .scripts = std::vector<std::optional<ai::ScriptRun>>(encounters.scripts.all().size())};
    for (const LevelTrigger& trigger : encounters.triggers.all())
        staging.triggers.push_back({trigger.armed ? std::optional(Ticks{}) : std::nullopt});
    return staging;
}

void run_encounters(const StepContext& stage) {
    if (stage.world.progress.outcome) return;
    update_facts(stage.world, stage.content);
    poll_triggers(stage);
    play_scripts(stage);
}

ai::TriggerPlace place_of(const LevelTrigger& trigger, const World& world) {
    ai::TriggerPlace place = trigger.trigger.place;
    if (auto* wire = std::get_if<ai::Tripwire>(&place))
        wire->line.start = Torus::rebased(wire->line.start, world.origin);
    if (auto* zone = std::get_if<ai::Zone>(&place))
        zone->centre = Torus::rebased(zone->centre, world.origin);
    return place;
}

bool has_more_to_stage(const World& world, const LevelDef& level) {
    const LevelScripting& encounters = level.encounters;
    for (std::size_t i = 0; i < world.staging.scripts.size(); ++i) {
        const auto& run = world.staging.scripts[i];
        if (run &&
            brings_more(encounters, static_cast<ScriptId>(i), run->step + (run->since ? 1U : 0U)))
            return true;
    }
    for (std::size_t i = 0; i < world.staging.triggers.size(); ++i) {
        const LevelTrigger& trigger = encounters.triggers[static_cast<TriggerId>(i)];
        if (world.staging.triggers[i].armed && trigger.is_timer() &&
            brings_more(encounters, trigger.script))
            return true;
    }
    return false;
}

}  // namespace toroids
