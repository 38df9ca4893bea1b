// The inputs to a ship's decisions and actions: its own state, its beliefs, its orders and the
// level map. The context holds no World, so an action knows of other ships and rocks only through
// the ship's senses, its messages and its squad role.
#pragma once

#include "brains/mind.hpp"
#include "brains/senses/dodge_model.hpp"
#include "brains/squads/leader_state.hpp"
#include "content/overlay_layers.hpp"
#include "toroids/ai/groups/claims.hpp"
#include "toroids/ai/steering/behaviours.hpp"

namespace toroids {

/// A ship's role in its squad, for this tick.
struct SquadRole {
    std::optional<Mover> station;  ///< The ship's formation slot, if it has one.
    Angle facing;
    float top_speed = 0;
    std::optional<ai::Crossing> crossing;   ///< The gate that the squad is passing through.
    std::optional<Point> unreachable_goal;  ///< Where the squad is going, if it has no route there.
    bool is_leader = false;
    std::optional<Mover> wanted_pickup;  ///< The pickup that the squad is going for.
    /// This ship is the one that is to collect `wanted_pickup`.
    bool is_collector = false;
    /// When the squad last saw the enemy, and when it last saw or heard the enemy.
    std::optional<Ticks> squad_last_sighting;
    std::optional<Ticks> squad_last_contact;

    // The squad leader's plan sets these three. A squad rule can also set the first two.
    std::optional<SquadMemberAssignment> assignment;
    std::optional<ShipId> focus_target;  ///< The enemy that the ship is to prefer as a target.
    /// Destroying this ship during the leader's current task earns a bonus.
    bool breakable = false;
};

/// A ship's share of the state that is held for groups: attack tokens, gate traffic control, its
/// squad and the learnt model of the player.
struct SquadAndTokenGrants {
    bool holds_token = false;
    /// Whether the ship may enter its gate.
    ai::Signal gate_signal = ai::Signal::Go;
    std::optional<SquadRole> squad_role;
    /// The ship's squad holds one attack token for all of its members.
    bool shares_token = false;
    /// The model of the player that this ship is targeting, or null.
    const PlayerDodgePredictor* dodge_model = nullptr;
};

/// The arguments of one run of an action.
struct ActionInvocation {
    std::optional<Target> target;
    Ticks started_at;
};

/// The fraction of a rock's bounding radius that is certain to be solid.
inline constexpr float rock_core_fraction = 0.82f;

struct AgentContext {
    const Space& space;
    const LevelMap& level_map;
    const GameRules& rules;
    Ticks now;
    float update_seconds;  ///< The interval between this ship's updates.
    const Ship& ship;
    const ShipType& type;
    const BrainDef& brain;
    const SenseParams& senses;
    const Mind& mind;
    SquadAndTokenGrants coordination;
    bool may_attack;  ///< The ship holds an attack token, or needs none.
    /// Stalemate: nothing has been killed for a while, so the level is forcing a fight.
    bool is_stalemate;
    /// The director is in its relax phase.
    bool is_relax_phase;
    bool has_no_player;         ///< The level has no player.
    const SafeZone* safe_zone;  ///< Null unless the level forces a result.
    /// The difficulty level by which enemies choose their tactics: 0, 1 or 2.
    int cunning;
    ai::DebugSink debug;
    ActionInvocation invocation;

    /// The latest percept whose reaction delay has passed.
    const Percept& percept() const { return mind.perception.percept; }
    Mover self() const { return {ship.body.at, ship.body.velocity, type.hull.shape.radius}; }
    ai::Limits limits(float top_speed_fraction) const;

    /// Dead reckoning: moves a perceived object on from the time of the percept to the present.
    Mover extrapolate(const Mover& sighted) const {
        return advanced(space, sighted, to_seconds(now - mind.perception.percept.sampled_at));
    }

    using MoverList = SmallVector<Mover, 24>;
    MoverList obstacles() const;
    MoverList shots() const;
    MoverList blasts() const;
    MoverList allies() const;
    MoverList flockmates() const;
    /// The solid cores of the rocks in the tactical scan. They block lines of fire.
    MoverList occluders() const;
    /// Seconds until a bomb explodes that would catch the ship on its present course. Infinite if
    /// no bomb would.
    float seconds_to_blast() const;

    /// The enemy's estimated position and velocity. Empty once the enemy is forgotten.
    std::optional<Mover> enemy() const;
    bool sees_enemy() const;
    /// The angle between the enemy's gun and its bearing to `at`. A half turn if there is no enemy.
    Angle off_enemy_aim(Point at) const;
    bool is_enemy_invulnerable_for(float seconds) const {
        return percept().enemy_appearance.invulnerable_until > now + to_ticks(seconds);
    }
    /// The thing to shoot at: the percept's rock if it has one, and otherwise the enemy.
    std::optional<Mover> target() const;
    bool has_clear_shot(const Mover& target) const;
    std::optional<Mover> pickup() const;

    /// Where a target is believed to be. Empty once the target is no longer in the percept.
    std::optional<Mover> believed_position(const Target& wanted) const;
    Target invocation_target() const { return invocation.target.value_or(Target{}); }
    /// The ally that most needs the gadget (Mend, Supply or Shield). Null if no ally needs it.
    const AllyStatus* ally_most_in_need(Gadget gadget) const;

    // has_fired() and has_used() count only what has happened since this invocation started.
    bool has_fired() const { return ship.gun.burst_ended_at > invocation.started_at; }
    bool has_used(Gadget gadget) const {
        return ship.last_gadget_use && ship.last_gadget_use->first == gadget &&
               ship.last_gadget_use->second > invocation.started_at;
    }
    bool is_mid_attack() const { return ship.gun.is_attacking() || ship.gadget_wind_up; }
    /// When the ship last finished a burst or used a gadget.
    Ticks last_attack_time() const {
        return std::max(ship.gun.burst_ended_at.value_or(Ticks{}),
                        ship.last_gadget_use ? ship.last_gadget_use->second : Ticks{});
    }

    /// The script of the active state that has one, or null.
    const ai::Script<ConfiguredAction>* active_script() const;

    /// The assignment from the squad's leader or rules, or null.
    const SquadMemberAssignment* assignment() const {
        return coordination.squad_role && coordination.squad_role->assignment
                   ? &*coordination.squad_role->assignment
                   : nullptr;
    }
    /// A post is the position that an assignment tells the ship to take.
    bool has_post() const { return assignment() != nullptr && assignment()->to_post; }
    bool is_at_post() const {
        return has_post() && length(*assignment()->to_post) < 3 * self().radius;
    }
    bool in_formation() const {
        return coordination.squad_role && mind.orders.stance != FireStance::Free &&
               assignment() == nullptr;
    }
    std::optional<Mover> station() const {
        return in_formation() ? coordination.squad_role->station : std::nullopt;
    }
    bool is_escorted() const { return now < mind.orders.escorted_until; }
    /// The lane that a large ally has asked this ship to keep out of, until the request expires.
    std::optional<ai::Lane> lane() const;
};

/// The context of the code that runs a brain, which may change any part of the mind. Facts get only
/// the AgentContext, and actions get an ActionContext.
struct ThinkContext : AgentContext {
    Mind& mutable_mind;
};

}  // namespace toroids
