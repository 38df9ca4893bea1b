// All that one ship knows and remembers, as a plain value. Its Brain (content/brains/brain_def.hpp)
// is the shared definition that gives this meaning.
#pragma once

#include <optional>

#include "brains/actions/patrol.hpp"
#include "brains/lab_overrides.hpp"
#include "brains/messages.hpp"
#include "brains/planning/decision_maker_state.hpp"
#include "brains/senses/dodge_model.hpp"
#include "brains/senses/full_arena_view.hpp"
#include "brains/senses/tactical_scan.hpp"
#include "toroids/ai/fsm/run.hpp"
#include "toroids/ai/knowledge/daemon.hpp"
#include "toroids/ai/senses/delay_line.hpp"
#include "toroids/ai/senses/memory.hpp"
#include "toroids/ai/steering/behaviours.hpp"

namespace toroids {

/// One look round, as things stood at `taken`.
struct Percept {
    Ticks taken;
    BoundedVector<Mover, 10> solids;  ///< the rocks and hostile ships most worth avoiding
    BoundedVector<Mover, 6> shots;    ///< hostile ones that will come close
    BoundedVector<Mover, 6> allies;   ///< those most in its way
    BoundedVector<std::pair<Mover, Ticks>, 4> bombs;  ///< the blast to come, and when
    std::optional<Sighting<ShipId>> enemy;
    std::optional<PlayerSeat> enemy_seat;
    Angle enemy_facing;  ///< this and the next two are as it last saw them
    float enemy_health = 1;
    bool enemy_reloading = false;
    std::optional<Sighting<RockId>> rock;  ///< only when it is a better target than the enemy
    std::optional<Sighting<PickupId>> pickup;
    bool pickup_is_prize = false;  ///< the level's objective needs it
    std::optional<ai::Breadcrumb> crumb;
    int rocks = 0;
    // Of a Wingman; and of an escort and its ward, each of which is the other's lead.
    std::optional<std::pair<Mover, Angle>> lead;  ///< its player, and the way that it faces
    std::optional<CallOut> call;
    // Only some brains have these.
    static constexpr std::size_t most_flockmates = 10;
    SmallVector<Mover, most_flockmates> flockmates;  ///< the nearest of its own kind
    TacticalScan survey;
};

/// Something heard or felt.
struct Stimulus {
    enum class Kind : std::uint8_t {
        Noise,
        Hit,
        Gone,  ///< the enemy that it was watching has exploded
    };

    Point at;
    std::optional<PlayerSeat> seat;  ///< of the ship that caused it
    Kind kind = Kind::Noise;
};

/// A firing position, and the hill climb that found it.
struct FiringPosition {
    static constexpr Ticks kept{ticks_a_second};
    static constexpr int budget = 40;

    std::optional<Point> best;         ///< none if it has no line of fire even from there
    SmallVector<Point, budget> tried;  ///< this and the next are only for the overlay
    SmallVector<Point, 12> ascent;     ///< each place that was the best so far
};

/// What a ship has last asked for. It stands until the ship's next turn (update_schedule.hpp).
struct AgentOutput {
    Command command;
    std::optional<PlayerSeat> wants_token;  ///< it may fire only if it is given one for this player
    std::optional<ai::Crossing> wants_cell;
};

/// The fields are in the order of how often they are wanted, so that a turn touches few cache
/// lines.
struct Mind {
    static constexpr std::size_t senses_in_flight = 8;

    // On every tick.
    ShipId id{};
    BrainId brain{};
    ShipId watching{};  ///< the percept's enemy, if it has one
    AgentOutput will;
    ai::DelayLine<Stimulus, senses_in_flight>
        hearing;  ///< still on its way through the reaction delay

    // On every turn: what it knows,
    ai::DelayLine<Percept, senses_in_flight> seeing;  ///< likewise
    Random random;
    ai::TargetMemory enemy;
    std::optional<PlayerSeat> enemy_seat;  ///< if that enemy is a player
    ai::MachineRun run;
    ai::Blackboard facts;
    // what it has been told,
    ai::Address address;
    FireStance stance = FireStance::Hold;
    std::optional<std::pair<ai::Lane, Ticks>> lane;  ///< and until when it holds
    Ticks escorted_until;
    Ticks fire_until;  ///< as a turret
    // and how it is acting.
    ai::Wander wander;
    Angle aim_error;
    Vec2 axis;  ///< along which it is going round the world
    std::optional<ai::Crossing> crossing;
    PatrolState tour;
    Ticks tracked{-1};  ///< when the last crumb that it reached was dropped
    Ticks quiet_until;
    std::optional<DodgeObservation> experiment;
    LabOverrides overrides;
    ai::Navigator navigator;
    Percept percept;  ///< the latest to have come through

    // Now and then, or only in some brains.
    ai::StateChange last_change;
    std::array<ai::ScriptRun, ai::max_stack_depth> scripts;  ///< one for each level of the stack
    DecisionMakerState deliberation;
    ai::Daemon<FiringPosition> perch;
    AceState foresight;

    ai::ScriptRun& script() { return scripts.at(run.stack.size() - 1); }

    /// What every tick wants. Do this some way ahead of prefetch_turn(), which reads it.
    void prefetch_tick() const { prefetch_until(&random); }
    void prefetch_turn() const {
        prefetch_until(&percept.flockmates);
        seeing.prefetch(sizeof percept - sizeof percept.flockmates - sizeof percept.survey);
    }
    void prefetch_until(const void* field) const {
        ai::detail::prefetch(this,
                             static_cast<std::size_t>(static_cast<const std::byte*>(field) -
                                                      reinterpret_cast<const std::byte*>(this)));
    }
};

}  // namespace toroids
