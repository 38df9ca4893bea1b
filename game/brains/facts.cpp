#include "brains/facts.hpp"

#include <array>

#include "brains/actions/patrol.hpp"
#include "brains/actions/tactical_positions.hpp"
#include "brains/planning/decision_maker.hpp"
#include "toroids/ai/steering/avoidance.hpp"

namespace toroids {
namespace {

constexpr Ticks recent_sound_window{90};
constexpr ai::AvoidanceParams threat_avoidance{.horizon = 2, .margin = 6};

float distance_to(const AgentContext& agent, const std::optional<Mover>& mover) {
    return mover ? agent.space.distance(agent.ship.body.at, mover->at) : no_measurement;
}

float seconds_to_collision(const AgentContext& agent, const AgentContext::MoverList& hazards) {
    const auto threat = ai::first_threat(agent.space, agent.self(), hazards, threat_avoidance);
    return threat ? threat->seconds : no_measurement;
}

// The gap between a large ally's lane and this ship or its formation slot, whichever is nearer. It
// is negative inside the lane.
float lane_gap(const AgentContext& agent) {
    constexpr float max_gap = 100;
    const auto lane = agent.lane();
    const auto gap_of = [&](const Mover& mover) {
        const auto exit_offset =
            lane ? ai::way_out(agent.space, mover, *lane, max_gap) : std::nullopt;
        return exit_offset ? max_gap - length(*exit_offset) : no_measurement;
    };
    return std::min(gap_of(agent.self()), gap_of(agent.station().value_or(agent.self())));
}

bool is_script_over(const AgentContext& agent) {
    const ai::Script<ConfiguredAction>* script = agent.active_script();
    return script != nullptr && agent.mind.decision.script().is_over(*script);
}

// Skips a fact that casts rays past rocks if the ship has no tactical scan, and so knows no rocks.
template <bool (*read)(const AgentContext&)>
bool if_has_tactical_scan(const AgentContext& agent) {
    return agent.senses.survey > 0 && read(agent);
}

bool is_in_cover(const AgentContext& agent) { return own_cover(agent).has_value(); }

bool is_enemy_covered(const AgentContext& agent) { return enemy_cover(agent).has_value(); }

bool is_at_depot(const AgentContext& agent) {
    return std::ranges::any_of(agent.percept().tactical_scan.depots,
                               [&](const Sighting<ShipId>& depot) {
                                   return agent.space.distance(agent.ship.body.at, depot.mover.at) -
                                              depot.mover.radius - agent.self().radius <
                                          agent.rules.gadget(Gadget::Dock).range;
                               });
}

float seconds_since(const AgentContext& agent, std::optional<Ticks> when) {
    return when ? to_seconds(agent.now - *when) : no_measurement;
}

// The enemy's own speed towards this ship. This ship's velocity is not counted.
float enemy_closing(const AgentContext& agent) {
    const auto enemy = agent.enemy();
    return enemy
               ? dot(enemy->velocity, unit(agent.space.displacement(enemy->at, agent.ship.body.at)))
               : 0;
}

float enemy_off_nose(const AgentContext& agent) {
    const auto enemy = agent.enemy();
    if (!enemy) return no_measurement;
    return abs(turn_between(agent.ship.body.angle,
                            agent.space.bearing(agent.ship.body.at, enemy->at)))
        .in_degrees();
}

float deflector_fraction(const AgentContext& agent) {
    const int full = agent.type.abilities.deflector;
    return full == 0 ? 1 : static_cast<float>(agent.ship.deflector) / static_cast<float>(full);
}

float lead_distance(const AgentContext& agent) {
    const auto& follow_target = agent.percept().follow_target;
    return follow_target ? agent.space.distance(agent.ship.body.at,
                                                agent.extrapolate(follow_target->first).at)
                         : no_measurement;
}

float ally_health(const AgentContext& agent) {
    const AllyStatus* ally = agent.ally_most_in_need(Gadget::Mend);
    return ally ? ally->health : 1;
}

float ally_stores(const AgentContext& agent) {
    const AllyStatus* ally = agent.ally_most_in_need(Gadget::Supply);
    return ally ? ally->stores : 1;
}

float ally_since_hit(const AgentContext& agent) {
    const AllyStatus* ally = agent.ally_most_in_need(Gadget::Shield);
    return ally ? seconds_since(agent, ally->last_struck) : no_measurement;
}

template <class Kind>
bool is_called_out(const AgentContext& agent) {
    return agent.percept().call_out &&
           std::holds_alternative<Kind>(agent.percept().call_out->target);
}

bool is_lull(const AgentContext& agent) {
    return agent.senses.lull.holds(agent.percept().rock_count,
                                   agent.mind.decision.facts.get(lull_key));
}

bool hears_enemy(const AgentContext& agent) {
    return agent.mind.perception.enemy.heard_since(agent.now - recent_sound_window);
}

bool has_clear_shot_at_target(const AgentContext& agent) {
    return agent.target() && agent.has_clear_shot(*agent.target());
}

bool is_target_out_of_range(const AgentContext& agent) {
    const float range = agent.type.weapon.speed * to_seconds(agent.type.weapon.life);
    return agent.target() && agent.space.distance(agent.ship.body.at, agent.target()->at) > range;
}

bool has_finished_patrol(const AgentContext& agent) {
    return agent.mind.action_states.get<PatrolState>().arrived;
}

bool is_weapons_free(const AgentContext& agent) {
    if (agent.assignment()) return agent.assignment()->may_fire;
    return agent.mind.orders.stance != FireStance::Hold || agent.now < agent.mind.orders.fire_until;
}

bool is_squad_collector(const AgentContext& agent) {
    return agent.coordination.squad_role && agent.coordination.squad_role->is_collector;
}

bool is_committed(const AgentContext& agent) {
    // A plan's step still commits the ship while a reflex has interrupted it.
    const auto* goap = std::get_if<GoapState>(&agent.mind.decision.decision_maker);
    if (const auto step = goap ? goap->run.current() : std::nullopt;
        step && agent.brain.decision_maker_as<GoapDef>()->action_def(*step).behaviour.commits)
        return true;
    return std::ranges::any_of(active_behaviours(agent.brain, agent.mind), &BehaviourDef::commits);
}

float count_flockmates(const AgentContext& agent) {
    return static_cast<float>(agent.percept().flockmates.size());
}

// To add a fact, add a row.
constexpr auto ship_flag_facts = std::to_array<FactDef<AgentContext, bool>>({
    {"lull", is_lull},
    {"sees_enemy", [](const AgentContext& agent) { return agent.sees_enemy(); }},
    {"hears_enemy", hears_enemy},
    {"remembers_enemy", [](const AgentContext& agent) { return agent.enemy().has_value(); }},
    {"has_target", [](const AgentContext& agent) { return agent.target().has_value(); }},
    {"wants_pickup", [](const AgentContext& agent) { return agent.percept().pickup.has_value(); }},
    {"has_token", [](const AgentContext& agent) { return agent.may_attack; }},
    {"restless", [](const AgentContext& agent) { return agent.is_stalemate; }},
    {"shielded", [](const AgentContext& agent) { return agent.ship.is_shielded(agent.now); }},
    {"attacking", [](const AgentContext& agent) { return agent.ship.gun.is_attacking(); }},
    {"clear_shot", has_clear_shot_at_target},
    {"out_of_range", is_target_out_of_range},
    {"on_scent",
     [](const AgentContext& agent) { return actions::next_breadcrumb(agent).has_value(); }},
    {"has_goal", [](const AgentContext& agent) { return agent.level_map.goal.has_value(); }},
    {"has_lead",
     [](const AgentContext& agent) { return agent.percept().follow_target.has_value(); }},
    {"has_prize", [](const AgentContext& agent) { return agent.percept().pickup_is_objective; }},
    {"has_route", [](const AgentContext& agent) { return agent.ship.route.has_value(); }},
    {"arrived", has_finished_patrol},
    {"script_over", is_script_over},
    {"in_formation", [](const AgentContext& agent) { return agent.in_formation(); }},
    {"weapons_free", is_weapons_free},
    {"collecting", is_squad_collector},
    {"escorted", [](const AgentContext& agent) { return agent.is_escorted(); }},
    {"skirmish", [](const AgentContext& agent) { return agent.has_no_player; }},
    {"faces_player",
     [](const AgentContext& agent) { return agent.mind.perception.enemy_seat.has_value(); }},
    {"respite", [](const AgentContext& agent) { return agent.is_relax_phase; }},
    {"has_order", [](const AgentContext& agent) { return agent.assignment() != nullptr; }},
    {"has_post", [](const AgentContext& agent) { return agent.has_post(); }},
    {"at_post", [](const AgentContext& agent) { return agent.is_at_post(); }},
    {"in_cover", if_has_tactical_scan<is_in_cover>},
    {"exposed", if_has_tactical_scan<is_exposed>},
    {"enemy_covered", if_has_tactical_scan<is_enemy_covered>},
    {"at_depot", is_at_depot},
    {"enemy_reloading",
     [](const AgentContext& agent) { return agent.percept().enemy_appearance.reloading; }},
    {"enemy_shield_spent",
     [](const AgentContext& agent) { return agent.percept().enemy_appearance.shield_spent; }},
    {"sees_tell", [](const AgentContext& agent) { return agent.percept().tell.has_value(); }},
    {"committed", is_committed},
    {"called_enemy", is_called_out<ShipId>},
    {"called_rock", is_called_out<RockId>},
    {"called_pickup", is_called_out<PickupId>},
    {"called_back", is_called_out<std::monostate>},
});

constexpr auto ship_number_facts = std::to_array<FactDef<AgentContext, float>>({
    {"health", [](const AgentContext& agent) { return health_fraction(agent.ship, agent.type); },
     ai::zero_to_one},
    {"ammo", [](const AgentContext& agent) { return ammo_fraction(agent.ship, agent.type); },
     ai::zero_to_one},
    {"energy", [](const AgentContext& agent) { return agent.ship.energy; }, ai::zero_to_one},
    {"deflector", deflector_fraction, ai::zero_to_one},
    {"speed", [](const AgentContext& agent) { return length(agent.ship.body.velocity); }},
    {"cunning", [](const AgentContext& agent) { return static_cast<float>(agent.cunning); },
     cunning_range},
    {"turrets", [](const AgentContext& agent) { return static_cast<float>(agent.ship.turrets); }},
    {"since_hit",
     [](const AgentContext& agent) { return seconds_since(agent, agent.ship.last_hurt); }},
    {"rocks",
     [](const AgentContext& agent) { return static_cast<float>(agent.percept().rock_count); }},
    {"enemy_distance", [](const AgentContext& agent) { return distance_to(agent, agent.enemy()); }},
    {"target_distance",
     [](const AgentContext& agent) { return distance_to(agent, agent.target()); }},
    {"pickup_distance",
     [](const AgentContext& agent) { return distance_to(agent, agent.pickup()); }},
    {"lead_distance", lead_distance},
    {"crash_in",
     [](const AgentContext& agent) { return seconds_to_collision(agent, agent.obstacles()); }},
    {"shot_in",
     [](const AgentContext& agent) { return seconds_to_collision(agent, agent.shots()); }},
    {"blast_in", [](const AgentContext& agent) { return agent.seconds_to_blast(); }},
    {"lane_gap", lane_gap, any_number},
    {"enemy_closing", enemy_closing, any_number},
    {"enemy_off_nose", enemy_off_nose},
    {"off_enemy_aim",
     [](const AgentContext& agent) {
         return agent.off_enemy_aim(agent.ship.body.at).in_degrees();
     }},
    {"enemy_health",
     [](const AgentContext& agent) { return agent.percept().enemy_appearance.health; },
     ai::zero_to_one},
    {"allies",
     [](const AgentContext&
            agent) { return static_cast<float>(agent.percept().tactical_scan.allies.size()); }},
    {"ally_health", ally_health, ai::zero_to_one},
    {"ally_stores", ally_stores, ai::zero_to_one},
    {"ally_since_hit", ally_since_hit},
    {"flockmates", count_flockmates},
});

}  // namespace

void declare_facts(BrainVocabulary& vocabulary) {
    declare_fact_rows(ship_flag_facts, ship_number_facts, vocabulary.facts);
    vocabulary.events = {"hit", "heard", "alerted"};
}

void update_facts(const ThinkContext& agent) {
    ai::Blackboard& facts = agent.mutable_mind.decision.facts;
    evaluate_fact_rows(ship_flag_facts, ship_number_facts, agent, facts);
    agent.mind.overrides.apply_pinned_facts(facts);
    if (const auto* goap = agent.brain.decision_maker_as<GoapDef>()) {
        goap->planning_facts.update_derived(facts);
        agent.mind.overrides.apply_pinned_facts(facts);
    }
}

}  // namespace toroids
