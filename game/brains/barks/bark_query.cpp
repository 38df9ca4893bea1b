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
constexpr float nearby_ally_range = 700;

// The game's query attributes, which are numbered after the library's own.
enum class BarkFactKey : std::uint8_t {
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

constexpr ai::Attribute attribute_key(BarkFactKey fact) { return static_cast<ai::Attribute>(fact); }
Value ship_fact_value(ShipId ship) { return Value::thing(static_cast<std::uint32_t>(ship)); }

// Makes a fact whose value is a word. A word that no bark mentions is unequal to every known word.
ai::QueryFact word_fact(BarkFactKey fact, std::string_view word, std::string name,
                        const GameContent& content) {
    const auto known = content.assets.radio.lexicon.find_word(word);
    return {attribute_key(fact), known ? Value::word(*known) : Value{}, std::move(name)};
}

// "The Low Road" is `low_road` in a condition, and "the Low Road" in a line.
ai::QueryFact sector_fact(BarkFactKey fact, std::string name, const GameContent& content) {
    const bool has_article = name.starts_with("The ");
    std::string word = name.substr(has_article ? 4 : 0);
    std::ranges::replace(word, ' ', '_');
    if (has_article) name.front() = 't';
    return word_fact(fact, word, std::move(name), content);
}

// Returns true if the ships that the request names are alive, and its BarkStillTrueCheck still
// holds.
bool is_request_valid(const BarkContext& context, const ai::BarkRequest& request, const Mind* mind,
                      const SquadMind* squad) {
    const auto has_died = [&](const ai::QueryFact& fact) {
        return fact.value.kind == Kind::Thing &&
               find_by_id(context.world.ships, static_cast<ShipId>(fact.value.bits)) == nullptr;
    };
    if (std::ranges::any_of(request.facts, has_died)) return false;
    const Assets& assets = context.content.assets;
    const auto has_topic = [&](const auto& behaviour) { return behaviour.bark == request.topic; };
    const SquadDef* def = squad ? &context.content.level.squads[squad->def_id] : nullptr;
    switch (static_cast<BarkStillTrueCheck>(request.tag)) {
        case BarkStillTrueCheck::BehaviourActive:
            return mind != nullptr &&
                   std::ranges::any_of(
                       active_behaviours(assets.brains[mind->brain], *mind),
                       [&](const BehaviourDef* behaviour) { return has_topic(*behaviour); });
        case BarkStillTrueCheck::SquadStateActive: {
            const SquadDoctrine& doctrine = assets.doctrines[def->doctrine];
            return std::ranges::any_of(
                doctrine.machine->path(squad->run.leaf()),
                [&](ai::StateId state) { return has_topic(doctrine.behaviour(state)); });
        }
        case BarkStillTrueCheck::OrderCurrent: {
            const auto task =
                squad->leader_state ? squad->leader_state->run.current() : std::nullopt;
            return task &&
                   std::ranges::count(context.world.ships, std::optional(squad->id), &Ship::squad) >
                       1 &&
                   has_topic(assets.playbooks[*def->playbook].task_def(*task));
        }
        case BarkStillTrueCheck::EnemyVisible:
            return mind != nullptr && mind->perception.percept.enemy &&
                   find_by_id(context.world.ships, mind->perception.percept.enemy->id) != nullptr;
        case BarkStillTrueCheck::CallOutActive:
            return mind != nullptr && mind->perception.percept.call_out.has_value();
        default: return true;
    }
}

// Sets `allies`, `squad_size` and `mate`. The mate is the nearest speaking crew ship in the same
// squad or, if there is none, within nearby_ally_range.
void add_ally_facts(const BarkContext& context, const Ship& ship, ai::Query& query) {
    int allies = 0;
    int squad_size = ship.squad ? 1 : 0;
    const Ship* nearest_ally = nullptr;
    std::pair<bool, float> best;
    for (const Ship& other : context.world.ships) {
        if (&other == &ship || other.team != ship.team || !is_combatant(other, context.content))
            continue;
        const bool is_outside_squad = !ship.squad || other.squad != ship.squad;
        const std::pair rank{is_outside_squad,
                             context.world.space.distance(ship.body.at, other.body.at)};
        if (rank.second < nearby_ally_range) ++allies;
        if (!is_outside_squad) ++squad_size;
        const RadioPersona& persona = type_of(other, context.content).persona;
        if (!persona.speaks || !persona.crew ||
            (is_outside_squad && rank.second >= nearby_ally_range))
            continue;
        if (nearest_ally == nullptr || rank < best) {
            nearest_ally = &other;
            best = rank;
        }
    }
    query.set({attribute_key(BarkFactKey::Allies), Value::number(static_cast<float>(allies))});
    query.set(
        {attribute_key(BarkFactKey::SquadSize), Value::number(static_cast<float>(squad_size))});
    if (nearest_ally)
        query.set({attribute_key(BarkFactKey::Mate), ship_fact_value(nearest_ally->id),
                   context.call_sign(nearest_ally->identity())});
}

// Sets the facts about the enemy, from the speaker's beliefs and not from the world.
void add_enemy_facts(const BarkContext& context, const Ship& ship, const Mind& mind,
                     ai::Query& query) {
    const LevelMap& level_map = *context.world.level_map;
    if (mind.perception.enemy.latest() <
        context.world.now - context.content.assets.brains[mind.brain].senses.memory)
        return;
    const Point at = mind.perception.enemy.last_known.at;
    if (mind.perception.enemy_seat) query.set({attribute_key(BarkFactKey::FacesPlayer)});
    if (level_map.in_nebula(at)) query.set({attribute_key(BarkFactKey::EnemyInNebula)});
    if (const std::string* name = level_map.sector_at(at))
        query.set(sector_fact(BarkFactKey::EnemySector, *name, context.content));
    query.set({attribute_key(BarkFactKey::EnemyDistance),
               Value::number(context.world.space.distance(ship.body.at, at))});
    query.set({attribute_key(BarkFactKey::EnemyHealth),
               Value::number(100 * mind.perception.percept.enemy_appearance.health)});
}

}  // namespace

