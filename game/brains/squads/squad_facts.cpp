// The facts that the conditions of a squad's state machine and playbook can test.
#include <array>

#include "brains/facts.hpp"
#include "brains/squads/squad_context.hpp"
#include "toroids/ai/tactics/flanking.hpp"

namespace toroids {
namespace {

// A sighting arrives late by the member's reaction time, its wait to report, and the message delay.
constexpr Ticks sight_lingers{100};

float distance_to(const SquadContext& c, const std::optional<Mover>& thing) {
    return thing ? c.torus.distance(c.anchor().at, thing->at) : nothing;
}

// Returns true if a ship could reach the enemy by going the other way round the torus.
bool is_way_round_open(const SquadContext& c) {
    const auto enemy = c.enemy();
    if (!enemy) return false;
    const Point from = c.anchor().at;
    const Vec2 axis = ai::ring_axis(c.torus, enemy->at, from);
    return c.chart.terrain().is_open(
        {from, ai::way_without_passing(c.torus, from, enemy->at, -axis * 100, axis)},
        c.ships.front().mover.radius);
}

// Returns the members' mean distance from the anchor.
float spread_of(const SquadContext& c) {
    float sum = 0;
    for (const ai::Member& ship : c.ships) sum += c.torus.distance(c.anchor().at, ship.mover.at);
    return sum / static_cast<float>(c.ships.size());
}

// To add a fact, add a row.
constexpr auto squad_flags = std::to_array<FactDef<SquadContext, bool>>({
    {"lull",
     [](const SquadContext& c) {
         return c.senses.lull.holds(c.lookout.perception.percept.rocks,
                                    c.squad.facts.get(lull_key));
     }},
    {"sees_enemy",
     [](const SquadContext& c) { return c.squad.enemy.seen_since(c.now - sight_lingers); }},
    {"knows_enemy", [](const SquadContext& c) { return c.enemy().has_value(); }},
    {"wants_pickup", [](const SquadContext& c) { return c.pickup().has_value(); }},
    {"has_ward", [](const SquadContext& c) { return c.ward.has_value(); }},
    {"arrived", [](const SquadContext& c) { return c.squad.arrived; }},
    {"at_gate",
     [](const SquadContext& c) { return c.squad.formation->passing != ai::ChokepointPhase::No; }},
    {"restless", [](const SquadContext& c) { return c.restless; }},
    {"respite", [](const SquadContext& c) { return c.respite; }},
    {"busy",
     [](const SquadContext& c) { return c.squad.leadership && c.squad.leadership->run.entry; }},
    {"sent",
     [](const SquadContext& c) {
         return c.squad.obeying && c.squad.obeying != SquadOrder::Attack &&
                c.squad.obeying != SquadOrder::Resume;
     }},
    {"clear_line",
     [](const SquadContext& c) {
         return c.enemy() && c.chart.is_clear(c.anchor().at, c.enemy()->at);
     }},
    {"way_round", is_way_round_open},
    {"faces_player", [](const SquadContext& c) { return c.squad.enemy_seat.has_value(); }},
});

constexpr auto squad_numbers = std::to_array<FactDef<SquadContext, float>>({
    {"strength", [](const SquadContext& c) { return c.strength; }, strength_range(1)},
    {"size", [](const SquadContext& c) { return static_cast<float>(c.ships.size()); }},
    {"cunning", [](const SquadContext& c) { return static_cast<float>(c.cunning); }, cunning_range},
    {"scatter", [](const SquadContext& c) { return c.squad.formation->error; }},
    {"spread", spread_of},
    {"ammo", [](const SquadContext& c) { return c.ammo; }, ai::zero_to_one},
    {"enemy_speed",
     [](const SquadContext& c) { return c.enemy() ? length(c.enemy()->velocity) : 0; }},
    {"since_loss",
     [](const SquadContext& c) {
         return c.squad.last_loss ? to_seconds(c.now - *c.squad.last_loss) : nothing;
     }},
    {"since_order",
     [](const SquadContext& c) {
         return c.squad.last_order ? to_seconds(c.now - *c.squad.last_order) : nothing;
     }},
    {"enemy_distance", [](const SquadContext& c) { return distance_to(c, c.enemy()); }},
    {"pickup_distance", [](const SquadContext& c) { return distance_to(c, c.pickup()); }},
});

}  // namespace

void declare_squad_facts(BrainVocabulary& words) {
    declare_rows(squad_flags, squad_numbers, words.facts);
    words.events.assign(order_names.begin(), order_names.end());
    words.events.insert(words.events.end(), {"loss", "leader_lost"});
}

void update_facts(const SquadContext& council) {
    read_rows(squad_flags, squad_numbers, council, council.squad.facts);
}

}  // namespace toroids
