// One ship's AI state, as a plain value: all that it has sensed, remembers and is doing. The
// BrainDef (content/brains/brain_def.hpp) is the shared definition that this state belongs to.
#pragma once

#include <optional>

#include "brains/actions/action_state_store.hpp"
#include "brains/explain/shown_intent.hpp"
#include "brains/lab_overrides.hpp"
#include "brains/messages.hpp"
#include "brains/planning/decision_maker_state.hpp"
#include "brains/senses/full_arena_view.hpp"
#include "brains/senses/tactical_scan.hpp"
#include "content/brains/vocabulary.hpp"
#include "toroids/ai/fsm/run.hpp"
#include "toroids/ai/senses/delay_line.hpp"
#include "toroids/ai/senses/memory.hpp"

namespace toroids {

/// What can be seen of an enemy's ship, besides its position and velocity.
struct EnemyAppearance {
    Angle facing;
    Angle aim;    ///< The bearing of its gun.
    Vec2 thrust;  ///< The acceleration from its engines.
    float max_thrust = 0;
    Vec2 drag;  ///< The acceleration that it would have with its engines off.
    float health = 1;
    Ticks invulnerable_until;   ///< The end of its shield pickup, or of its grace after a hit.
    bool shield_spent = false;  ///< It has a shield, with too little charge to stop a burst.
    bool reloading = false;
};

/// What a pilot with the sense `reads_tells` sees of an enemy manoeuvre.
struct ManoeuvreTell {
    static constexpr std::size_t max_ships = 6;

    BoundedVector<Point, max_ships> ships;  ///< Where the nearest ships of the manoeuvre are.
    int attackers = 0;  ///< The nearby ships of the manoeuvre that are winding up or firing.
};

/// The result of one perception update: a snapshot of what the ship sensed at `sampled_at`.
struct Percept {
    Ticks sampled_at;
    /// The most threatening rocks, enemy ships, fixtures and mines.
    BoundedVector<Mover, 10> obstacles;
    BoundedVector<Mover, 6> shots;   ///< Hostile shots that will pass close by.
    BoundedVector<Mover, 6> allies;  ///< The allies that are most in the ship's way.
    /// Each bomb's blast circle, and when it explodes.
    BoundedVector<std::pair<Mover, Ticks>, 4> bombs;
    std::optional<Sighting<ShipId>> enemy;
    std::optional<PlayerSeat> enemy_seat;
    /// While no enemy is in sight, the facing, the aim and the health keep their last seen values.
    EnemyAppearance enemy_appearance;
    std::optional<ManoeuvreTell> tell;  ///< If this is set, `enemy` is a ship of the manoeuvre.
    bool own_shield_exhausted = false;
    /// Set only if the rock is a better target than the enemy.
    std::optional<Sighting<RockId>> rock;
    std::optional<Sighting<PickupId>> pickup;
    bool pickup_is_objective = false;  ///< The level's objective needs `pickup`.
    std::optional<ai::Breadcrumb> breadcrumb;
    int rock_count = 0;
    /// The ship to stay with, and its heading. For a Wingman this is its player, and for an escort
    /// drone its slot. In an escort level it is the escortee for a pilot, and the nearest player
    /// for the escortee.
    std::optional<std::pair<Mover, Angle>> follow_target;
    /// For a Wingman: its player's current call-out.
    std::optional<TargetCallOut> call_out;
    // Only brains with the sense `neighbours` have flockmates, and only those with `survey` a scan.
    static constexpr std::size_t max_flockmates = 10;
    /// The nearest allies of the ship's own type.
    SmallVector<Mover, max_flockmates> flockmates;
    TacticalScan tactical_scan;
};

/// A sensory event: something that the ship has heard or felt.
struct Stimulus {
    enum class Kind : std::uint8_t {
        Noise,
        Hit,
        EnemyDestroyed,  ///< The enemy that the ship was watching has exploded.
    };

