// Bark triggers: turns AI decisions, game events and long silences into bark requests on the radio
// channel. Each request is checked again when its turn comes to be spoken (bark_query.hpp).
#pragma once

#include "brains/barks/bark_query.hpp"
#include "brains/squads/squad_think.hpp"
#include "sim/world/events.hpp"

namespace toroids {

class BarkTriggers {
public:
    BarkTriggers(const BarkContext& context, ai::Channel& channel)
        : context_(context), channel_(channel) {}

    void on_event(const Ship& ship, const BrainDef& brain, const ai::StateChange& change) const;
    void on_event(const Ship& ship, const BrainDef& brain, const MindEvent& event) const;
    void on_event(const SquadMind& squad, const SquadEvent& event) const;
    void on_event(const Event& event) const;
    /// After a long silence, asks a random enemy to report its status.
    void break_long_silence() const;

private:
    using BarkFacts = ai::QueryFacts;

    // Queues a bark request. It does nothing if `ship` is null or cannot speak.
    void request_bark(const Ship* ship, ai::ConceptKey topic, BarkStillTrueCheck validity,
                      BarkFacts facts = {}, Ticks delay = {}) const;
    void request_bark(const Ship* ship, BuiltInConcept built_in, BarkFacts facts = {},
                      BarkStillTrueCheck validity = BarkStillTrueCheck::Always) const;

    const Ship* find_ship(ShipId ship) const { return find_by_id(context_.world.ships, ship); }
    ai::QueryFact about_fact(const ShipIdentity& ship) const;
    /// Returns the nearest non-player ship that can speak and satisfies `is_suitable(const Ship&)`.
    template <class Predicate>
    const Ship* nearest_speaker(Point at, Predicate is_suitable) const;
    /// Returns the nearest speaker that currently perceives `ship` as its enemy.
    const Ship* nearest_observer_of(const ShipIdentity& ship, Point at) const;
    const Ship* nearest_ally_of(const ShipIdentity& ship, Point at) const;
    /// Returns the squad's leader, or else any of its ships.
    const Ship* squad_speaker(SquadId id) const;

    void on_rule_fired(const SquadMind& squad, const ai::RuleMatch& match) const;
    void on_ship_hit(const event::ShipHit& e) const;
    void on_ship_destroyed(const event::ShipDestroyed& e) const;
    /// Requests the lines of a ship that has an entrance. Defined in boss_bark_triggers.cpp.
    void on_boss_event(const Event& event) const;
    void on_wind_up(const event::WindUpStarted& e) const;
    void on_relay_changed(const event::RelayChanged& e) const;
    BarkFacts call_out_facts(const Target& target) const;

    BarkContext context_;
    ai::Channel& channel_;
};

}  // namespace toroids
