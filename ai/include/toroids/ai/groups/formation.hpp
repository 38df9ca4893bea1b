// Formation motion by two-level steering: an anchor point, and a slot assignment (a *post*) for
// each member. The formation never moves a member. It only gives the position and velocity of each
// member's slot (its *station*), and the member's own steering does the rest.
//
// This file assigns the slots. marching.hpp moves the anchor and the stations.
#pragma once

#include "toroids/ai/groups/gates.hpp"
#include "toroids/ai/groups/shapes.hpp"
#include "toroids/ai/navigation/navigator.hpp"
#include "toroids/ai/navigation/trail.hpp"

namespace toroids::ai {

struct Member {
    std::uint32_t agent = 0;  ///< An id that the caller chooses.
    Mover mover;
    std::optional<Role> role;
};

/// A formation's progress through a gate. `No` means that it is not passing one.
enum class ChokepointPhase : std::uint8_t { No, Nearing, GivingWay, Rallying };

struct Formation {
    struct SlotAssignment {
        std::uint32_t agent = 0;
        Vec2 offset;  ///< The slot's offset from the anchor.
        Mover station;
    };

    Mover anchor;
    Angle heading;
    std::vector<SlotAssignment> posts;  ///< In slot order.
    std::optional<std::uint32_t> leader;
    bool bends = false;  ///< Whether the shape lies along the trail, as a column does.
    float error = 0;     ///< The members' mean distance from their slots.

    Vec2 cruise;  ///< The anchor's intended velocity.
    Navigator navigator;
    BreadcrumbTrail trail;
    ChokepointPhase chokepoint_phase = ChokepointPhase::No;
    Crossing crossing;      ///< The gate being passed, unless the phase is `No`.
    Ticks phase_until;      ///< When the chokepoint phase may time out.
    bool cramped = false;   ///< There is no room beyond the gate to wait in.
    bool squeezed = false;  ///< The virtual body found no path wide enough for its full width.

    const SlotAssignment* post_of(std::uint32_t agent) const;
    /// These three give the slots' extent from the anchor: sideways, backwards, and in any
    /// direction.
    float half_width() const;
    float depth() const;
    float reach() const;
};

/// Assigns each member a slot of the shape, minimising the sum of the squared distances to fly,
/// which also keeps their paths from crossing. A slot meant for another role costs more than any
/// distance. A member's current slot costs a little less than its distance (hysteresis), so that
/// losing or gaining a member moves few others.
///
/// A leader who is among the members keeps the first slot. Otherwise the member that gets the first
/// slot becomes the leader. Call this when the members or the shape change, and not every tick, so
/// that members do not swap slots. Throws std::invalid_argument if the shape is invalid: see
/// lay_out().
void assign_posts(const Space& space, Formation& formation, const FormationShape& shape,
                  std::span<const Member> members);

}  // namespace toroids::ai
