#include "brains/squads/squad_think.hpp"

#include "brains/squads/squad_leader.hpp"
#include "brains/squads/squad_rules.hpp"
#include "brains/update_schedule.hpp"
#include "sim/combat/perks.hpp"
#include "sim/modes/director.hpp"

namespace toroids {
namespace {

constexpr Ticks thinking_period{6};
// A shape that changed sooner would never be seen, and its ships would only mill about.
constexpr Ticks least_time_in_shape{60};

void raise(SquadMind& squad, SquadMachineEvent event) {
    squad.run.raise(static_cast<ai::EventId>(event));
}

// Binds the state machine's states to the squad's actions. The innermost shape and stance win.
struct SquadHost {
    const SquadContext& council;
    const SquadDoctrine& doctrine;
    ai::FormationGoal orders;
    std::optional<FormationId> shape;
    std::optional<FireStance> stance;

    void enter(ai::StateId state) const {
        council.squad.arrived = false;
        call(state, &SquadAction::enter);
    }
    void exit(ai::StateId state) const { call(state, &SquadAction::exit); }
    void update(ai::StateId state) {
        const SquadStateDef& behaviour = doctrine.behaviour(state);
        if (behaviour.task)
            squad_action(behaviour.task->action).update(council, behaviour.task->settings, orders);
        const bool is_default = state == ai::StateId::Global;
        if (behaviour.shape && !(is_default && shape)) shape = behaviour.shape;
        if (behaviour.stance && !(is_default && stance)) stance = behaviour.stance;
    }

    void call(ai::StateId state, void (*SquadAction::*hook)(const SquadContext&)) const {
        const auto& task = doctrine.behaviour(state).task;
        if (task && squad_action(task->action).*hook) (squad_action(task->action).*hook)(council);
    }
};

// Makes one decision. An order waits until the machine has started, and is then raised as an event
// for one decision.
std::optional<ai::StateChange> decide(SquadHost& host) {
    SquadMind& squad = host.council.squad;
    const ai::Machine& machine = *host.doctrine.machine;
    const bool hears_order = squad.order && !squad.run.stack.empty();
    const SquadOrder order = hears_order ? squad.order->order : SquadOrder{};
    if (hears_order) squad.run.raise(static_cast<ai::EventId>(order));
    update_facts(host.council);
    const auto passage =
        ai::decide(machine, squad.run, squad.facts, host.council.now, squad.random);
    if (passage) {
        ai::perform(*passage, host);
        squad.last_change = passage->change;
        const auto transition = passage->change.transition;
        const bool obeys = hears_order && transition &&
                           machine.transition(*transition).on == static_cast<ai::EventId>(order);
        squad.obeying = obeys ? std::optional(order) : std::nullopt;
    } else if (hears_order && squad.obeying == order) {
        // A repeated order may name another place, so the active states are entered again.
        for (const ai::StateId state : machine.path(squad.run.leaf())) host.enter(state);
    }
    if (hears_order) squad.order.reset();
    return passage ? std::optional(passage->change) : std::nullopt;
}

struct Roll {
    SquadMemberList ships;
    ai::Limits limits{std::numeric_limits<float>::max(), std::numeric_limits<float>::max()};
    float ammo = 0;