BarkVocabulary bark_vocabulary() {
    BarkVocabulary vocabulary{
        .lexicon = ai::bark_lexicon(),
        .built_in_concepts = {"reply",     "script",      "arrived",      "reinforced", "contact",
                              "hurt",      "mate_hurt",   "mate_down",    "hit",        "kill",
                              "deflected", "enemy_armed", "enemy_jumped", "collected",  "restless",
                              "threat",    "no_way",      "target_gone",  "new_plan",   "no_plan",
                              "promoted",  "ordered",     "relay_lost",   "relay_back", "call_out",
                              "wilco",     "status"},
        .placeholder_facts = {ai::bark_fact::me, ai::bark_fact::caller,
                              attribute_key(BarkFactKey::Mate), attribute_key(BarkFactKey::Other),
                              attribute_key(BarkFactKey::Sector),
                              attribute_key(BarkFactKey::EnemySector),
                              attribute_key(BarkFactKey::About)},
        .answerer_facts = {ai::bark_fact::caller, attribute_key(BarkFactKey::Mate),
                           attribute_key(BarkFactKey::Other)},
        .ship_type_facts = {attribute_key(BarkFactKey::Speaker),
                            attribute_key(BarkFactKey::About)}};

    std::vector<std::string> kinds{"rock", "pickup", "nothing"};
    kinds.insert(kinds.end(), pickup_names.begin(), pickup_names.end());
    std::vector<std::string> causes{"stolen", "destroyed", "faded", "enemy", "pickup", "nothing"};
    causes.insert(causes.end(), damage_cause_names.begin(), damage_cause_names.end());
    causes.insert(causes.end(), order_names.begin(), order_names.end());

    // The attributes must be added in BarkFactKey's order.
    ai::Lexicon& lexicon = vocabulary.lexicon;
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
    assert(vocabulary.built_in_concepts.size() == index_of(BuiltInConcept::Status) + 1);
    assert(lexicon.name(attribute_key(BarkFactKey::Cause)) == "cause");
    return vocabulary;
}

