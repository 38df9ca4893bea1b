// The facts that the conditions of a squad's state machine and playbook can test.
#include <array>

#include "brains/facts.hpp"
#include "brains/squads/squad_context.hpp"
#include "toroids/ai/tactics/flanking.hpp"

namespace toroids {
namespace {

// A sighting arrives late by the member's reaction time, its wait to report, and the message delay.
constexpr Ticks sighting_grace_period{100};

float distance_to(const SquadContext& context, const std::optional<Mover>& thing) {
    return thing ? context.space.distance(context.anchor().at, thing->at) : no_measurement;
}

// Returns true if a ship could get behind the enemy: the other way round the world, or round the
// side in a flat one.
bool is_way_round_open(const SquadContext& context) {
    const auto enemy = context.enemy();
    if (!enemy) return false;
    const Point from = context.anchor().at;
    const Vec2 axis = ai::flanking_axis(context.space, enemy->at, from);
    const ai::FlankingPath path =
        ai::flanking_path(context.space, from, enemy->at, -axis * 100, axis);
    return std::ranges::all_of(path.legs, [&](ai::Segment leg) {
        return context.level_map.terrain().is_open(leg, context.ships.front().mover.radius);
    });
}

// Returns the members' mean distance from the anchor.
float spread_of(const SquadContext& context) {
    float sum = 0;
    for (const ai::Member& ship : context.ships)
        sum += context.space.distance(context.anchor().at, ship.mover.at);
    return sum / static_cast<float>(context.ships.size());
}

// To add a fact, add a row.
constexpr auto squad_flags = std::to_array<FactDef<SquadContext, bool>>({
    {"lull",
     [](const SquadContext& context) {
         return context.senses.lull.holds(context.observer.perception.percept.rock_count,
                                          context.squad.facts.get(lull_key));
     }},
    {"sees_enemy",
     [](const SquadContext& context) {
         return context.squad.enemy.seen_since(context.now - sighting_grace_period);
     }},
    {"knows_enemy", [](const SquadContext& context) { return context.enemy().has_value(); }},
    {"wants_pickup", [](const SquadContext& context) { return context.pickup().has_value(); }},
    {"has_ward", [](const SquadContext& context) { return context.escortee.has_value(); }},
    {"arrived", [](const SquadContext& context) { return context.squad.arrived; }},
    {"at_gate",
     [](const SquadContext& context) {
         return context.squad.formation->chokepoint_phase != ai::ChokepointPhase::No;
     }},
    {"restless", [](const SquadContext& context) { return context.stalemate; }},
    {"respite", [](const SquadContext& context) { return context.is_relax_phase; }},
    {"busy",
     [](const SquadContext& context) {
         return context.squad.leader_state && context.squad.leader_state->run.entry;
     }},
    {"sent",
     [](const SquadContext& context) {
         return context.squad.obeying && context.squad.obeying != SquadOrder::Attack &&
                context.squad.obeying != SquadOrder::Resume;
     }},
    {"clear_line",
     [](const SquadContext& context) {
         return context.enemy() &&
                context.level_map.has_line_of_fire(context.anchor().at, context.enemy()->at);
     }},
    {"way_round", is_way_round_open},
    {"faces_player",
     [](const SquadContext& context) { return context.squad.enemy_seat.has_value(); }},
});

constexpr auto squad_numbers = std::to_array<FactDef<SquadContext, float>>({
    {"strength", [](const SquadContext& context) { return context.strength; }, strength_range(1)},
    {"size", [](const SquadContext& context) { return static_cast<float>(context.ships.size()); }},
    {"cunning", [](const SquadContext& context) { return static_cast<float>(context.cunning); },
     cunning_range},
    {"scatter", [](const SquadContext& context) { return context.squad.formation->error; }},
    {"spread", spread_of},
    {"ammo", [](const SquadContext& context) { return context.ammo; }, ai::zero_to_one},
    {"enemy_speed",
     [](const SquadContext& context) {
         return context.enemy() ? length(context.enemy()->velocity) : 0;
     }},
    {"since_loss",
     [](const SquadContext& context) {
         return context.squad.last_loss ? to_seconds(context.now - *context.squad.last_loss)
                                        : no_measurement;
     }},
    {"since_order",
     [](const SquadContext& context) {
         return context.squad.last_order ? to_seconds(context.now - *context.squad.last_order)
                                         : no_measurement;
     }},
    {"enemy_distance",
     [](const SquadContext& context) { return distance_to(context, context.enemy()); }},
    {"pickup_distance",
     [](const SquadContext& context) { return distance_to(context, context.pickup()); }},
});

}  // namespace

void declare_squad_facts(BrainVocabulary& vocabulary) {
    declare_fact_rows(squad_flags, squad_numbers, vocabulary.facts);
    vocabulary.events.assign(order_names.begin(), order_names.end());
    vocabulary.events.insert(vocabulary.events.end(), {"loss", "leader_lost"});
}

void update_facts(const SquadContext& context) {
    evaluate_fact_rows(squad_flags, squad_numbers, context, context.squad.facts);
}

}  // namespace toroids
