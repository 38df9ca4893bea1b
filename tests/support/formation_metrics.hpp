// Measurements of squads on the trial levels. The tests hold them to their targets, and the
// benchmark prints them. Each takes where ships really are, and not what a squad believes.
#pragma once

#include "support/test_match.hpp"

namespace toroids::test {

/// Each ship's distance from its slot in the rigid shape round the anchor, in slot order.
std::vector<float> slot_errors(const TestMatch& game, const SquadMind& squad);
std::string shape_of(const TestMatch& game, const SquadMind& squad);
std::vector<std::uint32_t> slot_holders(const SquadMind& squad);

struct FormationLapMetrics {
    float mean_error = 0;  ///< on straight legs, from 2 s after each turn
    float straight_seconds = 0;
    int swaps = 0;
    bool crossed_x = false;
    bool crossed_y = false;
    bool cut_corner = false;
};
FormationLapMetrics fly_circuit(std::uint64_t seed);

struct GateMetrics {
    std::optional<float> through;  ///< when the last ship of all had passed the gate
    std::optional<float>
        reformed;  ///< from then until every ship was within its radius of its slot
    int hits = 0;
};
GateMetrics pass_gate(const std::shared_ptr<const GameContent>& level, std::uint64_t seed);

struct RockFieldMetrics {
    int ships = 0;
    int lost = 0;
    int hits = 0;
    float in_shape = 0;  ///< the share of the time that ships were within two radii of their slots
};
/// One minute of trials/rock-field, from when the last rock has arrived.
RockFieldMetrics cross_rock_field(std::uint64_t seed,
                                  ai::MovementPolicy movement = ai::MovementPolicy::Leader);

enum class CrowdBehaviour : std::uint8_t { None, Heeding, Heedless };
/// The seconds that the Dreadnought of trials/right-of-way takes, up to 120.
float cross_crowd(std::uint64_t seed, CrowdBehaviour crowd);

}  // namespace toroids::test
