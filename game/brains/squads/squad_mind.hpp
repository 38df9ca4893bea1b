// A squad's mind, as a plain value. It runs a state machine of its own, from its Doctrine
// (content/brains/squad_doctrine.hpp). It never flies a ship: it tells each where its place is.
#pragma once

#include "brains/actions/patrol.hpp"
#include "brains/messages.hpp"
#include "brains/squads/leader_state.hpp"
#include "toroids/ai/fsm/run.hpp"

namespace toroids {

/// The events of a squad's machine: first each SquadOrder, and then these.
enum class SquadMachineEvent : std::uint8_t { Loss = 5, LeaderLost };
static_assert(index_of(SquadMachineEvent::Loss) == index_of(SquadOrder::Resume) + 1);

/// An errand that a rule has given one ship. It comes before its slot, and its leader's orders.
struct RuleAssignment {
    ShipId ship{};
    ShipId other{};  ///< to cover, or to take revenge on
    Ticks until;
    Assignment errand;
};

struct SquadMind {
    SquadId id{};
    SquadDefId plan{};
    ai::Address address;
    Random random;

    // What it knows.
    ai::TargetMemory enemy;
    std::optional<PlayerSeat> enemy_seat;
    std::optional<message::LevelOrder> order;  ///< the latest, until the next decision has seen it
    std::optional<SquadOrder> obeying;  ///< the one that led to the present state, if one did
    std::optional<Ticks> last_order;
    std::optional<ShipId> ward;
    ai::Address ward_address;
    std::size_t size = 0;
    std::optional<Ticks> last_loss;
    std::optional<Ticks> leaderless;  ///< since when

    // Think.
    ai::Blackboard facts;
    ai::MachineRun run;
    ai::StateChange last_change;
    std::optional<LeaderState> leadership;  ///< while it has a leader with a playbook
    bool had_captain = false;               ///< it gets only one of those
    std::optional<ai::RuleRun> rules;
    Random rule_random;
    std::vector<std::pair<Ticks, ai::RuleFiring>> firings;  ///< the last few
    std::vector<ShipIdentity> roster;  ///< every ship that it has had, so that it can name its dead

    // Act.
    PatrolState tour;
    Angle course;               ///< while it roams, or sweeps
    std::optional<Point> mark;  ///< where the present state is taking it, if that is fixed
    bool arrived = false;
    std::optional<ShipId> collector;
    std::optional<Mover> prize;
    std::optional<FormationId> shape;
    Ticks reshaped;
    FireStance stance = FireStance::Hold;
    std::optional<ai::Formation> formation;  ///< from when its first ship arrives
    ai::FormationGoal orders;                ///< as last given
    std::vector<RuleAssignment> chores;
    Ticks quiet_until;
    // What it has last asked for, which stands until its next turn.
    std::optional<ai::Crossing> wants_gate;  ///< to run its way
    std::optional<PlayerSeat> wants_token;   ///< one for all its ships

    const ShipIdentity* acquaintance(ShipId ship) const {
        const auto found = std::ranges::find(roster, ship, &ShipIdentity::ship);
        return found != roster.end() ? &*found : nullptr;
    }

    bool is_led_by(ShipId ship) const {
        return formation && formation->leader == static_cast<std::uint32_t>(ship);
    }
};

}  // namespace toroids
