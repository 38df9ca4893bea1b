// Where barks come from. Each request is made from a trace record, an event or a ship's present
// facts, and is checked again when its turn comes (query.hpp).
#pragma once

#include "brains/barks/query.hpp"
#include "brains/squads/lead.hpp"
#include "sim/events.hpp"

namespace toroids {

class Prompter {
public:
    Prompter(const Airwaves& air, ai::Channel& channel) : air_(air), channel_(channel) {}

    void note(const Ship& ship, const Brain& brain, const ai::StateChange& change) const;
    void note(const Ship& ship, const Brain& brain, const MindNews& news) const;
    void note(const Squad& squad, const SquadNews& news) const;
    void note(const Event& event) const;
    /// After a long silence, one enemy says how things stand with it.
    void fill_dead_air() const;

private:
    using Facts = ai::Particulars;

    // A null ship says nothing.
    void ask(const Ship* ship, ai::ConceptKey topic, Grounds grounds, Facts facts = {},
             Ticks delay = {}) const;
    void ask(const Ship* ship, Occasion occasion, Facts facts = {},
             Grounds grounds = Grounds::Happened) const;

    const Ship* find(ShipId ship) const { return find_by_id(air_.world.ships, ship); }
    ai::Particular about(const Owner& ship) const;
    /// The nearest ship that speaks, is no player, and that `suits(const Ship&)`.
    template <class Suits>
    const Ship* nearest(Point at, Suits suits) const;
    /// One that has `ship` in its sights.
    const Ship* watcher_of(const Owner& ship, Point at) const;
    const Ship* ally_of(const Owner& ship, Point at) const;
    /// Its leader, or else any of its ships.
    const Ship* voice_of(SquadId id) const;

    void remark(const Squad& squad, const ai::RuleMatch& match) const;
    void hit(const event::ShipHit& e) const;
    void destroyed(const event::ShipDestroyed& e) const;
    void wound_up(const event::WoundUp& e) const;
    void relayed(const event::Relayed& e) const;
    Facts facts_of_call(const Target& target) const;

    Airwaves air_;
    ai::Channel& channel_;
};

}  // namespace toroids
