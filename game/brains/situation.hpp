// What a brain has to go on when it decides and acts: its own ship, its beliefs, its orders and a
// chart. There is no World here, so no action can use what the senses did not report.
#pragma once

#include "brains/mind.hpp"
#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/groups/claims.hpp"

namespace toroids {

/// A ship's part in its squad, for this tick.
struct Posting {
    std::optional<Mover> station;  ///< none while it has no slot
    Angle face;
    float top_speed = 0;
    std::optional<ai::Crossing> crossing;  ///< the gate that the squad is passing
    bool leads = false;
    std::optional<Mover> prize;  ///< the pickup that the squad is after
    bool collects = false;
    /// When the squad last had a sighting of the enemy, and any news of it at all.
    std::optional<Ticks> squad_saw;
    std::optional<Ticks> squad_knew;
};

/// What others have settled for a ship.
struct Briefing {
    bool holds_token = false;
    ai::Signal signal = ai::Signal::Go;  ///< at its gate
    std::optional<Posting> posting;
};

struct Situation {
    const Torus& torus;
    const Chart& chart;
    const Rules& rules;
    Ticks now;
    const Ship& ship;
    const ShipType& type;
    const Brain& brain;
    const Senses& senses;
    Mind& mind;
    Briefing briefing;
    bool may_attack;  ///< it holds a token, or needs none
    bool restless;
    ai::DebugSink debug;

    Mover self() const { return {ship.body.at, ship.body.velocity, type.hull.shape.radius}; }
    ai::Limits limits(float share_of_top_speed) const;

    /// Something from the percept, carried forward to where it should be by now.
    Mover current(const Mover& sighted) const;

    using Hazards = BoundedVector<Mover, 24>;
    Hazards solids() const;
    Hazards shots() const;
    Hazards blasts() const;
    Hazards allies() const;
    Hazards flockmates() const;
    /// Until a bomb goes off that would catch it on its present course; infinite if none would.
    float seconds_to_blast() const;

    /// Where the enemy is believed to be, until it is forgotten.
    std::optional<Mover> enemy() const;
    /// What to shoot at: a rock, or else the enemy.
    std::optional<Mover> target() const;
    bool has_clear_shot(const Mover& target) const;
    std::optional<Mover> pickup() const;
    /// The freshest crumb that it can smell, unless it has been there already.
    std::optional<ai::Crumb> crumb() const;

    /// That of the active state that has one, or null.
    const ai::Script<Task>* script() const;

    bool in_formation() const { return briefing.posting && mind.stance != Stance::Free; }
    std::optional<Mover> station() const {
        return in_formation() ? briefing.posting->station : std::nullopt;
    }
    bool is_escorted() const { return now < mind.escorted_until; }
    /// The lane that a giant has claimed, until the claim lapses.
    std::optional<ai::Lane> lane() const;
};

}  // namespace toroids
