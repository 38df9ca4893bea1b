#include "brains/barks/bark_query.hpp"

#include <cassert>

#include "brains/planning/decision_maker.hpp"
#include "brains/senses/tactical_scan.hpp"
#include "brains/squads/squad_rules.hpp"
#include "sim/combat/call_outs.hpp"
#include "sim/combat/relays.hpp"

namespace toroids {
namespace {

using Kind = ai::Value::Kind;
using ai::Value;

// An ally within this distance counts as near, and can be addressed from outside its squad.
constexpr float earshot = 700;

// The game's query attributes, which are numbered after the library's own.
enum class Known : std::uint8_t {
    Speaker = index_of(ai::bark_fact::caller) + 1,
    Crew,
    Leads,
    HoldsRelay,
    RelayLoose,
    Dry,
    Armoured,
    OnLastHit,
    WingmanAbout,
    WithPlayer,
    InNebula,
    FacesPlayer,
    EnemyInNebula,
    Health,
    Allies,
    SquadSize,
    EnemyDistance,
    EnemyHealth,
    Mate,
    Other,
    Sector,
    EnemySector,
    About,
    Cause,
};

constexpr ai::Attribute key(Known fact) { return static_cast<ai::Attribute>(fact); }
Value thing(ShipId ship) { return Value::thing(static_cast<std::uint32_t>(ship)); }

// Makes a fact whose value is a word. A word that no bark mentions is unequal to every known word.
ai::QueryFact named(Known fact, std::string_view word, std::string name,
                    const GameContent& content) {
    const auto known = content.assets.radio.lexicon.find_word(word);
    return {key(fact), known ? Value::word(*known) : Value{}, std::move(name)};
}

// "The Low Road" is `low_road` in a condition, and "the Low Road" in a line.
ai::QueryFact sector(Known fact, std::string name, const GameContent& content) {
    const bool has_article = name.starts_with("The ");
    std::string word = name.substr(has_article ? 4 : 0);
    std::ranges::replace(word, ' ', '_');
    if (has_article) name.front() = 't';
    return named(fact, word, std::move(name), content);
}

// Returns true if the ships that the request names are alive, and its BarkValidity still holds.
bool has_grounds(const BarkContext& air, const ai::BarkRequest& request, const Mind* mind,
                 const SquadMind* squad) {
    const auto has_died = [&](const ai::QueryFact& fact) {
        return fact.value.kind == Kind::Thing &&
               find_by_id(air.world.ships, static_cast<ShipId>(fact.value.bits)) == nullptr;
    };
    if (std::ranges::any_of(request.facts, has_died)) return false;
    const Assets& assets = air.content.assets;
    const auto has_topic = [&](const auto& conduct) { return conduct.bark == request.topic; };
    const SquadDef* plan = squad ? &air.content.level.squads[squad->plan] : nullptr;
    switch (static_cast<BarkValidity>(request.tag)) {
        case BarkValidity::Conduct:
            return mind != nullptr &&
                   std::ranges::any_of(
                       active_conducts(assets.brains[mind->brain], *mind),
                       [&](const BehaviourDef* conduct) { return has_topic(*conduct); });
        case BarkValidity::SquadState: {
            const SquadDoctrine& doctrine = assets.doctrines[plan->doctrine];
            return std::ranges::any_of(
                doctrine.machine->path(squad->run.leaf()),
                [&](ai::StateId state) { return has_topic(doctrine.behaviour(state)); });
        }
        case BarkValidity::Play: {
            const auto task = squad->leadership ? squad->leadership->run.current() : std::nullopt;
            return task &&
                   std::ranges::count(air.world.ships, std::optional(squad->id), &Ship::squad) >
                       1 &&
                   has_topic(assets.playbooks[*plan->playbook].play(*task));
        }
        case BarkValidity::Sight:
            return mind != nullptr && mind->perception.percept.enemy &&
                   find_by_id(air.world.ships, mind->perception.percept.enemy->id) != nullptr;
        case BarkValidity::Call:
            return mind != nullptr && mind->perception.percept.call.has_value();
        default: return true;
    }
}

// Sets `allies`, `squad_size` and `mate`. The mate is the nearest speaking crew ship in the same
// squad or, if there is none, within nearby_ally_range.
void note_company(const BarkContext& air, const Ship& ship, ai::Query& query) {
    int allies = 0;
    int squad_size = ship.squad ? 1 : 0;
    const Ship* mate = nullptr;
    std::pair<bool, float> best;
    for (const Ship& other : air.world.ships) {
        if (&other == &ship || other.team != ship.team || !is_combatant(other, air.content))
            continue;
        const bool is_stranger = !ship.squad || other.squad != ship.squad;
        const std::pair rank{is_stranger, air.world.torus.distance(ship.body.at, other.body.at)};
        if (rank.second < earshot) ++allies;
        if (!is_stranger) ++squad_size;
        const RadioPersona& persona = type_of(other, air.content).persona;
        if (!persona.speaks || !persona.crew || (is_stranger && rank.second >= earshot)) continue;
        if (mate == nullptr || rank < best) {
            mate = &other;
            best = rank;
        }
    }
    query.set({key(Known::Allies), Value::number(static_cast<float>(allies))});
    query.set({key(Known::SquadSize), Value::number(static_cast<float>(squad_size))});
    if (mate) query.set({key(Known::Mate), thing(mate->id), air.call_sign(mate->owner())});
}

// Sets the facts about the enemy, from the speaker's beliefs and not from the world.
void note_enemy(const BarkContext& air, const Ship& ship, const Mind& mind, ai::Query& query) {
    const LevelMap& chart = *air.world.chart;
    if (mind.perception.enemy.latest() <
        air.world.now - air.content.assets.brains[mind.brain].senses.memory)
        return;
    const Point at = mind.perception.enemy.last_known.at;
    if (mind.perception.enemy_seat) query.set({key(Known::FacesPlayer)});
    if (chart.in_nebula(at)) query.set({key(Known::EnemyInNebula)});
    if (const std::string* name = chart.sector_at(at))
        query.set(sector(Known::EnemySector, *name, air.content));
    query.set(
        {key(Known::EnemyDistance), Value::number(air.world.torus.distance(ship.body.at, at))});
    query.set({key(Known::EnemyHealth), Value::number(100 * mind.perception.percept.enemy_health)});
}

}  // namespace

BarkVocabulary bark_words() {
    BarkVocabulary words{
        .lexicon = ai::bark_lexicon(),
        .occasions = {"reply",     "script",      "arrived",      "reinforced", "contact",
                      "hurt",      "mate_hurt",   "mate_down",    "hit",        "kill",
                      "deflected", "enemy_armed", "enemy_jumped", "collected",  "restless",
                      "threat",    "no_way",      "target_gone",  "new_plan",   "no_plan",
                      "promoted",  "ordered",     "relay_lost",   "relay_back", "call_out",
                      "wilco",     "status"},
        .speakable = {ai::bark_fact::me, ai::bark_fact::caller, key(Known::Mate), key(Known::Other),
                      key(Known::Sector), key(Known::EnemySector), key(Known::About)},
        .answerers = {ai::bark_fact::caller, key(Known::Mate), key(Known::Other)},
        .name_ship_types = {key(Known::Speaker), key(Known::About)}};

    std::vector<std::string> kinds{"rock", "pickup", "nothing"};
    kinds.insert(kinds.end(), item_names.begin(), item_names.end());
    std::vector<std::string> causes{"stolen", "destroyed", "faded", "enemy", "pickup", "nothing"};
    causes.insert(causes.end(), cause_names.begin(), cause_names.end());
    causes.insert(causes.end(), order_names.begin(), order_names.end());

    // The attributes must be added in BarkAttribute's order.
    ai::Lexicon& lexicon = words.lexicon;
    lexicon.add_attribute("speaker", {.value = Kind::Word});
    for (const char* flag :
         {"crew", "leads", "holds_relay", "relay_loose", "dry", "armoured", "on_last_hit",
          "wingman_about", "with_player", "in_nebula", "faces_player", "enemy_in_nebula"})
        lexicon.add_attribute(flag, {});
    lexicon.add_attribute("health", {.value = Kind::Number, .range = ai::zero_to_hundred});
    for (const char* number : {"allies", "squad_size", "enemy_distance"})
        lexicon.add_attribute(number, {.value = Kind::Number, .range = ai::non_negative});
    lexicon.add_attribute("enemy_health", {.value = Kind::Number, .range = ai::zero_to_hundred});
    for (const char* ship : {"mate", "other"}) lexicon.add_attribute(ship, {.value = Kind::Thing});
    for (const char* place : {"sector", "enemy_sector"})
        lexicon.add_attribute(place, {.value = Kind::Word});
    lexicon.add_attribute("about", {.value = Kind::Word, .words = kinds});
    lexicon.add_attribute("cause", {.value = Kind::Word, .words = causes});
    assert(words.occasions.size() == index_of(BuiltInConcept::Status) + 1);
    assert(lexicon.name(key(Known::Cause)) == "cause");
    return words;
}

ai::QueryFact BarkContext::about(std::string_view kind) const {
    static constexpr PerPickupKind<const char*> spoken{
        "shield", "spread shot", "rapid fire", "piercing shot", "repair kit", "bomb", "relay"};
    const auto item = ai::find_name(item_names, kind);
    return named(Known::About, kind, std::string(item ? spoken.at(*item) : kind), content);
}

ai::QueryFact BarkContext::about(const Target& target) const {
    return std::visit(
        Overloaded{[&](RockId) { return about("rock"); },
                   [&](PickupId id) {
                       const Pickup* pickup = find_by_id(world.pickups, id);
                       return about(pickup ? item_names.at(index_of(pickup->item)) : "pickup");
                   },
                   [&](ShipId id) {
                       const Ship* ship = find_by_id(world.ships, id);
                       return about(ship ? content.assets.ships.name(ship->type) : "nothing");
                   },
                   [&](auto /*no thing*/) { return about("nothing"); }},
        target);
}

ai::QueryFact BarkContext::other(const ShipIdentity& ship) const {
    return {key(Known::Other), find_by_id(world.ships, ship.ship) ? thing(ship.ship) : Value{},
            call_sign(ship)};
}

ai::QueryFact BarkContext::cause(std::string_view name) const {
    return named(Known::Cause, name, {}, content);
}

std::optional<ai::Query> BarkContext::query(const ai::BarkRequest& request) const {
    const Ship& ship = *find_by_id(world.ships, static_cast<ShipId>(*request.speaker));
    const ShipType& type = type_of(ship, content);
    const Mind* mind = find_by_id(minds, ship.id);
    const SquadMind* squad = ship.squad ? find_by_id(squads, *ship.squad) : nullptr;
    if (!type.persona.speaks || !has_grounds(*this, request, mind, squad)) return std::nullopt;

    ai::Query query;
    const auto flag = [&](Known fact, bool is_so) {
        if (is_so) query.set({key(fact)});
    };
    query.set({ai::bark_fact::me, thing(ship.id), call_sign(ship.owner())});
    query.set(named(Known::Speaker, content.assets.ships.name(ship.type), {}, content));
    query.set({key(Known::Health), Value::number(100 * health_of(ship, type))});
    flag(Known::Crew, type.persona.crew);
    flag(Known::Leads, squad != nullptr && squad->is_led_by(ship.id));
    flag(Known::HoldsRelay, relay_on(world, ship) != nullptr);
    flag(Known::RelayLoose, squad != nullptr && loose_relay(world, squad->id) != nullptr);
    flag(Known::Dry, ammo_of(ship, type) == 0);
    flag(Known::Armoured, ship.turrets > 0);
    flag(Known::OnLastHit, ship.health == 1);
    flag(Known::WingmanAbout, std::ranges::any_of(world.ships, [&](const Ship& each) {
             return type_of(each, content).hull.wingman;
         }));
    flag(Known::WithPlayer, lead_of(world, content, ship) != nullptr);
    flag(Known::InNebula, world.chart->in_nebula(ship.body.at));
    if (const std::string* name = world.chart->sector_at(ship.body.at))
        query.set(sector(Known::Sector, *name, content));
    note_company(*this, ship, query);
    if (mind) note_enemy(*this, ship, *mind, query);
    if (static_cast<BarkValidity>(request.tag) == BarkValidity::Sight)
        query.set(about(Target(mind->perception.percept.enemy->id)));
    return query;
}

}  // namespace toroids
