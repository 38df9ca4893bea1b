// A formation: an anchor, and a post for each member. It never moves a member. It only says where
// each should be (its *station*), and the member's own steering does the rest.
//
// This file says who has which post. marching.hpp moves the anchor and the stations.
#pragma once

#include "toroids/ai/groups/gates.hpp"
#include "toroids/ai/groups/shapes.hpp"
#include "toroids/ai/navigation/navigator.hpp"
#include "toroids/ai/navigation/trail.hpp"

namespace toroids::ai {

struct Member {
    std::uint32_t agent = 0;  ///< the caller's own number
    Mover mover;
    std::optional<Role> role;
};

/// What a formation is doing about a gate.
enum class ChokepointPhase : std::uint8_t { No, Nearing, GivingWay, Rallying };

struct Formation {
    struct SlotAssignment {
        std::uint32_t agent = 0;
        Vec2 offset;  ///< its slot
        Mover station;
    };

    Mover anchor;
    Angle heading;
    std::vector<SlotAssignment> posts;  ///< in slot order
    std::optional<std::uint32_t> leader;
    bool bends = false;  ///< whether the shape lies along the trail, as a column does
    float error = 0;     ///< the members' mean distance from their slots

    Vec2 cruise;  ///< the velocity that the anchor means to have
    Navigator navigator;
    BreadcrumbTrail trail;
    ChokepointPhase passing = ChokepointPhase::No;
    Crossing crossing;      ///< while it is passing
    Ticks passing_until;    ///< when it may give that up
    bool cramped = false;   ///< there is no room beyond that gate to wait in
    bool squeezed = false;  ///< a virtual body that found no way wide enough for itself

    const SlotAssignment* post_of(std::uint32_t agent) const;
    /// How far the slots reach from the anchor: to either side, behind, and in any direction.
    float half_width() const;
    float depth() const;
    float reach() const;
};

/// Gives each member a slot of the shape, so that the sum of the squared distances to fly is least,
/// which also keeps their paths from crossing. A slot meant for another role costs more than any
/// flight, and a member's present slot a little less than its distance, so that a death or an
/// arrival moves few others.
///
/// A leader who is among the members keeps the first slot. Otherwise whoever gets it succeeds.
/// Call it when the members or the shape change, and not every tick: then nobody swaps.
void assign_posts(const Torus& torus, Formation& formation, const FormationShape& shape,
                  std::span<const Member> members);

}  // namespace toroids::ai