    const ai::Member* find(std::optional<std::uint32_t> agent) const {
        const auto* found = std::ranges::find_if(
            ships, [&](const ai::Member& ship) { return ship.agent == agent; });
        return found != ships.end() ? found : nullptr;
    }
};

Roll call_roll(const World& world, const GameContent& content, const ShipIndex& census,
               const SquadMind& squad) {
    Roll roll;
    for (const ShipIndex::ShipNumber i : census.members(squad.id)) {
        const Ship& ship = world.ships[i];
        const HandlingDef& handling = type_of(ship, content).handling;
        roll.ships.push_back({static_cast<std::uint32_t>(ship.id), mover_of(ship, content),
                              static_cast<ai::Role>(ship.type)});
        roll.limits.speed = std::min(roll.limits.speed, handling.top_speed);
        roll.ammo += ammo_of(ship, type_of(ship, content));
        roll.limits.acceleration = std::min(roll.limits.acceleration, handling.motor.forward);
        roll.limits.braking = std::min(roll.limits.braking, handling.motor.braking());
    }
    return roll;
}

ShipId forager_of(const Roll& roll, const Mind& lookout, const MindStore& minds,
                  const GameContent& content) {
    const auto forages = [&](const ai::Member& ship) {
        const Mind& mind = *find_by_id(minds, static_cast<ShipId>(ship.agent));
        return content.assets.brains[mind.brain].senses.pickup_range > 0 &&
               content.assets.ships[static_cast<ShipTypeId>(*ship.role)].hull.scoop;
    };
    if (forages(*roll.find(static_cast<std::uint32_t>(lookout.id)))) return lookout.id;
    const auto* other = std::ranges::find_if(roll.ships, forages);
    return other != roll.ships.end() ? static_cast<ShipId>(other->agent) : lookout.id;
}

// Returns the offset that would take the formation clear of the ships of allied squads.
Vec2 elbow_room(const World& world, const ShipIndex& census, const SquadMind& squad, TeamId team) {
    constexpr float gap = 90;
    const ai::Formation& formation = *squad.formation;
    Vec2 sum;
    float deepest = 0;
    const float room = formation.half_width() + gap;
    const auto is_neighbour = [&](ShipIndex::ShipNumber i) {
        return census[i].team == team && census[i].in_squad && world.ships[i].squad != squad.id;
    };
    for (const ShipIndex::ShipNumber i : census.near(formation.anchor.at, room + 1, is_neighbour)) {
        const Vec2 away = world.torus.displacement(census[i].mover.at, formation.anchor.at);
        const float overlap = std::max(0.0f, room - length(away));
        sum += unit(away) * overlap;
        deepest = std::max(deepest, overlap);
    }
    return unit(sum) * (2 * deepest);
}

// Records new and lost members, and raises the loss events. The first call creates the formation,
// with the first ship as its leader.
void take_stock(const World& world, const SquadDef& plan, SquadMind& squad, const Roll& roll) {
    if (!squad.formation) {
        const Ship& first = *find_by_id(world.ships, static_cast<ShipId>(roll.ships.front().agent));
        squad.formation = {.anchor = {first.body.at, first.body.velocity},
                           .heading = first.body.angle,
                           .leader = roll.ships.front().agent,
                           .cruise = first.body.velocity};
    }
    for (const ai::Member& member : roll.ships) {
        const auto id = static_cast<ShipId>(member.agent);
        if (roll.ships.size() != squad.size && !squad.acquaintance(id))
            squad.roster.push_back(find_by_id(world.ships, id)->owner());
    }
    // The ship that is meant to lead is not always the first to spawn.
    const auto* captain =
        std::ranges::find(roll.ships, static_cast<ai::Role>(plan.ships.front()), &ai::Member::role);
    if (plan.playbook && captain != roll.ships.end() && !std::exchange(squad.had_captain, true)) {
        squad.leadership = {static_cast<ShipId>(captain->agent)};
        if (std::exchange(squad.formation->leader, captain->agent) != captain->agent)
            squad.formation->posts.clear();
    }
    if (squad.leadership &&
        roll.find(static_cast<std::uint32_t>(squad.leadership->leader)) == nullptr)
        squad.leadership.reset();
    if (roll.ships.size() < squad.size) {
        squad.last_loss = world.now;
        raise(squad, SquadMachineEvent::Loss);
    }
    if (!squad.leaderless && !roll.find(squad.formation->leader)) {
        squad.leaderless = world.now;
        raise(squad, SquadMachineEvent::LeaderLost);
    }
    if (squad.ward && !find_by_id(world.ships, *squad.ward)) squad.ward.reset();
}

FormationId shape_for(const ai::Formation& formation, const SquadParams& drill,
                      std::optional<FormationId> wanted) {
    if (formation.passing == ai::ChokepointPhase::GivingWay) return drill.waiting;
    return wants_column(formation, drill.marching) ? drill.file : wanted.value_or(drill.shape);
}

// Reassigns the slots if the shape or the members have changed. While the squad waits for a new
// leader, the members keep the slots that they had.
void fill_posts(const SquadContext& c, const Assets& assets, FormationId shape,
                SquadThinkResult& thought) {
    SquadMind& squad = c.squad;
    ai::Formation& formation = *squad.formation;
    SquadMemberList members(c.ships.begin(), c.ships.end());
    if (members.size() > 1)
        members.erase_if([&](const ai::Member& ship) {
            return static_cast<ShipId>(ship.agent) == squad.collector;
        });
    const auto gone =
        std::erase_if(formation.posts, [&](const ai::Formation::SlotAssignment& post) {
            return std::ranges::count(members, post.agent, &ai::Member::agent) == 0;
        });
    if (squad.shape && c.now - squad.reshaped < least_time_in_shape) shape = *squad.shape;
    const bool falters = squad.leaderless && c.now - *squad.leaderless < c.plan.drill.succession;
    if (falters && !formation.posts.empty()) return;
    if (gone == 0 && !squad.leaderless && shape == squad.shape &&
        formation.posts.size() == members.size())
        return;

    const auto leader = formation.leader;
    assign_posts(c.torus, formation, assets.formations[shape], members);
    squad.leaderless.reset();
    if (formation.leader != leader)
        thought.news.emplace_back(
            squad_event::LeaderPromoted{static_cast<ShipId>(*formation.leader)});
    if (std::exchange(squad.shape, shape) == shape) return;
    squad.reshaped = c.now;
    thought.news.emplace_back(squad_event::FormationChanged{shape});
}

void march_on(const SquadContext& c, const Roll& roll) {
    SquadMind& squad = c.squad;
    SquadMemberList members;
    for (const ai::Formation::SlotAssignment& post : squad.formation->posts)
        members.push_back(*roll.find(post.agent));
    AgentContext::MoverList obstacles;
    for (const Mover& solid : c.lookout.perception.percept.solids)
        obstacles.push_back(
            advanced(c.torus, solid, to_seconds(c.now - c.lookout.perception.percept.taken)));
    // The formation does not wait for ships that are fighting freely: its anchor follows one of
    // them.
    if (squad.stance == FireStance::Free) squad.orders = {.ward = members.front().mover};
    march(*squad.formation,
          {c.chart.map, c.chart.gates, c.plan.drill.marching, c.limits, members, obstacles, c.now,
           c.turn_seconds},
          squad.orders);
}

// Sends any change of stance. At intervals, also sends the enemy's position to the members and a
// confirmation to the escorted ship.
void speak(const SquadContext& c, FireStance stance, const MessagingRules& rules,
           SquadThinkResult& thought) {
    SquadMind& squad = c.squad;
    const bool has_grown = c.ships.size() > std::exchange(squad.size, c.ships.size());
    if (std::exchange(squad.stance, stance) != stance || (has_grown && stance != FireStance::Hold))
        thought.dispatches.push_back({message::StanceChange{stance}, MessageAudience::Members});
    if (c.now < squad.quiet_until) return;
    const std::size_t said = thought.dispatches.size();
    if (squad.enemy.latest() >= c.now - rules.repeat - rules.repeat)
        thought.dispatches.push_back(
            {message::EnemyReport{squad.enemy, squad.enemy_seat}, MessageAudience::Members});
    if (squad.ward)
        thought.dispatches.push_back({message::EscortAccepted{}, MessageAudience::Ward});
    if (thought.dispatches.size() > said) squad.quiet_until = c.now + rules.repeat + rules.repeat;
}

}  // namespace

void lead(const World& world, const GameContent& content, const ShipIndex& census, SquadMind& squad,
          const MindStore& minds, ai::TrafficSignal signal, SquadThinkResult& thought) {
    thought.news.clear();
    thought.dispatches.clear();
    squad.wants_gate.reset();
    squad.wants_token.reset();
    const Roll roll = call_roll(world, content, census, squad);
    if (roll.ships.empty()) return;
    const SquadDef& plan = content.level.squads[squad.plan];
    take_stock(world, plan, squad, roll);
    if (squad.leadership) pool_sightings(squad, roll.ships, minds, world.torus, world.now);

    const SquadDoctrine& doctrine = content.assets.doctrines[plan.doctrine];
    const ai::Member* leader = roll.find(squad.formation->leader);
    const Mind& lookout =
        *find_by_id(minds, static_cast<ShipId>((leader ? *leader : roll.ships.front()).agent));
    const ai::UpdateSchedule rota = rota_of(content, squad.id);
    const SquadContext council{
        .torus = world.torus,
        .chart = *world.chart,
        .now = world.now,
        .turn_seconds = tick_seconds * static_cast<float>(rota.period().count),
        .squad = squad,
        .plan = plan,
        .ships = roll.ships,
        .lookout = lookout,
        .senses = content.assets.brains[lookout.brain].senses,
        .forager = *find_by_id(minds, forager_of(roll, lookout, minds, content)),
        .assets = content.assets,
        .limits = roll.limits,
        .strength = census.strength(squad.id),
        .ward = squad.ward ? std::optional(mover_of(*find_by_id(world.ships, *squad.ward), content))
                           : std::nullopt,
        .fallback = plan.fallback ? std::optional(world.place(*plan.fallback)) : std::nullopt,
        .elbow_room = elbow_room(world, census, squad, plan.team),
        .restless = world.progress.restless,
        .respite = is_respite(world),
        .jammed = !world.players.empty() &&
                  is_jammed(world, content, *find_by_id(world.ships, lookout.id)),
        .cunning = handicap(world, content, plan.team).cunning,
        .ammo = roll.ammo / static_cast<float>(roll.ships.size())};

    SquadHost host{council, doctrine, {.speed = roll.limits.speed}};
    const bool turn =
        rota.is_turn(world.now, thinking_period, static_cast<std::uint32_t>(squad.id));
    if (squad.leadership && !squad.run.stack.empty() &&
        command(council, content.assets.playbooks[*plan.playbook], turn, thought)) {
        host.stance = FireStance::Free;
    } else {
        if (squad.run.stack.empty() || turn) {
            if (const auto change = decide(host)) thought.news.emplace_back(*change);
        }
        ai::update(*doctrine.machine, squad.run, host);
    }
    run_chores(world, content, squad, council.enemy());
    squad.orders = host.orders;
    squad.orders.signal = signal;

    speak(council, host.stance.value_or(FireStance::Hold), content.assets.rules.signals, thought);
    fill_posts(council, content.assets, shape_for(*squad.formation, plan.drill, host.shape),
               thought);
    march_on(council, roll);
    if (squad.formation->passing != ai::ChokepointPhase::No)
        squad.wants_gate = squad.formation->crossing;
}

}  // namespace toroids
