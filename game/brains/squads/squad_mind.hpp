// A squad's AI state, as a plain value. A squad runs its own state machine, which its SquadDoctrine
// defines (content/brains/squad_doctrine.hpp). It never steers a ship: it only assigns positions.
#pragma once

#include "brains/actions/patrol.hpp"
#include "brains/messages.hpp"
#include "brains/squads/leader_state.hpp"
#include "toroids/ai/fsm/run.hpp"

namespace toroids {

/// The event ids of a squad's state machine. The SquadOrder values come first, and these follow.
enum class SquadMachineEvent : std::uint8_t { Loss = 5, LeaderLost };
static_assert(index_of(SquadMachineEvent::Loss) == index_of(SquadOrder::Resume) + 1);

/// An assignment that a rule has given one ship. It overrides the ship's slot and its leader's
/// orders.
struct RuleGivenAssignment {
    ShipId ship{};
    ShipId other{};  ///< The ally to cover, or the enemy to take revenge on.
    Ticks until;
    SquadMemberAssignment assignment;
};

struct SquadMind {
    SquadId id{};
    SquadDefId def_id{};
    ai::AgentHandle address;
    Random random;

    // Knowledge.
    ai::TargetMemory enemy;
    std::optional<PlayerSeat> enemy_seat;
    /// The latest order from the level, until a decision has handled it.
    std::optional<message::ScriptedSquadOrder> order;
    std::optional<SquadOrder> obeying;  ///< The order that led to the current state, if any.
    std::optional<Ticks> last_order;
    std::optional<ShipId> escortee;
    ai::AgentHandle escortee_address;
    std::size_t size = 0;
    std::optional<Ticks> last_loss;
    std::optional<Ticks>
        leaderless_since;  ///< When the leader was lost, until another is promoted.

    // Decision making.
    ai::Blackboard facts;
    ai::MachineRun run;
    ai::StateChange last_change;
    /// Present while the squad has a leader with a playbook.
    std::optional<LeaderState> leader_state;
    bool had_planning_leader = false;  ///< A squad gets only one leader with a playbook.
    std::optional<ai::RuleRun> rules;
    Random rule_random;
    std::vector<std::pair<Ticks, ai::RuleFiring>> recent_firings;
    /// Every ship that has been a member, so that barks can name the dead.
    std::vector<ShipIdentity> roster;

    // Action.
    PatrolState patrol;
    Angle course;                      ///< The course while roaming or sweeping.
    std::optional<Point> destination;  ///< The current state's destination, if that is fixed.
    bool arrived = false;
    std::optional<ShipId> collector;
    std::optional<Mover> wanted_pickup;
    std::optional<FormationId> shape;
    Ticks shape_changed_at;
    FireStance stance = FireStance::Hold;
    std::optional<ai::Formation> formation;  ///< Present once the first ship has spawned.
    ai::FormationGoal formation_goal;        ///< The goal that was last set.
    std::vector<RuleGivenAssignment> rule_assignments;
    Ticks next_report_at;
    // The squad's latest requests, which stand until its next update.
    /// A request for the gate to run in the squad's direction.
    std::optional<ai::Crossing> wants_gate;
    /// A request for one attack token that all members share.
    std::optional<PlayerSeat> wants_token;

    const ShipIdentity* find_in_roster(ShipId ship) const {
        const auto found = std::ranges::find(roster, ship, &ShipIdentity::ship);
        return found != roster.end() ? &*found : nullptr;
    }

    bool is_led_by(ShipId ship) const {
        return formation && formation->leader == static_cast<std::uint32_t>(ship);
    }
};

}  // namespace toroids
