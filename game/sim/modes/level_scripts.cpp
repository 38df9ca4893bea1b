#include "sim/modes/level_scripts.hpp"

#include "sim/modes/level_progress.hpp"
#include "sim/modes/objectives.hpp"
#include "sim/modes/upgrade_offers.hpp"
#include "sim/spawning/spawn_placement.hpp"
#include "sim/spawning/spawn_queue.hpp"
#include "sim/spawning/squad_spawning.hpp"

namespace toroids {
namespace {

void set_level_fact(World& world, LevelNumberFact key, float value) {
    world.scripting.facts.set(static_cast<ai::NumberKey>(key), value);
}

// Pending spawns count as enemies. Otherwise "no enemies left" would hold just before they appear.
float count_pending_enemies(std::span<const PendingSpawn> pending_spawns,
                            const GameContent& content) {
    return static_cast<float>(std::ranges::count_if(pending_spawns, [&](const PendingSpawn& spawn) {
        return is_pending_enemy(spawn, content);
    }));
}

void update_level_facts(World& world, const GameContent& content) {
    const LevelDef& level = content.level;
    set_level_fact(world, LevelNumberFact::Time, to_seconds(world.now));
    set_level_fact(world, LevelNumberFact::Rocks, static_cast<float>(world.rocks.size()));
    set_level_fact(world, LevelNumberFact::Enemies,
                   static_cast<float>(count_enemies(world, content)) +
                       count_pending_enemies(world.pending_spawns, content));
    set_level_fact(world, LevelNumberFact::Kills,
                   static_cast<float>(world.progress.enemies_destroyed));
    set_level_fact(world, LevelNumberFact::Wave, static_cast<float>(world.progress.waves_started));
    set_level_fact(world, LevelNumberFact::Done, static_cast<float>(world.progress.done));
    const auto target = std::ranges::find(
        world.ships, level.target, [](const Ship& ship) { return std::optional(ship.type); });
    set_level_fact(world, LevelNumberFact::TargetHealth,
                   target != world.ships.end()
                       ? static_cast<float>(target->health) /
                             static_cast<float>(type_of(*target, content).hull.health)
                       : 1);

    const auto set_player_total = [&](LevelNumberFact key, auto value_of) {
        float sum = 0;
        for (const PlayerState& player : world.players) sum += static_cast<float>(value_of(player));
        set_level_fact(world, key, sum);
    };
    set_player_total(LevelNumberFact::Lives, [](const PlayerState& p) { return p.lives; });
    set_player_total(LevelNumberFact::Turned,
                     [](const PlayerState& p) { return to_seconds(p.control_usage.turned); });
    set_player_total(LevelNumberFact::Burned,
                     [](const PlayerState& p) { return to_seconds(p.control_usage.burned); });
    set_player_total(LevelNumberFact::Shots, [](const PlayerState& p) { return p.shots; });
    set_player_total(LevelNumberFact::Shielded,
                     [](const PlayerState& p) { return to_seconds(p.control_usage.shielded); });
    set_player_total(LevelNumberFact::Jumps,
                     [](const PlayerState& p) { return p.control_usage.jumps; });
}

class ScriptActionRunner {
public:
    explicit ScriptActionRunner(const StepContext& context)
        : context_(context), world_(context.world) {}

    void operator()(const script_action::SpawnThings& action) const {
        const SquadState* squad = action.joins ? latest_squad(world_, *action.joins) : nullptr;
        const bool can_join =
            squad != nullptr && strength_of(world_, *squad) * static_cast<float>(squad->full_size) +
                                        static_cast<float>(action.count) <=
                                    max_squad_size;
        PendingSpawn spawn{.what = action.def, .due = world_.now};
        if (can_join) spawn.squad = squad->id;
        if (action.at) spawn.pose = pose_facing_player(context_, world_.level_point(*action.at));
        if (const auto* ship = std::get_if<ShipSpawn>(&action.def);
            ship && ship->route && action.at)
            spawn.pose->heading = world_.space.bearing(
                spawn.pose->at,
                world_.level_map->patrol_routes[index_of(*ship->route)].waypoints.front());
        for (int i = 0; i < action.count; ++i) queue_spawn(context_, spawn);
    }

    void operator()(const script_action::OrderSquad& action) const {
        order_squads(action.squad, action.order,
                     action.to ? std::optional(world_.level_point(*action.to)) : std::nullopt,
                     action.delay);
    }

