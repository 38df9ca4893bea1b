// The state of the rule that forces a duel's result (sim/modes/duel.hpp), as plain values.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "content/units.hpp"
#include "sim/world/ids.hpp"

namespace toroids {

/// A circle outside which ships take damage. It covers the whole arena until `closes_from`, and
/// then shrinks at a steady rate. Distance from its centre is measured the shortest way round.
struct SafeZone {
    Point centre;
    float radius = 0;
    float final_radius = 0;
    Ticks closes_from;
    Ticks closes_until;

    bool has_begun_closing(Ticks now) const { return now >= closes_from; }
    bool contains(const Space& space, Point at) const {
        return space.distance(centre, at) <= radius;
    }
};

/// What decided a duel. The last four are the tie-breaks, in the order in which they are tried.
enum class DuelDecider : std::uint8_t { Knockout, Ships, Hull, Damage, Coin };
inline constexpr std::array duel_decider_names{"knockout", "ships", "hull", "damage", "coin"};

struct DuelState {
    struct ShipOutside {
        ShipId id{};
        Ticks since;
    };

    SafeZone zone;
    std::vector<ShipOutside> outside;  ///< The ships that are outside the zone, sorted by id.
    std::optional<DuelDecider> decided_by;
};

}  // namespace toroids
