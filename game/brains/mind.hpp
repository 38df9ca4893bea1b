// All that one ship knows and remembers, as a plain value. Its Brain (content/brain.hpp) is the
// shared definition that gives this meaning.
#pragma once

#include <optional>

#include "brains/deliberation.hpp"
#include "brains/habits.hpp"
#include "brains/messages.hpp"
#include "brains/overrides.hpp"
#include "brains/survey.hpp"
#include "brains/touring.hpp"
#include "toroids/ai/fsm/run.hpp"
#include "toroids/ai/knowledge/daemon.hpp"
#include "toroids/ai/senses/delay_line.hpp"
#include "toroids/ai/senses/memory.hpp"
#include "toroids/ai/steering/behaviours.hpp"

namespace toroids {

/// One look round, as things stood at `taken`.
struct Percept {
    Ticks taken;
    BoundedVector<Mover, 10> solids;      ///< the rocks and hostile ships most worth avoiding
    BoundedVector<Mover, 6> shots;        ///< hostile ones that will come close
    BoundedVector<Mover, 6> allies;       ///< those most in its way
    BoundedVector<Mover, 10> flockmates;  ///< the nearest of its own kind
    BoundedVector<std::pair<Mover, Ticks>, 4> bombs;  ///< the blast to come, and when
    std::optional<Sighting<ShipId>> enemy;
    std::optional<Seat> enemy_seat;
    Angle enemy_facing;  ///< this and the next two are as it last saw them
    float enemy_health = 1;
    bool enemy_reloading = false;
    std::optional<Sighting<RockId>> rock;  ///< only when it is a better target than the enemy
    std::optional<Sighting<PickupId>> pickup;
    bool pickup_is_prize = false;  ///< the level's objective needs it
    std::optional<ai::Crumb> crumb;
    int rocks = 0;
    Survey survey;
    // Of a Wingman; and of an escort and its ward, each of which is the other's lead.
    std::optional<std::pair<Mover, Angle>> lead;  ///< its player, and the way that it faces
    std::optional<CallOut> call;
};

/// Something heard or felt.
struct Stimulus {
    enum class Kind : std::uint8_t {
        Noise,
        Hit,
        Gone,  ///< the enemy that it was watching has exploded
    };

    Point at;
    std::optional<Seat> seat;  ///< of the ship that caused it
    Kind kind = Kind::Noise;
};

struct Mind {
    static constexpr std::size_t senses_in_flight = 8;

    ShipId id{};
    BrainId brain{};
    Random random;
    ai::Address address;

    // Sense: what is still on its way through the reaction delay, and what has come out of it.
    ai::DelayLine<Percept, senses_in_flight> seeing;
    ai::DelayLine<Stimulus, senses_in_flight> hearing;
    Percept percept;
    ai::Memory enemy;
    std::optional<Seat> enemy_seat;  ///< if that enemy is a player

    // What it has been told.
    Stance stance = Stance::Hold;
    std::optional<std::pair<ai::Lane, Ticks>> lane;  ///< and until when it holds
    Ticks escorted_until;
    Ticks fire_until;  ///< as a turret

    // Think.
    ai::Blackboard facts;
    ai::MachineRun run;
    ai::StateChange last_change;
    std::array<ai::ScriptRun, ai::max_stack_depth> scripts;  ///< one for each level of the stack
    Deliberation deliberation;
    ai::Daemon<std::optional<Point>> perch;
    std::optional<Experiment> experiment;

    // Act.
    ai::Wander wander;
    Angle aim_error;
    Vec2 axis;  ///< along which it is going round the world
    ai::Navigator navigator;
    std::optional<ai::Crossing> crossing;
    Tour tour;
    Ticks tracked{-1};  ///< when the last crumb that it reached was dropped
    Ticks quiet_until;

    Overrides overrides;

    ai::ScriptRun& script() { return scripts.at(run.stack.size() - 1); }
};

}  // namespace toroids
