#include <array>

#include "brains/facts.hpp"
#include "brains/squads/council.hpp"
#include "toroids/ai/tactics/flanking.hpp"

namespace toroids {
namespace {

// A sighting is late by a member's reaction, its wait to report, and the mail.
constexpr Ticks sight_lingers{100};

float distance_to(const Council& c, const std::optional<Mover>& thing) {
    return thing ? c.torus.distance(c.anchor().at, thing->at) : nothing;
}

// Whether nothing would stop a ship from going the other way round to the enemy.
bool is_way_round_open(const Council& c) {
    const auto enemy = c.enemy();
    if (!enemy) return false;
    const Point from = c.anchor().at;
    const Vec2 axis = ai::ring_axis(c.torus, enemy->at, from);
    return c.chart.terrain().is_open(
        {from, ai::way_without_passing(c.torus, from, enemy->at, -axis * 100, axis)},
        c.ships.front().mover.radius);
}

float spread_of(const Council& c) {
    float sum = 0;
    for (const ai::Member& ship : c.ships) sum += c.torus.distance(c.anchor().at, ship.mover.at);
    return sum / static_cast<float>(c.ships.size());
}

// To add a fact, add a row.
constexpr auto squad_flags = std::to_array<Fact<Council, bool>>({
    {"lull",
     [](const Council& c) {
         return c.senses.lull.holds(c.lookout.percept.rocks, c.squad.facts.get(lull_key));
     }},
    {"sees_enemy",
     [](const Council& c) { return c.squad.enemy.seen_since(c.now - sight_lingers); }},
    {"knows_enemy", [](const Council& c) { return c.enemy().has_value(); }},
    {"wants_pickup", [](const Council& c) { return c.pickup().has_value(); }},
    {"has_ward", [](const Council& c) { return c.ward.has_value(); }},
    {"arrived", [](const Council& c) { return c.squad.arrived; }},
    {"at_gate", [](const Council& c) { return c.squad.formation->passing != ai::Passing::No; }},
    {"restless", [](const Council& c) { return c.restless; }},
    {"respite", [](const Council& c) { return c.respite; }},
    {"busy", [](const Council& c) { return c.squad.leadership && c.squad.leadership->run.entry; }},
    {"sent",
     [](const Council& c) {
         return c.squad.obeying && c.squad.obeying != SquadOrder::Attack &&
                c.squad.obeying != SquadOrder::Resume;
     }},
    {"clear_line",
     [](const Council& c) { return c.enemy() && c.chart.is_clear(c.anchor().at, c.enemy()->at); }},
    {"way_round", is_way_round_open},
    {"faces_player", [](const Council& c) { return c.squad.enemy_seat.has_value(); }},
});

constexpr auto squad_numbers = std::to_array<Fact<Council, float>>({
    {"strength", [](const Council& c) { return c.strength; }, strength_range(1)},
    {"size", [](const Council& c) { return static_cast<float>(c.ships.size()); }},
    {"cunning", [](const Council& c) { return static_cast<float>(c.cunning); }, cunning_range},
    {"scatter", [](const Council& c) { return c.squad.formation->error; }},
    {"spread", spread_of},
    {"ammo", [](const Council& c) { return c.ammo; }, ai::zero_to_one},
    {"enemy_speed", [](const Council& c) { return c.enemy() ? length(c.enemy()->velocity) : 0; }},
    {"since_loss",
     [](const Council& c) {
         return c.squad.last_loss ? to_seconds(c.now - *c.squad.last_loss) : nothing;
     }},
    {"since_order",
     [](const Council& c) {
         return c.squad.last_order ? to_seconds(c.now - *c.squad.last_order) : nothing;
     }},
    {"enemy_distance", [](const Council& c) { return distance_to(c, c.enemy()); }},
    {"pickup_distance", [](const Council& c) { return distance_to(c, c.pickup()); }},
});

}  // namespace

void declare_squad_facts(Words& words) {
    declare_rows(squad_flags, squad_numbers, words.facts);
    words.events.assign(order_names.begin(), order_names.end());
    words.events.insert(words.events.end(), {"loss", "leader_lost"});
}

void update_facts(const Council& council) {
    read_rows(squad_flags, squad_numbers, council, council.squad.facts);
}

}  // namespace toroids
