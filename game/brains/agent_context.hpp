// What a brain has to go on when it decides and acts: its own ship, its beliefs, its orders and a
// chart. There is no World here, so no action can use what the senses did not report.
#pragma once

#include "brains/mind.hpp"
#include "brains/senses/dodge_model.hpp"
#include "brains/squads/leader_state.hpp"
#include "toroids/ai/debug/sink.hpp"
#include "toroids/ai/groups/claims.hpp"
#include "toroids/ai/steering/behaviours.hpp"

namespace toroids {

/// A ship's part in its squad, for this tick.
struct SquadRole {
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

    // While its leader has a plan.
    std::optional<Assignment> errand;
    std::optional<ShipId> quarry;  ///< the enemy that they are all after
    bool breakable = false;
};

/// What others have settled for a ship.
struct CoordinationState {
    bool holds_token = false;
    ai::TrafficSignal signal = ai::TrafficSignal::Go;  ///< at its gate
    std::optional<SquadRole> posting;
    bool shares_token = false;           ///< its squad holds one for all
    const DodgeModel* habits = nullptr;  ///< of the player that it is after
};

/// What one run of an action is about.
struct ActionInvocation {
    std::optional<Target> target;
    Ticks began;
};

/// The share of the circle round a rock that is sure to be solid.
inline constexpr float rock_heart = 0.82f;

struct AgentContext {
    const Torus& torus;
    const LevelMap& chart;
    const GameRules& rules;
    Ticks now;
    float turn_seconds;  ///< until its next turn
    const Ship& ship;
    const ShipType& type;
    const BrainDef& brain;
    const SenseParams& senses;
    const Mind& mind;
    CoordinationState briefing;
    bool may_attack;  ///< it holds a token, or needs none
    bool restless;
    bool respite;
    bool skirmish;  ///< the level has no player
    int cunning;
    ai::DebugSink debug;
    ActionInvocation step;

    Mover self() const { return {ship.body.at, ship.body.velocity, type.hull.shape.radius}; }
    ai::Limits limits(float share_of_top_speed) const;

    /// Something from the percept, carried forward to where it should be by now.
    Mover current(const Mover& sighted) const {
        return advanced(torus, sighted, to_seconds(now - mind.perception.percept.taken));
    }

    using MoverList = SmallVector<Mover, 24>;
    MoverList solids() const;
    MoverList shots() const;
    MoverList blasts() const;
    MoverList allies() const;
    MoverList flockmates() const;
    /// The solid hearts of the rocks that it has surveyed.
    MoverList screens() const;
    /// Until a bomb goes off that would catch it on its present course; infinite if none would.
    float seconds_to_blast() const;

    /// Where the enemy is believed to be, until it is forgotten.
    std::optional<Mover> enemy() const;
    bool sees_enemy() const;
    /// What to shoot at: a rock, or else the enemy.
    std::optional<Mover> target() const;
    bool has_clear_shot(const Mover& target) const;
    std::optional<Mover> pickup() const;

    /// Where a target is believed to be. Nothing, once the ship has noticed that it is gone.
    std::optional<Mover> where(const Target& thing) const;
    Target target_of_step() const { return step.target.value_or(Target{}); }
    /// The one that Mend, Supply or Shield would do most for; or null.
    const AllyStatus* neediest(Gadget gadget) const;

    // Since the step began.
    bool has_fired() const { return ship.gun.finished > step.began; }
    bool has_used(Gadget gadget) const {
        return ship.last_use && ship.last_use->first == gadget &&
               ship.last_use->second > step.began;
    }
    bool is_mid_blow() const { return ship.gun.is_attacking() || ship.working; }
    /// When it last finished a burst, or used a gadget.
    Ticks last_blow() const {
        return std::max(ship.gun.finished.value_or(Ticks{}),
                        ship.last_use ? ship.last_use->second : Ticks{});
    }

    /// That of the active state that has one, or null.
    const ai::Script<ActionCall>* script() const;

    /// Null unless its leader has given it one.
    const Assignment* errand() const {
        return briefing.posting && briefing.posting->errand ? &*briefing.posting->errand : nullptr;
    }
    bool has_post() const { return errand() != nullptr && errand()->way; }
    bool is_at_post() const { return has_post() && length(*errand()->way) < 3 * self().radius; }
    bool in_formation() const {
        return briefing.posting && mind.orders.stance != FireStance::Free && errand() == nullptr;
    }
    std::optional<Mover> station() const {
        return in_formation() ? briefing.posting->station : std::nullopt;
    }
    bool is_escorted() const { return now < mind.orders.escorted_until; }
    /// The lane that a giant has claimed, until the claim lapses.
    std::optional<ai::Lane> lane() const;
};

/// The context of the code that runs a brain, which may change any part of the mind. Facts get only
/// the AgentContext, and actions get an ActionContext.
struct ThinkContext : AgentContext {
    Mind& mutable_mind;
};

}  // namespace toroids
