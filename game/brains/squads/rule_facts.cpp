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

enum class SquadRuleFactKey : std::uint8_t {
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
constexpr auto last_sensed_attribute = static_cast<ai::Attribute>(SquadRuleFactKey::Respite);

// Words are numbered in the order that rule_lexicon() lists them: `relay`, and then each
// SquadRadioRelay::RelayPossession.
constexpr Value relay_word = Value::word(ai::Word{0});
Value word_for(SquadRadioRelay::RelayPossession state) {
    return Value::word(static_cast<ai::Word>(1 + index_of(state)));
}

Value ship_value(ShipId ship) { return Value::thing(static_cast<std::uint32_t>(ship)); }
Value percent_value(float share) { return Value::number(std::round(100 * share)); }

class RuleFactCollector {
public:
    RuleFactCollector(const World& world, const GameContent& content, const ShipSpatialIndex& index,
                      const SquadMind& squad)
        : world_(world),
          content_(content),
          squad_(squad),
          squad_state_(*find_by_id(world.squads, squad.id)),
          strength_(index.strength(squad.id)) {
        for (const ShipSpatialIndex::IndexIntoShips i : index.members(squad.id))
            members_.push_back(&world.ships[i]);
    }

    ai::Triples collect(DestroyedShips destroyed) {
        for (const Ship* ship : members_) {
            add_ship_facts(*ship);
            add_fact(ship->id, SquadRuleFactKey::Health,
                     percent_value(health_fraction(*ship, type_of(*ship, content_))));
            if (!ship->in_manoeuvre && std::ranges::count(squad_.rule_assignments, ship->id,
                                                          &RuleGivenAssignment::ship) == 0)
                add_fact(ship->id, SquadRuleFactKey::Idle);
        }
        for (const event::ShipDestroyed* death : destroyed) {
            const auto& [wreck, damage] = *death;
            add_ship_facts(wreck);
            add_fact(wreck.id, SquadRuleFactKey::Dead);
            if (damage.source && damage.source->team != wreck.team)
                add_fact(wreck.id, SquadRuleFactKey::KilledBy, ship_value(damage.source->ship));
        }
        if (const Pickup* relay = loose_relay(world_, squad_.id)) {
            for (const Ship* ship : nearest_members<1>(relay->mover.at, {}))
                add_fact(ship->id, SquadRuleFactKey::NearestRelay);
        }
        add_squad_facts();
        return std::move(facts_);
    }

private:
    void add_ship_facts(const Ship& ship) {
        constexpr std::size_t neighbours = 2;
        if (squad_.is_led_by(ship.id)) add_fact(ship.id, SquadRuleFactKey::Leads);
        if (squad_state_.relay.holder == ship.id)
            add_fact(ship.id, SquadRuleFactKey::Holds, relay_word);
        for (const Ship* other : nearest_members<neighbours>(ship.body.at, ship.id))
            add_fact(other->id, SquadRuleFactKey::Near, ship_value(ship.id));
    }

    void add_squad_facts() {
        const auto add_if = [&](bool is_true, SquadRuleFactKey fact, Value value = {}) {
            if (is_true) facts_.push_back({{}, static_cast<ai::Attribute>(fact), value});
        };
        const bool knows_enemy = squad_.enemy.latest() >=
                                 world_.now - content_.level.squads[squad_.def_id].params.memory;
        add_if(true, SquadRuleFactKey::Relay, word_for(squad_state_.relay.state));
        add_if(squad_state_.relay.calling_since.has_value(), SquadRuleFactKey::Calling);
        add_if(true, SquadRuleFactKey::Strength, percent_value(strength_));
        add_if(true, SquadRuleFactKey::Size, Value::number(static_cast<float>(members_.size())));
        add_if(knows_enemy, SquadRuleFactKey::KnowsEnemy);
        add_if(knows_enemy && squad_.enemy_seat, SquadRuleFactKey::FacesPlayer);
        add_if(is_in_relax_phase(world_), SquadRuleFactKey::Respite);
    }

    template <std::size_t Count>
    BoundedVector<const Ship*, Count> nearest_members(Point at, ShipId except) const {
        TopK<Count> closest;
        for (std::uint32_t i = 0; i < members_.size(); ++i)
            closest.insert(world_.space.distance(at, members_[i]->body.at), i,
                           members_[i]->id != except);
        BoundedVector<const Ship*, Count> ships;
        for (const std::uint32_t i : closest.indices()) ships.push_back(members_[i]);
        return ships;
    }

    void add_fact(ShipId ship, SquadRuleFactKey fact, Value value = {}) {
        facts_.push_back({ship_value(ship), static_cast<ai::Attribute>(fact), value});
    }

    const World& world_;
    const GameContent& content_;
    const SquadMind& squad_;
    const SquadState& squad_state_;
    float strength_;
    SmallVector<const Ship*, 16> members_;
    ai::Triples facts_;
};

}  // namespace

ai::Lexicon rule_lexicon() {
    ai::Lexicon lexicon;
    // The attributes must be added in SquadRuleFactKey's order.
    lexicon.add_attribute("health", {true, Kind::Number, {}, ai::zero_to_hundred});
    for (const char* flag : {"leads", "idle", "dead"}) lexicon.add_attribute(flag, {true});
    for (const char* link : {"killed_by", "near"}) lexicon.add_attribute(link, {true, Kind::Thing});
    lexicon.add_attribute("holds", {true, Kind::Word, {"relay"}});
    lexicon.add_attribute("nearest_relay", {true});
    lexicon.add_attribute(
        "relay", {false, Kind::Word, {"none", "stowed", "held", "loose", "lost", "spent"}});
    lexicon.add_attribute("calling", {});
    lexicon.add_attribute("strength", {false, Kind::Number, {}, strength_range(100)});
    lexicon.add_attribute("size", {false, Kind::Number, {}, ai::non_negative});
    for (const char* flag : {"knows_enemy", "faces_player", "respite"})
        lexicon.add_attribute(flag, {});

    // The rule actions must be added in SquadRuleAction's order.
    for (const char* action_name : {"give_relay", "drop_relay", "call_for_help"})
        lexicon.add_action(action_name, 1);
    lexicon.add_action("cover", 2);
    lexicon.add_action("fetch_relay", 1);
    lexicon.add_action("avenge", 2);
    assert(lexicon.name(last_sensed_attribute) == "respite");
    assert(lexicon.actions().size() == index_of(SquadRuleAction::Avenge) + 1);
    return lexicon;
}

void update_rule_facts(const World& world, const GameContent& content,
                       const ShipSpatialIndex& index, SquadMind& squad, DestroyedShips destroyed) {
    ai::WorkingMemory& memory = squad.rules->memory;
    memory.replace(last_sensed_attribute,
                   RuleFactCollector(world, content, index, squad).collect(destroyed));

    const auto is_gone = [&](Value value) {
        const auto id = static_cast<ShipId>(value.bits);
        return value.kind == Kind::Thing && find_by_id(world.ships, id) == nullptr &&
               std::ranges::none_of(destroyed,
                                    [&](const auto* death) { return death->wreck.id == id; });
    };
    // Of the facts that were just sensed, only `killed_by` can name a ship that is gone.
    memory.remove_if([&](const ai::Triple& fact) {
        const bool is_checked =
            fact.attribute > last_sensed_attribute ||
            fact.attribute == static_cast<ai::Attribute>(SquadRuleFactKey::KilledBy);
        return is_checked && (is_gone(fact.subject) || is_gone(fact.value));
    });
}

}  // namespace toroids