ai::QueryFact BarkContext::about_fact(std::string_view kind) const {
    static constexpr PerPickupKind<const char*> spoken_names{
        "shield", "spread shot", "rapid fire", "piercing shot", "repair kit", "bomb", "relay"};
    const auto item = ai::find_name(pickup_names, kind);
    return word_fact(BarkFactKey::About, kind, std::string(item ? spoken_names.at(*item) : kind),
                     content);
}

ai::QueryFact BarkContext::about_fact(const Target& target) const {
    return std::visit(
        Overloaded{[&](RockId) { return about_fact("rock"); },
                   [&](PickupId id) {
                       const Pickup* pickup = find_by_id(world.pickups, id);
                       return about_fact(pickup ? pickup_names.at(index_of(pickup->item))
                                                : "pickup");
                   },
                   [&](ShipId id) {
                       const Ship* ship = find_by_id(world.ships, id);
                       return about_fact(ship ? content.assets.ships.name(ship->type) : "nothing");
                   },
                   [&](auto /*no thing*/) { return about_fact("nothing"); }},
        target);
}

ai::QueryFact BarkContext::other_fact(const ShipIdentity& ship) const {
    return {attribute_key(BarkFactKey::Other),
            find_by_id(world.ships, ship.ship) ? ship_fact_value(ship.ship) : Value{},
            call_sign(ship)};
}

ai::QueryFact BarkContext::cause_fact(std::string_view name) const {
    return word_fact(BarkFactKey::Cause, name, {}, content);
}

std::optional<ai::Query> BarkContext::build_query(const ai::BarkRequest& request) const {
    const Ship& ship = *find_by_id(world.ships, static_cast<ShipId>(*request.speaker));
    const ShipType& type = type_of(ship, content);
    const Mind* mind = find_by_id(minds, ship.id);
    const SquadMind* squad = ship.squad ? find_by_id(squads, *ship.squad) : nullptr;
    if (!type.persona.speaks || !is_request_valid(*this, request, mind, squad)) return std::nullopt;

    ai::Query query;
    const auto set_flag = [&](BarkFactKey fact, bool is_true) {
        if (is_true) query.set({attribute_key(fact)});
    };
    query.set({ai::bark_fact::me, ship_fact_value(ship.id), call_sign(ship.identity())});
    query.set(word_fact(BarkFactKey::Speaker, content.assets.ships.name(ship.type), {}, content));
    query.set(
        {attribute_key(BarkFactKey::Health), Value::number(100 * health_fraction(ship, type))});
    set_flag(BarkFactKey::Crew, type.persona.crew);
    set_flag(BarkFactKey::Leads, squad != nullptr && squad->is_led_by(ship.id));
    set_flag(BarkFactKey::HoldsRelay, relay_carried_by(world, ship) != nullptr);
    set_flag(BarkFactKey::RelayLoose, squad != nullptr && loose_relay(world, squad->id) != nullptr);
    set_flag(BarkFactKey::Dry, ammo_fraction(ship, type) == 0);
    set_flag(BarkFactKey::Armoured, ship.turrets > 0);
    set_flag(BarkFactKey::OnLastHit, ship.health == 1);
    set_flag(BarkFactKey::WingmanAbout, std::ranges::any_of(world.ships, [&](const Ship& each) {
                 return type_of(each, content).hull.wingman;
             }));
    set_flag(BarkFactKey::WithPlayer, wingman_leader(world, content, ship) != nullptr);
    set_flag(BarkFactKey::InNebula, world.level_map->in_nebula(ship.body.at));
    if (const std::string* name = world.level_map->sector_at(ship.body.at))
        query.set(sector_fact(BarkFactKey::Sector, *name, content));
    add_ally_facts(*this, ship, query);
    if (mind) add_enemy_facts(*this, ship, *mind, query);
    if (static_cast<BarkStillTrueCheck>(request.tag) == BarkStillTrueCheck::EnemyVisible)
        query.set(about_fact(Target(mind->perception.percept.enemy->id)));
    return query;
}

}  // namespace toroids
