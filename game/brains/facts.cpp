#include "brains/facts.hpp"

#include <array>
#include <limits>

#include "toroids/ai/steering/avoidance.hpp"

namespace toroids {
namespace {

// What a distance or a time reads when there is nothing to measure.
constexpr float nothing = std::numeric_limits<float>::infinity();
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

template <class Value>
struct Fact {
    const char* name;
    Value (*read)(const Situation&);
};

// The lull remembers its own last value, so it needs its key: it is the first flag.
constexpr ai::FlagKey lull_key{0};

// To add a fact, add a row.
constexpr auto flags = std::to_array<Fact<bool>>({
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
});

constexpr auto numbers = std::to_array<Fact<float>>({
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
});

}  // namespace

void declare_facts(Vocabulary& vocabulary) {
    for (const auto& flag : flags) vocabulary.facts.add_flag(flag.name);
    for (const auto& number : numbers) vocabulary.facts.add_number(number.name);
    vocabulary.events = {"hit", "heard"};
}

void update_facts(const Situation& situation) {
    ai::Blackboard& facts = situation.mind.facts;
    for (std::size_t i = 0; i < flags.size(); ++i)
        facts.set(static_cast<ai::FlagKey>(i), flags.at(i).read(situation));
    for (std::size_t i = 0; i < numbers.size(); ++i)
        facts.set(static_cast<ai::NumberKey>(i), numbers.at(i).read(situation));
}

}  // namespace toroids
