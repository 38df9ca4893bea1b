// A squad's mind, as a plain value. It runs a state machine of its own, from its Doctrine
// (content/doctrine.hpp). It never flies a ship: it tells each where its place is.
#pragma once

#include "brains/messages.hpp"
#include "brains/squads/leadership.hpp"
#include "brains/touring.hpp"
#include "toroids/ai/fsm/run.hpp"

namespace toroids {

/// The events of a squad's machine: first each SquadOrder, and then these.
enum class SquadEvent : std::uint8_t { Loss = 5, LeaderLost };
static_assert(index_of(SquadEvent::Loss) == index_of(SquadOrder::Resume) + 1);

/// An errand that a rule has given one ship. It comes before its slot, and its leader's orders.
struct Chore {
    ShipId ship{};
    ShipId other{};  ///< to cover, or to take revenge on
    Ticks until;
    Errand errand;
};

struct Squad {
    SquadId id{};
    SquadPlanId plan{};
    ai::Address address;
    Random random;

    // What it knows.
    ai::Memory enemy;
    std::optional<Seat> enemy_seat;
    std::optional<message::Order> order;  ///< the latest, until the next decision has seen it
    std::optional<SquadOrder> obeying;    ///< the one that led to the present state, if one did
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
    std::optional<Leadership> leadership;  ///< while it has a leader with a playbook
    bool had_captain = false;              ///< it gets only one of those
    std::optional<ai::RuleRun> rules;
    Random rule_random;
    std::vector<std::pair<Ticks, ai::Firing>> firings;  ///< the last few
    std::vector<Owner> roster;  ///< every ship that it has had, so that it can name its dead

    // Act.
    Tour tour;
    Angle course;               ///< while it roams, or sweeps
    std::optional<Point> mark;  ///< where the present state is taking it, if that is fixed
    bool arrived = false;
    std::optional<ShipId> collector;
    std::optional<Mover> prize;
    std::optional<FormationId> shape;
    Ticks reshaped;
    Stance stance = Stance::Hold;
    std::optional<ai::Formation> formation;  ///< from when its first ship arrives
    ai::MarchingOrders orders;               ///< as last given
    std::vector<Chore> chores;
    Ticks quiet_until;
    // What it has last asked for, which stands until its next turn.
    std::optional<ai::Crossing> wants_gate;  ///< to run its way
    std::optional<Seat> wants_token;         ///< one for all its ships

    const Owner* acquaintance(ShipId ship) const {
        const auto found = std::ranges::find(roster, ship, &Owner::ship);
        return found != roster.end() ? &*found : nullptr;
    }

    bool is_led_by(ShipId ship) const {
        return formation && formation->leader == static_cast<std::uint32_t>(ship);
    }
};

}  // namespace toroids
