// What a brain has to go on when it decides and acts: its own ship, and its beliefs. There is no
// World here, so no action can use what the senses did not report.
#pragma once

#include "brains/mind.hpp"
#include "toroids/ai/debug/sink.hpp"

namespace toroids {

struct Situation {
    const Torus& torus;
    Ticks now;
    const Ship& ship;
    const ShipType& type;
    const Senses& senses;
    Mind& mind;
    bool may_attack;  ///< it holds a token, or needs none
    bool restless;
    ai::DebugSink debug;

    Mover self() const { return {ship.body.at, ship.body.velocity, type.hull.shape.radius}; }
    ai::Limits limits(float share_of_top_speed) const;

    /// Something from the percept, carried forward to where it should be by now.
    Mover current(const Mover& sighted) const;

    using Hazards = BoundedVector<Mover, 16>;
    Hazards solids() const;
    Hazards shots() const;

    /// Where the enemy is believed to be, until it is forgotten.
    std::optional<Mover> enemy() const;
    /// What to shoot at: a rock, or else the enemy.
    std::optional<Mover> target() const;
    std::optional<Mover> pickup() const;
};

}  // namespace toroids
