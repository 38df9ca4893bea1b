// Builds the query for rule-based contextual dialogue: the facts about a speaker, gathered when its
// turn comes to speak, which bark rules are matched against. docs/radio.md describes each fact.
#pragma once

#include <span>

#include "brains/mind_store.hpp"
#include "brains/squads/squad_mind.hpp"
#include "toroids/ai/barks/channel.hpp"

namespace toroids {

/// The concepts (reasons to speak) that the game itself raises, in the order of their keys. Content
/// files define the others. A "mate" is an ally, Restless is a stalemate, NoWay is a failed path
/// search, and Wilco acknowledges a call-out.
enum class BuiltInConcept : std::uint8_t {
    Reply,
    Script,
    Arrived,
    Reinforced,
    Contact,
    Hurt,
    MateHurt,
    MateDown,
    Hit,
    Kill,
    Deflected,
    EnemyArmed,
    EnemyJumped,
    Collected,
    Restless,
    Threat,
    NoWay,
    TargetGone,
    NewPlan,
    NoPlan,
    Promoted,
    Ordered,
    RelayLost,
    RelayBack,
    CallOut,
    Wilco,
    Status,
};

/// The condition that must still hold when a request is spoken. It is stored in the request's tag.
enum class BarkStillTrueCheck : std::uint8_t {
    Always,            ///< There is no condition, because the bark is about a past event.
    BehaviourActive,   ///< The state, plan step, tree node or option with this concept is active.
    SquadStateActive,  ///< The squad's state with this concept is active.
    OrderCurrent,      ///< The order with this concept is still the leader's current task.
    EnemyVisible,      ///< The speaker can still see its enemy.
    CallOutActive,     ///< The player's call-out still stands.
};

/// The game state that bark requests and queries are built from.
struct BarkContext {
    const World& world;
    const GameContent& content;
    const MindStore& minds;
    std::span<const SquadMind> squads;

    std::string call_sign(const ShipIdentity& ship) const {
        return content.assets.ships[ship.type].persona.call_sign(ship.call_sign);
    }

    // These make the facts that describe a request's event.
    /// Makes the `about` fact. `kind` is a ship type, a pickup kind, "rock", "pickup" or "nothing".
    ai::QueryFact about_fact(std::string_view kind) const;
    ai::QueryFact about_fact(const Target& target) const;
    /// Makes the `other` fact. The request is dropped if this ship dies while the request waits.
    /// For a ship that is already dead, the fact holds only its call sign.
    ai::QueryFact other_fact(const ShipIdentity& ship) const;
    ai::QueryFact cause_fact(std::string_view name) const;

    /// Returns the speaker's facts, or nullopt if the request is no longer valid.
    std::optional<ai::Query> build_query(const ai::BarkRequest& request) const;
};

BarkVocabulary bark_vocabulary();

}  // namespace toroids