    // The squads are placed along the player's velocity, or along its heading if it is barely
    // moving.
    void operator()(const script_action::SpawnFlankingSquads& action) const {
        constexpr float min_moving_speed = 40;
        const Ship* player = world_.any_player();
        const RigidBody body =
            player ? player->body : RigidBody{.at = world_.level_point(world_.space.size() / 2)};
        const Vec2 travel_direction =
            length(body.velocity) > min_moving_speed ? unit(body.velocity) : direction(body.angle);
        for (const auto& [def_id, side] :
             {std::pair(action.ahead, 1.0f), std::pair(action.behind, -1.0f)}) {
            const Point at =
                find_flanking_point(context_, body.at, travel_direction * (side * action.distance));
            const SquadState* squad = latest_squad(world_, def_id);
            if (squad && strength_of(world_, *squad) > 0) {
                order_squads(def_id, SquadOrder::Move, at);
                continue;
            }
            queue_spawn(
                context_,
                {.what = def_id, .due = world_.now, .pose = pose_facing_player(context_, at)});
            order_squads(def_id, SquadOrder::Attack, std::nullopt);
        }
    }

    void operator()(const script_action::SetFact& action) const {
        world_.scripting.facts.set(action.fact, action.value);
    }
    void operator()(const script_action::SayLine& action) const {
        context_.emit(event::ScriptLineSaid{action.text});
    }

    void operator()(const script_action::ShowPrompt& action) const {
        world_.scripting.prompt = action.text;
    }

    void operator()(const script_action::GrantUpgrades& action) const {
        grant_upgrades(context_, action.count);
    }

    // A script that is already running is not restarted, so a cycle of scripts cannot multiply.
    void operator()(const script_action::RunScript& action) const {
        auto& run = world_.scripting.scripts[index_of(action.script)];
        if (!run) run.emplace();
    }

    void operator()(const script_action::ArmTrigger& action) const {
        auto& state = world_.scripting.triggers[index_of(action.trigger)];
        if (!state.armed) state = {.armed = world_.now};
    }

    void operator()(const script_action::MoveDoor& action) const {
        world_.doors[index_of(action.door)].should_close = action.closes;
    }

private:
    // An attack order with no position is given the player's position.
    void order_squads(SquadDefId def_id, SquadOrder order, std::optional<Point> to,
                      Ticks delay = {}) const {
        const Ship* player = world_.any_player();
        if (order == SquadOrder::Attack && !to && player) to = player->body.at;
        const SquadSizes sizes(world_);
        for (const SquadState& squad : world_.squads) {
            if (squad.def_id == def_id && sizes.strength(squad) > 0)
                context_.emit(event::SquadOrdered{squad, order, to, delay});
        }
    }

