// A squad leader's planning state, as a plain value. It is discarded when the leader is lost.
#pragma once

#include "sim/world/world.hpp"

namespace toroids {

/// A ship's role in an order, which the docs call its duty. A leader assigns the roles from Rally
/// to Strike, and the squad's rules assign the rest.
enum class SquadAssignmentKind : std::uint8_t {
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
inline const std::array<std::string, 12> assignment_kind_names{
    "rally", "anvil", "hammer", "suppress", "flank", "bait",
    "hide",  "guard", "strike", "cover",    "fetch", "avenge"};

/// One ship's part in an order. The ship's own brain decides how to carry it out.
struct SquadMemberAssignment {
    ShipId ship{};
    SquadAssignmentKind kind{};
    /// The offset from the ship to its post (its assigned position), which may be the long way
    /// round the torus. A ship with no post fights where it likes.
    std::optional<Vec2> to_post;
    Vec2 post_velocity;
    bool may_fire = false;
};

struct LeaderState {
    /// An order that the leader has chosen, and that has not yet reached the ships.
    struct PendingOrder {
        std::optional<Ticks> takes_effect_at;  ///< Empty while the order waits to be spoken.
    };

    ShipId leader{};
    ai::Blackboard facts;
    ai::HtnRun run;
    ai::Status status = ai::Status::Running;  ///< The current order's status on the last tick.
    SmallVector<SquadMemberAssignment, 12> assignments;  ///< Empty while there is no plan.
    std::optional<ai::TaskKey> active_order;  ///< The order that the ships are carrying out.
    std::optional<PendingOrder> pending_order;

    // The squad's shared target. The member with the newest sighting of it supplies its position.
    std::optional<ShipId> focus_target;
    Ticks focus_target_seen;

    // State that the operators of one plan share.
    SmallVector<ShipId, 8> detached;     ///< The hammer, the flankers or the bait.
    Vec2 axis;                           ///< The direction of the pincer, the flank or the ambush.
    std::optional<Point> meeting_point;  ///< The rally point or the ambush point.
};

}  // namespace toroids
