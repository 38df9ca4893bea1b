// All that one ship knows and remembers, as a plain value. Its Brain (content/brains/brain_def.hpp)
// is the shared definition that gives this meaning.
#pragma once

#include <optional>

#include "brains/actions/action_state_store.hpp"
#include "brains/lab_overrides.hpp"
#include "brains/messages.hpp"
#include "brains/planning/decision_maker_state.hpp"
#include "brains/senses/full_arena_view.hpp"
#include "brains/senses/tactical_scan.hpp"
#include "toroids/ai/fsm/run.hpp"
#include "toroids/ai/senses/delay_line.hpp"
#include "toroids/ai/senses/memory.hpp"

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

/// What a ship has last asked for. It stands until the ship's next turn (update_schedule.hpp).
struct AgentOutput {
    Command command;
    std::optional<PlayerSeat> wants_token;  ///< it may fire only if it is given one for this player
    std::optional<ai::Crossing> wants_cell;
};

/// What a ship has sensed, and what it believes about its enemy.
struct MindPerception {
    static constexpr std::size_t senses_in_flight = 8;

    ShipId watching{};  ///< The percept's enemy, if it has one.
    // These two hold what is still waiting out the reaction delay.
    ai::DelayLine<Stimulus, senses_in_flight> hearing;
    ai::DelayLine<Percept, senses_in_flight> seeing;
    ai::TargetMemory enemy;
    std::optional<PlayerSeat> enemy_seat;  ///< Set if that enemy is a player.
    Angle aim_error;                       ///< Drawn again after each shot.
    Percept percept;                       ///< The latest one whose reaction delay has passed.
    Unhashed<FullArenaView> panorama;      ///< Refilled on each turn, if the brain has this sense.
};

/// What other ships and the squad have told a ship to do.
struct ReceivedOrders {
    FireStance stance = FireStance::Hold;
    std::optional<std::pair<ai::Lane, Ticks>> lane;  ///< The lane to keep out of, and until when.
    Ticks escorted_until;
    Ticks fire_until;  ///< A turret may fire until this time.
};

struct MessagingState {
    ai::Address address;
    Ticks quiet_until;  ///< The ship sends nothing before this time.
};

/// Every action that travels shares one route, so a change of action does not force a new search.
struct PathFollowingState {
    ai::Navigator navigator;
    std::optional<ai::Crossing> crossing;  ///< The gate that the ship is queueing at or passing.
};

/// The state machine, the facts that it tests, and what its active states are running.
struct DecisionState {
    ai::MachineRun run;
    ai::Blackboard facts;
    ai::StateChange last_change;
    std::array<ai::ScriptRun, ai::max_stack_depth> scripts;  ///< One for each level of the stack.
    DecisionMakerState deliberation;

    ai::ScriptRun& script() { return scripts.at(run.stack.size() - 1); }
    const ai::ScriptRun& script() const { return scripts.at(run.stack.size() - 1); }
};

/// The order of the fields, here and in the parts, keeps what a tick or a turn reads in few cache
/// lines. The prefetch functions depend on it.
struct Mind {
    ShipId id{};
    BrainId brain{};
    AgentOutput will;
    MindPerception perception;
    Random random;
    ReceivedOrders orders;
    MessagingState messaging;
    PathFollowingState path;
    ActionStateStore action_states;
    LabOverrides overrides;
    DecisionState decision;

    /// Prefetches what every tick reads. Call it well before prefetch_turn(), which reads that.
    void prefetch_tick() const { prefetch_between(this, &perception.enemy); }
    /// Prefetches what every turn reads.
    void prefetch_turn() const {
        const Percept& percept = perception.percept;
        prefetch_between(this, &percept.flockmates);
        prefetch_between(&random, &decision.last_change);
        perception.seeing.prefetch(sizeof percept - sizeof percept.flockmates -
                                   sizeof percept.survey);
    }
    static void prefetch_between(const void* first, const void* last) {
        ai::detail::prefetch(first, static_cast<std::size_t>(static_cast<const std::byte*>(last) -
                                                             static_cast<const std::byte*>(first)));
    }
};

}  // namespace toroids
