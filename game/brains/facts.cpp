#include "brains/facts.hpp"

#include <array>

#include "brains/actions/patrol.hpp"
#include "brains/actions/tactical_positions.hpp"
#include "brains/planning/decision_maker.hpp"
#include "toroids/ai/steering/avoidance.hpp"

namespace toroids {
namespace {

constexpr Ticks sound_lingers{90};
constexpr ai::AvoidanceParams threat_avoidance{.horizon = 2, .margin = 6};

float distance_to(const AgentContext& s, const std::optional<Mover>& thing) {
    return thing ? s.torus.distance(s.ship.body.at, thing->at) : nothing;
}

float seconds_until(const AgentContext& s, const AgentContext::MoverList& hazards) {
    const auto threat = ai::first_threat(s.torus, s.self(), hazards, threat_avoidance);
    return threat ? threat->seconds : nothing;
}

// The gap between a large ally's lane and this ship or its formation slot, whichever is nearer. It
// is negative inside the lane.
float lane_gap(const AgentContext& s) {
    constexpr float widest = 100;
    const auto lane = s.lane();
    const auto gap_of = [&](const Mover& mover) {
        const auto way = lane ? ai::way_out(s.torus, mover, *lane, widest) : std::nullopt;
        return way ? widest - length(*way) : nothing;
    };
    return std::min(gap_of(s.self()), gap_of(s.station().value_or(s.self())));
}

bool is_script_over(const AgentContext& s) {
    const ai::Script<ActionCall>* script = s.script();
    return script != nullptr && s.mind.decision.script().is_over(*script);
}

// Skips a fact that casts rays past rocks if the ship has no tactical scan, and so knows no rocks.
template <bool (*read)(const AgentContext&)>
bool if_surveying(const AgentContext& s) {
    return s.senses.survey > 0 && read(s);
}

bool is_enemy_covered(const AgentContext& s) { return enemy_cover(s).has_value(); }

bool is_at_depot(const AgentContext& s) {
    return std::ranges::any_of(s.mind.perception.percept.survey.depots,
                               [&](const Sighting<ShipId>& depot) {
                                   return s.torus.distance(s.ship.body.at, depot.mover.at) -
                                              depot.mover.radius - s.self().radius <
                                          s.rules.gadget(Gadget::Dock).range;
                               });
}

float since(const AgentContext& s, std::optional<Ticks> when) {
    return when ? to_seconds(s.now - *when) : nothing;
}

// The enemy's own speed towards this ship. This ship's velocity is not counted.
float enemy_closing(const AgentContext& s) {
    const auto enemy = s.enemy();
    return enemy ? dot(enemy->velocity, unit(s.torus.displacement(enemy->at, s.ship.body.at))) : 0;
}

float enemy_off_nose(const AgentContext& s) {
    const auto enemy = s.enemy();
    if (!enemy) return nothing;
    return abs(turn_between(s.ship.body.angle, s.torus.bearing(s.ship.body.at, enemy->at)))
        .in_degrees();
}

float deflector_left(const AgentContext& s) {
    const int full = s.type.abilities.deflector;
    return full == 0 ? 1 : static_cast<float>(s.ship.deflector) / static_cast<float>(full);
}

float lead_distance(const AgentContext& s) {
    const auto& lead = s.mind.perception.percept.lead;
    return lead ? s.torus.distance(s.ship.body.at, s.current(lead->first).at) : nothing;
}

float ally_health(const AgentContext& s) {
    const AllyStatus* comrade = s.neediest(Gadget::Mend);
    return comrade ? comrade->health : 1;
}

float ally_stores(const AgentContext& s) {
    const AllyStatus* comrade = s.neediest(Gadget::Supply);
    return comrade ? comrade->stores : 1;
}

float ally_since_hit(const AgentContext& s) {
    const AllyStatus* comrade = s.neediest(Gadget::Shield);
    return comrade ? since(s, comrade->struck) : nothing;
}

template <class Kind>
bool is_called(const AgentContext& s) {
    return s.mind.perception.percept.call &&
           std::holds_alternative<Kind>(s.mind.perception.percept.call->target);
}

// To add a fact, add a row.
constexpr auto flags = std::to_array<FactDef<AgentContext, bool>>({
    {"lull",
     [](const AgentContext& s) {
         return s.senses.lull.holds(s.mind.perception.percept.rocks, s.mind.decision.facts.get(lull_key));
     }},
    {"sees_enemy", [](const AgentContext& s) { return s.sees_enemy(); }},
    {"hears_enemy",
     [](const AgentContext& s) { return s.mind.perception.enemy.heard_since(s.now - sound_lingers); }},
    {"remembers_enemy", [](const AgentContext& s) { return s.enemy().has_value(); }},
    {"has_target", [](const AgentContext& s) { return s.target().has_value(); }},
    {"wants_pickup", [](const AgentContext& s) { return s.mind.perception.percept.pickup.has_value(); }},
    {"has_token", [](const AgentContext& s) { return s.may_attack; }},
    {"restless", [](const AgentContext& s) { return s.restless; }},
    {"shielded", [](const AgentContext& s) { return s.ship.is_shielded(s.now); }},
    {"attacking", [](const AgentContext& s) { return s.ship.gun.is_attacking(); }},
    {"clear_shot", [](const AgentContext& s) { return s.target() && s.has_clear_shot(*s.target()); }},
    {"out_of_range",
     [](const AgentContext& s) {
         const float range = s.type.weapon.speed * to_seconds(s.type.weapon.life);
         return s.target() && s.torus.distance(s.ship.body.at, s.target()->at) > range;
     }},
    {"on_scent", [](const AgentContext& s) { return actions::next_crumb(s).has_value(); }},
    {"has_goal", [](const AgentContext& s) { return s.chart.goal.has_value(); }},
    {"has_lead", [](const AgentContext& s) { return s.mind.perception.percept.lead.has_value(); }},
    {"has_prize", [](const AgentContext& s) { return s.mind.perception.percept.pickup_is_prize; }},
    {"has_route", [](const AgentContext& s) { return s.ship.route.has_value(); }},
    {"arrived", [](const AgentContext& s) { return s.mind.action_states.get<PatrolState>().arrived; }},
    {"script_over", is_script_over},
    {"in_formation", [](const AgentContext& s) { return s.in_formation(); }},
    {"weapons_free",
     [](const AgentContext& s) {
         if (s.errand()) return s.errand()->fires;
         return s.mind.orders.stance != FireStance::Hold || s.now < s.mind.orders.fire_until;
     }},
    {"collecting",
     [](const AgentContext& s) { return s.briefing.posting && s.briefing.posting->collects; }},
    {"escorted", [](const AgentContext& s) { return s.is_escorted(); }},
    {"skirmish", [](const AgentContext& s) { return s.skirmish; }},
    {"faces_player", [](const AgentContext& s) { return s.mind.perception.enemy_seat.has_value(); }},
    {"respite", [](const AgentContext& s) { return s.respite; }},
    {"has_order", [](const AgentContext& s) { return s.errand() != nullptr; }},
    {"has_post", [](const AgentContext& s) { return s.has_post(); }},
    {"at_post", [](const AgentContext& s) { return s.is_at_post(); }},
    {"in_cover", if_surveying<is_in_cover>},
    {"exposed", if_surveying<is_exposed>},
    {"enemy_covered", if_surveying<is_enemy_covered>},
    {"at_depot", is_at_depot},
    {"enemy_reloading", [](const AgentContext& s) { return s.mind.perception.percept.enemy_reloading; }},
    {"committed",
     [](const AgentContext&
            s) { return std::ranges::any_of(active_conducts(s.brain, s.mind), &BehaviourDef::commits); }},
    {"called_enemy", is_called<ShipId>},
    {"called_rock", is_called<RockId>},
    {"called_pickup", is_called<PickupId>},
    {"called_back", is_called<std::monostate>},
});

constexpr auto numbers = std::to_array<FactDef<AgentContext, float>>({
    {"health", [](const AgentContext& s) { return health_of(s.ship, s.type); }, ai::zero_to_one},
    {"ammo", [](const AgentContext& s) { return ammo_of(s.ship, s.type); }, ai::zero_to_one},
    {"energy", [](const AgentContext& s) { return s.ship.energy; }, ai::zero_to_one},
    {"deflector", deflector_left, ai::zero_to_one},
    {"speed", [](const AgentContext& s) { return length(s.ship.body.velocity); }},
    {"cunning", [](const AgentContext& s) { return static_cast<float>(s.cunning); }, cunning_range},
    {"turrets", [](const AgentContext& s) { return static_cast<float>(s.ship.turrets); }},
    {"since_hit", [](const AgentContext& s) { return since(s, s.ship.last_hurt); }},
    {"rocks",
     [](const AgentContext& s) { return static_cast<float>(s.mind.perception.percept.rocks); }},
    {"enemy_distance", [](const AgentContext& s) { return distance_to(s, s.enemy()); }},
    {"target_distance", [](const AgentContext& s) { return distance_to(s, s.target()); }},
    {"pickup_distance", [](const AgentContext& s) { return distance_to(s, s.pickup()); }},
    {"lead_distance", lead_distance},
    {"crash_in", [](const AgentContext& s) { return seconds_until(s, s.solids()); }},
    {"shot_in", [](const AgentContext& s) { return seconds_until(s, s.shots()); }},
    {"blast_in", [](const AgentContext& s) { return s.seconds_to_blast(); }},
    {"lane_gap", lane_gap, any_number},
    {"enemy_closing", enemy_closing, any_number},
    {"enemy_off_nose", enemy_off_nose},
    {"enemy_health", [](const AgentContext& s) { return s.mind.perception.percept.enemy_health; },
     ai::zero_to_one},
    {"allies",
     [](const AgentContext& s) {
         return static_cast<float>(s.mind.perception.percept.survey.comrades.size());
     }},
    {"ally_health", ally_health, ai::zero_to_one},
    {"ally_stores", ally_stores, ai::zero_to_one},
    {"ally_since_hit", ally_since_hit},
    {"flockmates",
     [](const AgentContext& s) {
         return static_cast<float>(s.mind.perception.percept.flockmates.size());
     }},
});

}  // namespace

void declare_facts(BrainVocabulary& words) {
    declare_rows(flags, numbers, words.facts);
    words.events = {"hit", "heard", "alerted"};
}

void update_facts(const ThinkContext& situation) {
    ai::Blackboard& facts = situation.mutable_mind.decision.facts;
    read_rows(flags, numbers, situation, facts);
    situation.mind.overrides.impose_on(facts);
    if (const auto* repertoire = situation.brain.decider_as<GoapDef>()) {
        repertoire->terms.derive(facts);
        situation.mind.overrides.impose_on(facts);
    }
}

}  // namespace toroids
