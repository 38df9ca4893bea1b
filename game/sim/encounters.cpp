#include "sim/encounters.hpp"

#include "sim/arrivals.hpp"
#include "sim/musters.hpp"
#include "sim/objectives.hpp"
#include "sim/placement.hpp"
#include "sim/refits.hpp"

namespace toroids {
namespace {

void set(World& world, LevelNumber key, float value) {
    world.staging.facts.set(static_cast<ai::NumberKey>(key), value);
}

// What is on its way counts, or "no enemies left" would hold in the second before they land.
float count_enemies(std::span<const Arrival> arrivals, const Content& content) {
    const Level& level = content.level;
    return static_cast<float>(std::ranges::count_if(arrivals, [&](const Arrival& arrival) {
        const auto* order = std::get_if<Order>(&arrival.what);
        if (const auto* squad = std::get_if<SquadPlanId>(order))
            return level.is_hostile(level.squads[*squad].team);
        const auto* ship = std::get_if<ShipOrder>(order);
        return ship != nullptr && level.is_hostile(ship->team) &&
               !content.assets.ships[ship->type].hull.fixture;
    }));
}

void update_facts(World& world, const Content& content) {
    const Level& level = content.level;
    const auto is_enemy = [&](const Ship& ship) {
        return level.is_hostile(ship.team) && is_combatant(ship, content);
    };
    set(world, LevelNumber::Time, to_seconds(world.now));
    set(world, LevelNumber::Rocks, static_cast<float>(world.rocks.size()));
    set(world, LevelNumber::Enemies,
        static_cast<float>(std::ranges::count_if(world.ships, is_enemy)) +
            count_enemies(world.arrivals, content));
    set(world, LevelNumber::Kills, static_cast<float>(world.progress.enemies_destroyed));
    set(world, LevelNumber::Wave, static_cast<float>(world.progress.waves_started));
    set(world, LevelNumber::Done, static_cast<float>(world.progress.done));
    const auto target = std::ranges::find(
        world.ships, level.target, [](const Ship& ship) { return std::optional(ship.type); });
    set(world, LevelNumber::TargetHealth,
        target != world.ships.end() ? static_cast<float>(target->health) /
                                          static_cast<float>(type_of(*target, content).hull.health)
                                    : 1);

    const auto total = [&](LevelNumber key, auto of) {
        float sum = 0;
        for (const Player& player : world.players) sum += static_cast<float>(of(player));
        set(world, key, sum);
    };
    total(LevelNumber::Lives, [](const Player& p) { return p.lives; });
    total(LevelNumber::Turned, [](const Player& p) { return to_seconds(p.practice.turned); });
    total(LevelNumber::Burned, [](const Player& p) { return to_seconds(p.practice.burned); });
    total(LevelNumber::Shots, [](const Player& p) { return p.shots; });
    total(LevelNumber::Shielded, [](const Player& p) { return to_seconds(p.practice.shielded); });
    total(LevelNumber::Jumps, [](const Player& p) { return p.practice.jumps; });
}

class Stagehand {
public:
    explicit Stagehand(const Stage& stage) : stage_(stage), world_(stage.world) {}

    void operator()(const deed::Spawn& deed) const {
        const Muster* squad = deed.joins ? latest_squad(world_, *deed.joins) : nullptr;
        const bool can_join =
            squad != nullptr && strength_of(world_, *squad) * static_cast<float>(squad->full) +
                                        static_cast<float>(deed.count) <=
                                    max_squad_size;
        Arrival arrival{.what = deed.what, .due = world_.now};
        if (can_join) arrival.squad = squad->id;
        if (deed.at) arrival.berth = berth_facing_player(stage_, world_.place(*deed.at));
        if (const auto* ship = std::get_if<ShipOrder>(&deed.what); ship && ship->route && deed.at)
            arrival.berth->heading = world_.torus.bearing(
                arrival.berth->at, world_.chart->itineraries[index_of(*ship->route)].stops.front());
        for (int i = 0; i < deed.count; ++i) send_for(stage_, arrival);
    }

    void operator()(const deed::Tell& deed) const {
        tell(deed.squad, deed.order, deed.to ? std::optional(world_.place(*deed.to)) : std::nullopt,
             deed.delay);
    }

