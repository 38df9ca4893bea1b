// Measurements of squad formations on the trial levels. The tests check them against their targets,
// and the benchmark prints them. They use the ships' true positions, not the squad's beliefs.
#pragma once

#include "support/test_match.hpp"

namespace toroids::test {

/// Returns each ship's distance from its slot in the rigid shape round the anchor, in slot order.
std::vector<float> slot_errors(const TestMatch& game, const SquadMind& squad);
std::string shape_of(const TestMatch& game, const SquadMind& squad);
std::vector<std::uint32_t> slot_holders(const SquadMind& squad);

struct FormationLapMetrics {
    /// Mean slot error on straight legs, from 2 s after each turn.
    float mean_error = 0;
    float straight_seconds = 0;
    int slot_swaps = 0;
    bool crossed_x = false;
    bool crossed_y = false;
    bool crossed_corner = false;
};
FormationLapMetrics measure_formation_lap(std::uint64_t seed);

struct GatePassageTimes {
    /// The time, in seconds, at which the last ship passed the gate.
    std::optional<float> passed_at;
    /// Seconds from `passed_at` until every ship was within its own radius of its slot.
    std::optional<float> seconds_to_reform;
    int hits = 0;
};
GatePassageTimes measure_gate_passage(const std::shared_ptr<const GameContent>& level,
                                      std::uint64_t seed);

struct RockFieldMetrics {
    int ships = 0;
    int lost = 0;
    int hits = 0;
    /// The fraction of the time that ships were within two radii of their slots.
    float in_slot_fraction = 0;
};
/// Measures one minute of trials/rock-field, starting when the last rock has spawned.
RockFieldMetrics measure_rock_field(std::uint64_t seed,
                                    ai::Movement movement = ai::Movement::Leader);

enum class CrowdBehaviour : std::uint8_t { None, GivesWay, DoesNotGiveWay };
/// Returns the seconds that the Dreadnought of trials/right-of-way takes to cross, up to 120.
float seconds_to_cross_crowd(std::uint64_t seed, CrowdBehaviour crowd);

}  // namespace toroids::test
