// What a ship knows when its turn comes to speak. docs/radio.md describes each fact.
#pragma once

#include <span>

#include "brains/mind_store.hpp"
#include "brains/squads/squad_mind.hpp"
#include "toroids/ai/barks/channel.hpp"

namespace toroids {

/// The concepts that the game itself raises, in the order of their keys. Files name the others.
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

/// A request's tag: what must still hold when it is spoken.
enum class BarkValidity : std::uint8_t {
    Happened,    ///< nothing: it is about the past
    Conduct,     ///< the ship is still in the state, step, branch or option that has this concept
    SquadState,  ///< likewise its squad
    Play,        ///< the leader still has this order in hand
    Sight,       ///< it can still see its enemy
    Call,        ///< the player's call-out still stands
};

/// All that is looked at to make a request or a query.
struct BarkContext {
    const World& world;
    const GameContent& content;
    const MindStore& minds;
    std::span<const SquadMind> squads;

    std::string call_sign(const ShipIdentity& ship) const {
        return content.assets.ships[ship.type].persona.call_sign(ship.sign);
    }

    // The facts of an occasion.
    /// What kind of thing it is about: a type of ship, an item, "rock", "pickup" or "nothing".
    ai::QueryFact about(std::string_view kind) const;
    ai::QueryFact about(const Target& target) const;
    /// A request is dropped if this ship dies while it waits. One that is dead already is only a
    /// name.
    ai::QueryFact other(const ShipIdentity& ship) const;
    ai::QueryFact cause(std::string_view name) const;

    /// The speaker's facts; or nothing, if the request's grounds no longer hold.
    std::optional<ai::Query> query(const ai::BarkRequest& request) const;
};

BarkVocabulary bark_words();

}  // namespace toroids
