// Bark triggers: turns AI decisions, game events and long silences into bark requests on the radio
// channel. Each request is checked again when its turn comes to be spoken (bark_query.hpp).
#pragma once

#include "brains/barks/bark_query.hpp"
#include "brains/squads/squad_think.hpp"
#include "sim/world/events.hpp"

namespace toroids {

class BarkTriggers {
public:
    BarkTriggers(const BarkContext& air, ai::Channel& channel) : air_(air), channel_(channel) {}

    void note(const Ship& ship, const BrainDef& brain, const ai::StateChange& change) const;
    void note(const Ship& ship, const BrainDef& brain, const MindEvent& news) const;
    void note(const SquadMind& squad, const SquadEvent& news) const;
    void note(const Event& event) const;
    /// After a long silence, asks a random enemy to report its status.
    void fill_dead_air() const;

private:
    using BarkFacts = ai::QueryFacts;

    // Queues a bark request. It does nothing if `ship` is null or cannot speak.
    void ask(const Ship* ship, ai::ConceptKey topic, BarkValidity grounds, BarkFacts facts = {},
             Ticks delay = {}) const;
    void ask(const Ship* ship, BuiltInConcept occasion, BarkFacts facts = {},
             BarkValidity grounds = BarkValidity::Happened) const;

    const Ship* find(ShipId ship) const { return find_by_id(air_.world.ships, ship); }
    ai::QueryFact about(const ShipIdentity& ship) const;
    /// Returns the nearest non-player ship that can speak and satisfies `is_suitable(const Ship&)`.
    template <class Suits>
    const Ship* nearest(Point at, Suits suits) const;
    /// Returns the nearest speaker that currently perceives `ship` as its enemy.
    const Ship* watcher_of(const ShipIdentity& ship, Point at) const;
    const Ship* ally_of(const ShipIdentity& ship, Point at) const;
    /// Returns the squad's leader, or else any of its ships.
    const Ship* voice_of(SquadId id) const;

    void remark(const SquadMind& squad, const ai::RuleMatch& match) const;
    void hit(const event::ShipHit& e) const;
    void destroyed(const event::ShipDestroyed& e) const;
    void wound_up(const event::WindUpStarted& e) const;
    void relayed(const event::RelayChanged& e) const;
    BarkFacts facts_of_call(const Target& target) const;

    BarkContext air_;
    ai::Channel& channel_;
};

}  // namespace toroids