    const StepContext& context_;
    World& world_;
};

void poll_triggers(const StepContext& context) {
    World& world = context.world;
    const LevelDef& level = context.content.level;
    if (world.scripting.triggers.empty()) return;
    // Trigger places are measured from the zero Point, so ship positions are converted to match.
    const auto to_level_point = [&](Point at) {
        return Point{at.x - world.origin.x, at.y - world.origin.y};
    };
    // With no player, any ship can fire a trigger.
    SmallVector<ai::SweptMove, 32> moves;
    for (const Ship& ship : world.ships) {
        if (ship.seat || !level.player)
            moves.push_back({to_level_point(ship.previous_position), to_level_point(ship.body.at)});
    }
    std::optional<SquadSizes> sizes;
    for (std::size_t i = 0; i < world.scripting.triggers.size(); ++i) {
        ai::TriggerState& state = world.scripting.triggers[i];
        if (!state.armed) continue;
        const auto id = static_cast<TriggerId>(i);
        const LevelTrigger& entry = level.scripting.triggers[id];
        const SquadState* squad = entry.squad ? latest_squad(world, *entry.squad) : nullptr;
        if (entry.squad && !squad) continue;
        if (squad && !sizes) sizes.emplace(world);
        if (squad) set_level_fact(world, LevelNumberFact::Strength, sizes->strength(*squad));
        if (!ai::poll(world.space, entry.trigger, state, moves, world.scripting.facts, world.now))
            continue;
        context.emit(event::TriggerFired{id});
        ScriptActionRunner{context}(script_action::RunScript{entry.script});
    }
}

// A step that brings something in is a milestone (scoring.hpp), but only the first time it begins.
void record_step_begun(World& world, std::size_t script, const ScriptAction& action) {
    std::size_t& reached = world.scripting.steps_reached[script];
    const std::size_t step = world.scripting.scripts[script]->step;
    if (step < reached) return;
    reached = step + 1;
    const auto* spawn = std::get_if<script_action::SpawnThings>(&action);
    if (spawn ? !std::holds_alternative<PickupKind>(spawn->def)
              : std::holds_alternative<script_action::SpawnFlankingSquads>(action))
        world.progress.last_milestone = world.now;
}

// Scripts are time-sliced with a budget per tick. An action costs 1, plus 1 for each event or
// pending spawn that it creates. Scripts that miss out go first on the next tick.
void play_scripts(const StepContext& context) {
    constexpr std::size_t budget = 300;
    World& world = context.world;
    LevelScriptingState& scripting = world.scripting;
    std::size_t spent = 0;
    const auto perform = [&](const ScriptAction& action) {
        const std::size_t events_before = context.events.size();
        const std::size_t spawns_before = world.pending_spawns.size();
        std::visit(ScriptActionRunner(context), action);
        // `enemies` is the only numeric fact that an action can change.
        const auto new_spawns = std::span(world.pending_spawns).subspan(spawns_before);
        set_level_fact(world, LevelNumberFact::Enemies,
                       scripting.facts.get(static_cast<ai::NumberKey>(LevelNumberFact::Enemies)) +
                           count_pending_enemies(new_spawns, context.content));
        // The last term charges for searching a long spawn queue.
        spent +=
            1 + (context.events.size() - events_before) + new_spawns.size() + spawns_before / 100;
    };
    const std::size_t first = std::exchange(scripting.first_script, 0);
    for (std::size_t offset = 0; offset < scripting.scripts.size(); ++offset) {
        const std::size_t i = (first + offset) % scripting.scripts.size();
        auto& run = scripting.scripts[i];
        if (!run) continue;
        const auto& script = context.content.level.scripting.scripts[static_cast<ScriptId>(i)];
        const auto begin = [&](const ScriptAction& action) {
            record_step_begun(world, i, action);
            perform(action);
        };
        ai::play(script, *run, scripting.facts, world.now, begin, [&] { return spent < budget; });
        if (run->is_over(script)) run.reset();
        if (spent < budget) continue;
        scripting.first_script = i + 1;
        return;
    }
}

}  // namespace

LevelScriptingState create_scripting_state(const LevelTriggersAndScripts& scripting) {
    LevelScriptingState scripting_state{
        .scripts = std::vector<std::optional<ai::ScriptRun>>(scripting.scripts.all().size()),
        .steps_reached = std::vector<std::size_t>(scripting.scripts.all().size())};
    for (const LevelTrigger& trigger : scripting.triggers.all())
        scripting_state.triggers.push_back({trigger.armed ? std::optional(Ticks{}) : std::nullopt});
    return scripting_state;
}

void run_level_scripts(const StepContext& context) {
    if (context.world.progress.outcome) return;
    update_level_facts(context.world, context.content);
    poll_triggers(context);
    play_scripts(context);
}

ai::TriggerPlace trigger_place_in_world(const LevelTrigger& trigger, const World& world) {
    ai::TriggerPlace place = trigger.trigger.place;
    if (auto* wire = std::get_if<ai::Tripwire>(&place))
        wire->line.start = Space::rebased(wire->line.start, world.origin);
    if (auto* zone = std::get_if<ai::Zone>(&place))
        zone->centre = Space::rebased(zone->centre, world.origin);
    return place;
}

bool has_scripted_spawns_left(const World& world, const LevelDef& level) {
    const LevelTriggersAndScripts& scripting = level.scripting;
    for (std::size_t i = 0; i < world.scripting.scripts.size(); ++i) {
        const auto& run = world.scripting.scripts[i];
        if (run && will_spawn_threats(scripting, static_cast<ScriptId>(i),
                                      run->step + (run->since ? 1U : 0U)))
            return true;
    }
    for (std::size_t i = 0; i < world.scripting.triggers.size(); ++i) {
        const LevelTrigger& trigger = scripting.triggers[static_cast<TriggerId>(i)];
        if (world.scripting.triggers[i].armed && trigger.is_timer() &&
            will_spawn_threats(scripting, trigger.script))
            return true;
    }
    return false;
}

std::vector<ai::Segment> armed_tripwires(const World& world, const LevelDef& level) {
    std::vector<ai::Segment> wires;
    for (std::size_t i = 0; i < world.scripting.triggers.size(); ++i) {
        const ai::TriggerPlace place =
            trigger_place_in_world(level.scripting.triggers[static_cast<TriggerId>(i)], world);
        const auto* wire = std::get_if<ai::Tripwire>(&place);
        if (wire && world.scripting.triggers[i].armed) wires.push_back(wire->line);
    }
    return wires;
}

}  // namespace toroids