    // Along the player's course; or, if it is hardly moving, the way that it faces.
    void operator()(const deed::Flank& deed) const {
        constexpr float under_way = 40;
        const Ship* player = world_.any_player();
        const Body body = player ? player->body : Body{.at = world_.place(world_.torus.size() / 2)};
        const Vec2 course =
            length(body.velocity) > under_way ? unit(body.velocity) : direction(body.angle);
        for (const auto& [plan, side] :
             {std::pair(deed.ahead, 1.0f), std::pair(deed.behind, -1.0f)}) {
            const Point at = flanking_spot(stage_, body.at, course * (side * deed.distance));
            const Muster* squad = latest_squad(world_, plan);
            if (squad && strength_of(world_, *squad) > 0) {
                tell(plan, SquadOrder::Move, at);
                continue;
            }
            send_for(stage_,
                     {.what = plan, .due = world_.now, .berth = berth_facing_player(stage_, at)});
            tell(plan, SquadOrder::Attack, std::nullopt);
        }
    }

    void operator()(const deed::Set& deed) const {
        world_.staging.facts.set(deed.fact, deed.value);
    }
    void operator()(const deed::Bark& deed) const { stage_.report(event::Barked{deed.text}); }

    void operator()(const deed::Prompt& deed) const { world_.staging.prompt = deed.text; }

    void operator()(const deed::Refit& deed) const { grant_upgrades(stage_, deed.count); }

    // A script that is playing already carries on, so no loop of scripts can grow.
    void operator()(const deed::Run& deed) const {
        auto& run = world_.staging.scripts[index_of(deed.script)];
        if (!run) run.emplace();
    }

    void operator()(const deed::Arm& deed) const {
        auto& state = world_.staging.triggers[index_of(deed.trigger)];
        if (!state.armed) state = {.armed = world_.now};
    }

private:
    // An order to attack that names no place says where the player is.
    void tell(SquadPlanId plan, SquadOrder order, std::optional<Point> to, Ticks delay = {}) const {
        const Ship* player = world_.any_player();
        if (order == SquadOrder::Attack && !to && player) to = player->body.at;
        const SquadSizes sizes(world_);
        for (const Muster& squad : world_.squads) {
            if (squad.plan == plan && sizes.strength(squad) > 0)
                stage_.report(event::Told{squad, order, to, delay});
        }
    }

    const Stage& stage_;
    World& world_;
};

void poll_triggers(const Stage& stage) {
    World& world = stage.world;
    const Level& level = stage.content.level;
    if (world.staging.triggers.empty()) return;
    // The triggers' places are measured from the zero Point, so the ships' are taken back to it.
    const auto on_chart = [&](Point at) {
        return Point{at.x - world.origin.x, at.y - world.origin.y};
    };
    // With no player, any ship can set one off.
    SmallVector<ai::Stride, 32> strides;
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
        const Muster* squad = entry.squad ? latest_squad(world, *entry.squad) : nullptr;
        if (entry.squad && !squad) continue;
        if (squad && !sizes) sizes.emplace(world);
        if (squad) set(world, LevelNumber::Strength, sizes->strength(*squad));
        if (!ai::poll(world.torus, entry.trigger, state, strides, world.staging.facts, world.now))
            continue;
        stage.report(event::Triggered{id});
        Stagehand{stage}(deed::Run{entry.script});
    }
}

// A tick has a budget, in which a deed costs one for itself and one for each event that it causes
// or arrival that it sends for. What is left over waits, and goes first on the next tick.
void play_scripts(const Stage& stage) {
    constexpr std::size_t budget = 300;
    World& world = stage.world;
    Staging& staging = world.staging;
    std::size_t spent = 0;
    const auto perform = [&](const Deed& deed) {
        const std::size_t events = stage.events.size();
        const std::size_t arrivals = world.arrivals.size();
        std::visit(Stagehand(stage), deed);
        // No other number can be changed by a deed.
        const auto sent = std::span(world.arrivals).subspan(arrivals);
        set(world, LevelNumber::Enemies,
            staging.facts.get(static_cast<ai::NumberKey>(LevelNumber::Enemies)) +
                count_enemies(sent, stage.content));
        // A step costs more for each event and arrival that it makes, and for a long queue to
        // search.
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

Staging start_staging(const Encounters& encounters) {
    Staging staging{.scripts =
                        std::vector<std::optional<ai::ScriptRun>>(encounters.scripts.all().size())};
    for (const LevelTrigger& trigger : encounters.triggers.all())
        staging.triggers.push_back({trigger.armed ? std::optional(Ticks{}) : std::nullopt});
    return staging;
}

void run_encounters(const Stage& stage) {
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

bool has_more_to_stage(const World& world, const Level& level) {
    const Encounters& encounters = level.encounters;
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
