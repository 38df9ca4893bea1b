// What a squad's leader has in mind, as a plain value. It is lost with the leader.
#pragma once

#include "sim/world/world.hpp"

namespace toroids {

/// A leader gives those up to Strike, and a squad's standing rules give the rest.
enum class AssignmentKind : std::uint8_t {
    Rally,
    Anvil,
    Hammer,
    Suppress,
    Flank,
    Bait,
    Hide,
    Guard,
    Strike,
    Cover,
    Fetch,
    Avenge
};
inline const std::array<std::string, 12> duty_names{"rally",  "anvil", "hammer", "suppress",
                                                    "flank",  "bait",  "hide",   "guard",
                                                    "strike", "cover", "fetch",  "avenge"};

/// One ship's part in an order. How it goes about it is up to its own brain.
struct Assignment {
    ShipId ship{};
    AssignmentKind duty{};
    /// To its post, which may be the long way round. With none, it fights where it likes.
    std::optional<Vec2> way;
    Vec2 velocity;  ///< of the post
    bool fires = false;
};

struct LeaderState {
    /// An order that has been decided on, and has not reached the ships.
    struct PendingOrder {
        std::optional<Ticks> lands;  ///< none while it waits for the radio
    };

    ShipId leader{};
    ai::Blackboard facts;
    ai::HtnRun run;
    ai::Status status = ai::Status::Running;  ///< of the current order, on the last tick
    SmallVector<Assignment, 12> errands;      ///< empty with no plan
    std::optional<ai::TaskKey> standing;      ///< the order that the ships are carrying out
    std::optional<PendingOrder> pending;

    // The squad's board: one enemy, as whichever member has the freshest sight of it.
    std::optional<ShipId> quarry;
    Ticks quarry_seen;

    // What the orders of one plan have in common.
    SmallVector<ShipId, 8> detached;  ///< the hammer, the flankers or the bait
    Vec2 axis;
    std::optional<Point> spot;
};

}  // namespace toroids
