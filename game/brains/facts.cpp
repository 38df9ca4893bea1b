#include "brains/facts.hpp"

#include <array>

#include "toroids/ai/steering/avoidance.hpp"

namespace toroids {
namespace {

// A glimpse lost for less than this, as behind a pebble, still counts as sight.
constexpr Ticks sight_lingers{24};
constexpr Ticks sound_lingers{90};
constexpr ai::Caution lookout{.horizon = 2, .margin = 6};

float distance_to(const Situation& s, const std::optional<Mover>& thing) {
    return thing ? s.torus.distance(s.ship.body.at, thing->at) : nothing;
}

float seconds_until(const Situation& s, const Situation::Hazards& hazards) {
    const auto threat = ai::first_threat(s.torus, s.self(), hazards, lookout);
    return threat ? threat->seconds : nothing;
}

// How far it, and its place in a formation, are outside a giant's lane: negative inside it.
float lane_gap(const Situation& s) {
    constexpr float widest = 100;
    const auto lane = s.lane();
    const auto gap_of = [&](const Mover& mover) {
        const auto way = lane ? ai::way_out(s.torus, mover, *lane, widest) : std::nullopt;
        return way ? widest - length(*way) : nothing;
    };
    return std::min(gap_of(s.self()), gap_of(s.station().value_or(s.self())));
}

bool is_script_over(const Situation& s) {
    const ai::Script<Task>* script = s.script();
    return script != nullptr && s.mind.script().is_over(*script);
}

// To add a fact, add a row.
constexpr auto flags = std::to_array<Fact<Situation, bool>>({
    {"lull",
     [](const Situation& s) {
         return s.senses.lull.holds(s.mind.percept.rocks, s.mind.facts.get(lull_key));
     }},
    {"sees_enemy",
     [](const Situation& s) {
         return s.mind.enemy.seen_since(s.mind.percept.taken - sight_lingers);
     }},
    {"hears_enemy",
     [](const Situation& s) { return s.mind.enemy.heard_since(s.now - sound_lingers); }},
    {"remembers_enemy", [](const Situation& s) { return s.enemy().has_value(); }},
    {"has_target", [](const Situation& s) { return s.target().has_value(); }},
    {"wants_pickup", [](const Situation& s) { return s.mind.percept.pickup.has_value(); }},
    {"has_token", [](const Situation& s) { return s.may_attack; }},
    {"restless", [](const Situation& s) { return s.restless; }},
    {"shielded", [](const Situation& s) { return s.ship.is_shielded(s.now); }},
    {"attacking", [](const Situation& s) { return s.ship.gun.is_attacking(); }},
    {"clear_shot", [](const Situation& s) { return s.target() && s.has_clear_shot(*s.target()); }},
    {"on_scent", [](const Situation& s) { return s.crumb().has_value(); }},
    {"has_goal", [](const Situation& s) { return s.chart.goal.has_value(); }},
    {"has_route", [](const Situation& s) { return s.ship.route.has_value(); }},
    {"arrived", [](const Situation& s) { return s.mind.tour.arrived; }},
    {"script_over", is_script_over},
    {"in_formation", [](const Situation& s) { return s.in_formation(); }},
    {"weapons_free", [](const Situation& s) { return s.mind.stance != Stance::Hold; }},
    {"collecting",
     [](const Situation& s) { return s.briefing.posting && s.briefing.posting->collects; }},
    {"escorted", [](const Situation& s) { return s.is_escorted(); }},
});

constexpr auto numbers = std::to_array<Fact<Situation, float>>({
    {"health",
     [](const Situation& s) {
         return static_cast<float>(s.ship.health) / static_cast<float>(s.type.hull.health);
     }},
    {"ammo",
     [](const Situation& s) {
         return 1 - static_cast<float>(s.ship.gun.spent) /
                        static_cast<float>(std::max(1, s.type.weapon.magazine));
     }},
    {"since_hit",
     [](const Situation& s) {
         return s.ship.last_hurt ? to_seconds(s.now - *s.ship.last_hurt) : nothing;
     }},
    {"rocks", [](const Situation& s) { return static_cast<float>(s.mind.percept.rocks); }},
    {"enemy_distance", [](const Situation& s) { return distance_to(s, s.enemy()); }},
    {"target_distance", [](const Situation& s) { return distance_to(s, s.target()); }},
    {"pickup_distance", [](const Situation& s) { return distance_to(s, s.pickup()); }},
    {"crash_in", [](const Situation& s) { return seconds_until(s, s.solids()); }},
    {"shot_in", [](const Situation& s) { return seconds_until(s, s.shots()); }},
    {"blast_in", [](const Situation& s) { return s.seconds_to_blast(); }},
    {"lane_gap", lane_gap},
    {"flockmates",
     [](const Situation& s) { return static_cast<float>(s.mind.percept.flockmates.size()); }},
});

}  // namespace

void declare_facts(Words& words) {
    declare_rows(flags, numbers, words.facts);
    words.events = {"hit", "heard", "alerted"};
}

void update_facts(const Situation& situation) {
    read_rows(flags, numbers, situation, situation.mind.facts);
}

}  // namespace toroids