    Point at;
    std::optional<PlayerSeat> seat;  ///< Set if a player caused the stimulus.
    Kind kind = Kind::Noise;
};

/// The output of a ship's last update. It stays in force until the next (update_schedule.hpp).
struct ShipCommandAndRequests {
    Command command;
    /// The ship may fire only if it is granted an attack token for this player.
    std::optional<PlayerSeat> wants_token;
    std::optional<ai::Crossing> wants_cell;
};

/// What a ship has sensed, and what it believes about its enemy.
struct MindPerception {
    static constexpr std::size_t delay_line_capacity = 8;

    ShipId watched_enemy{};  ///< The enemy in `percept`, if there is one.
    // The two delay lines hold stimuli and percepts until their reaction delay has passed.
    ai::DelayLine<Stimulus, delay_line_capacity> pending_stimuli;
    ai::DelayLine<Percept, delay_line_capacity> pending_percepts;
    ai::TargetMemory enemy;
    std::optional<PlayerSeat> enemy_seat;  ///< Set if that enemy is a player.
    Angle aim_error;                       ///< Resampled after each shot.
    Percept percept;                       ///< The latest percept whose reaction delay has passed.
    /// Refilled on each update, if the brain has the sense `panorama`.
    ExcludedFromHash<FullArenaView> full_arena_view;
};

/// What other ships and the squad have told a ship to do.
struct ReceivedOrders {
    FireStance stance = FireStance::Hold;
    std::optional<std::pair<ai::Lane, Ticks>> lane;  ///< The lane to keep out of, and until when.
    Ticks escorted_until;
    Ticks fire_until;  ///< A turret may fire until this time.
};

struct MessagingState {
    ai::AgentHandle address;
    Ticks quiet_until;  ///< The ship sends nothing before this time.
};

/// See stuck_recovery.hpp.
struct StuckState {
    std::optional<Point> at;  ///< Where the ship was when it last made progress.
    Ticks since;
    std::optional<Vec2> escape_direction;  ///< Set while the ship is freeing itself.
};

/// Every action that travels shares one route, so a change of action does not force a new search.
struct PathFollowingState {
    ai::Navigator navigator;
    std::optional<ai::Crossing> crossing;  ///< The gate that the ship is queueing at or passing.
    StuckState stuck;
};

/// The state machine, the facts that it tests, and what its active states are running.
struct DecisionState {
    ai::MachineRun run;
    ai::Blackboard facts;
    ShownIntent shown_intent;
    ai::StateChange last_change;
    std::array<ai::ScriptRun, state_stack_limit> scripts;  ///< One for each level of the stack.
    DecisionMakerState decision_maker;

    ai::ScriptRun& script() { return scripts.at(run.stack.size() - 1); }
    const ai::ScriptRun& script() const { return scripts.at(run.stack.size() - 1); }
};

/// The fields here and in the nested structs are ordered so that a tick or an update touches few
/// cache lines. The prefetch functions depend on this order.
struct Mind {
    ShipId id{};
    BrainId brain{};
    ShipCommandAndRequests output;
    MindPerception perception;
    Random random;
    ReceivedOrders orders;
    MessagingState messaging;
    PathFollowingState path;
    ActionStateStore action_states;
    LabOverrides overrides;
    DecisionState decision;

    /// Prefetches the fields that every tick reads. Call it well before prefetch_update(), which
    /// reads some of them.
    void prefetch_tick() const { prefetch_between(this, &perception.enemy); }
    /// Prefetches the fields that every update of this mind reads.
    void prefetch_update() const {
        const Percept& percept = perception.percept;
        prefetch_between(this, &percept.flockmates);
        prefetch_between(&random, &decision.last_change);
        perception.pending_percepts.prefetch(sizeof percept - sizeof percept.flockmates -
                                             sizeof percept.tactical_scan);
    }
    static void prefetch_between(const void* first, const void* last) {
        ai::detail::prefetch(first, static_cast<std::size_t>(static_cast<const std::byte*>(last) -
                                                             static_cast<const std::byte*>(first)));
    }
};

}  // namespace toroids
