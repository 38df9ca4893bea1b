// The facts that a squad senses for its rules' working memory. docs/rules.md describes each fact.
#include <cassert>

#include "brains/senses/tactical_scan.hpp"
#include "brains/squads/squad_rules.hpp"
#include "sim/modes/director.hpp"
#include "sim/top_k.hpp"

namespace toroids {
namespace {

using Kind = ai::Value::Kind;
using ai::Value;

enum class Sensed : std::uint8_t {
    Health,
    Leads,
    Idle,
    Dead,
    KilledBy,
    Near,
    Holds,
    NearestRelay,
    Relay,
    Calling,
    Strength,
    Size,
    KnowsEnemy,
    FacesPlayer,
    Respite,
};
constexpr auto last_sensed = static_cast<ai::Attribute>(Sensed::Respite);

// Words are numbered in the order that rule_lexicon() lists them: `relay`, and then each
// SquadRelay::RelayState.
constexpr Value relay_word = Value::word(ai::Word{0});
Value word_for(SquadRelay::RelayState state) {
    return Value::word(static_cast<ai::Word>(1 + index_of(state)));
}

Value named(ShipId ship) { return Value::thing(static_cast<std::uint32_t>(ship)); }
Value percent(float share) { return Value::number(std::round(100 * share)); }

class Senser {
public:
    Senser(const World& world, const GameContent& content, const ShipIndex& census,
           const SquadMind& squad)
        : world_(world),
          content_(content),
          squad_(squad),
          muster_(*find_by_id(world.squads, squad.id)),
          strength_(census.strength(squad.id)) {
        for (const ShipIndex::ShipNumber i : census.members(squad.id))
            members_.push_back(&world.ships[i]);
    }

    ai::Triples facts(DestroyedShips fallen) {
        for (const Ship* ship : members_) {
            note_ship(*ship);
            note(ship->id, Sensed::Health, percent(health_of(*ship, type_of(*ship, content_))));
            if (!ship->manoeuvring &&
                std::ranges::count(squad_.chores, ship->id, &RuleAssignment::ship) == 0)
                note(ship->id, Sensed::Idle);
        }
        for (const event::ShipDestroyed* death : fallen) {
            const auto& [wreck, blow] = *death;
            note_ship(wreck);
            note(wreck.id, Sensed::Dead);
            if (blow.source && blow.source->team != wreck.team)
                note(wreck.id, Sensed::KilledBy, named(blow.source->ship));
        }
        if (const Pickup* relay = loose_relay(world_, squad_.id)) {
            for (const Ship* ship : nearest<1>(relay->mover.at, {}))
                note(ship->id, Sensed::NearestRelay);
        }
        note_squad();
        return std::move(facts_);
    }

private:
    void note_ship(const Ship& ship) {
        constexpr std::size_t neighbours = 2;
        if (squad_.is_led_by(ship.id)) note(ship.id, Sensed::Leads);
        if (muster_.relay.holder == ship.id) note(ship.id, Sensed::Holds, relay_word);
        for (const Ship* other : nearest<neighbours>(ship.body.at, ship.id))
            note(other->id, Sensed::Near, named(ship.id));
    }

    void note_squad() {
        const auto note_if = [&](bool is_so, Sensed fact, Value value = {}) {
            if (is_so) facts_.push_back({{}, static_cast<ai::Attribute>(fact), value});
        };
        const bool knows_enemy =
            squad_.enemy.latest() >= world_.now - content_.level.squads[squad_.plan].drill.memory;
        note_if(true, Sensed::Relay, word_for(muster_.relay.state));
        note_if(muster_.relay.calling.has_value(), Sensed::Calling);
        note_if(true, Sensed::Strength, percent(strength_));
        note_if(true, Sensed::Size, Value::number(static_cast<float>(members_.size())));
        note_if(knows_enemy, Sensed::KnowsEnemy);
        note_if(knows_enemy && squad_.enemy_seat, Sensed::FacesPlayer);
        note_if(is_respite(world_), Sensed::Respite);
    }

    template <std::size_t Count>
    BoundedVector<const Ship*, Count> nearest(Point at, ShipId except) const {
        TopK<Count> shortlist;
        for (std::uint32_t i = 0; i < members_.size(); ++i)
            shortlist.offer(world_.torus.distance(at, members_[i]->body.at), i,
                            members_[i]->id != except);
        BoundedVector<const Ship*, Count> ships;
        for (const std::uint32_t i : shortlist.indices()) ships.push_back(members_[i]);
        return ships;
    }

    void note(ShipId ship, Sensed fact, Value value = {}) {
        facts_.push_back({named(ship), static_cast<ai::Attribute>(fact), value});
    }

    const World& world_;
    const GameContent& content_;
    const SquadMind& squad_;
    const SquadState& muster_;
    float strength_;
    SmallVector<const Ship*, 16> members_;
    ai::Triples facts_;
};

}  // namespace

ai::Lexicon rule_lexicon() {
    ai::Lexicon words;
    // The attributes must be added in SensedFact's order.
    words.add_attribute("health", {true, Kind::Number, {}, ai::zero_to_hundred});
    for (const char* flag : {"leads", "idle", "dead"}) words.add_attribute(flag, {true});
    for (const char* link : {"killed_by", "near"}) words.add_attribute(link, {true, Kind::Thing});
    words.add_attribute("holds", {true, Kind::Word, {"relay"}});
    words.add_attribute("nearest_relay", {true});
    words.add_attribute("relay",
                        {false, Kind::Word, {"none", "stowed", "held", "loose", "lost", "spent"}});
    words.add_attribute("calling", {});
    words.add_attribute("strength", {false, Kind::Number, {}, strength_range(100)});
    words.add_attribute("size", {false, Kind::Number, {}, ai::non_negative});
    for (const char* flag : {"knows_enemy", "faces_player", "respite"})
        words.add_attribute(flag, {});

    // The rule actions must be added in SquadRuleAction's order.
    for (const char* verb : {"give_relay", "drop_relay", "call_for_help"}) words.add_verb(verb, 1);
    words.add_verb("cover", 2);
    words.add_verb("fetch_relay", 1);
    words.add_verb("avenge", 2);
    assert(words.name(last_sensed) == "respite");
    assert(words.verbs().size() == index_of(SquadRuleAction::Avenge) + 1);
    return words;
}

void sense(const World& world, const GameContent& content, const ShipIndex& census,
           SquadMind& squad, DestroyedShips fallen) {
    ai::WorkingMemory& memory = squad.rules->memory;
    memory.replace(last_sensed, Senser(world, content, census, squad).facts(fallen));

    const auto is_gone = [&](Value value) {
        const auto id = static_cast<ShipId>(value.bits);
        return value.kind == Kind::Thing && find_by_id(world.ships, id) == nullptr &&
               std::ranges::none_of(fallen,
                                    [&](const auto* death) { return death->wreck.id == id; });
    };
    // Of the facts that were just sensed, only `killed_by` can name a ship that is gone.
    memory.remove_if([&](const ai::Triple& fact) {
        const bool is_checked = fact.attribute > last_sensed ||
                                fact.attribute == static_cast<ai::Attribute>(Sensed::KilledBy);
        return is_checked && (is_gone(fact.subject) || is_gone(fact.value));
    });
}

}  // namespace toroids
