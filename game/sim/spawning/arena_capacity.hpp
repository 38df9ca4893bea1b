// Admission control: how much an arena may hold at once. Whatever does not fit waits as a
// PendingSpawn until there is room. That bounds the cost of a tick in any level.
//
// The limits are per unit of area, and docs/limits.md lists them. They count entities rather than
// measure time, so a match is the same on every machine.
#pragma once

#include <array>

#include "sim/step_context.hpp"

namespace toroids {

/// How much of the arena's capacity is used by its entities and by marked pending spawns.
class ArenaOccupancy {
public:
    /// Scans the whole world.
    explicit ArenaOccupancy(const StepContext& context);

    /// Rocks, ships and pickups have separate limits, and each team has a guaranteed share. So many
    /// entities of one kind cannot keep another kind out.
    bool has_room_for(const SpawnDef& def) const;
    /// Fragments may go a little past the limit on rocks.
    bool has_room_for_fragment() const;
    /// Ignores a squad, whose ships must be added one by one.
    void add(const SpawnDef& def);

private:
    // Both fields are fractions of their limits.
    struct ArenaCapacityUsed {
        float cost = 0;
        float area = 0;

        // A few bodies are cheap however much area they cover.
        float fullness() const { return std::max(cost, std::min(area, 20 * cost)); }
    };

    void add_ship(ShipTypeId id, TeamId team, std::optional<BrainId> brain, bool with_turrets);

    const GameContent& content_;
    float scale_;  // Multiplies the count limits.
    float arena_area_;
    ArenaCapacityUsed rocks_;
    ArenaCapacityUsed ships_;
    std::array<ArenaCapacityUsed, max_teams> teams_{};
    float pickups_ = 0;
};

bool has_room_for_drop(const StepContext& context);
/// Shots, bombs and mines share one limit. It is higher for players, so they can fire when no other
/// ship can.
bool has_room_for_ordnance(const StepContext& context, bool is_player_owned);

/// Whether `depth` or more solid bodies are almost on top of `at`. Such a pile is expensive,
/// because the physics must separate every pair in it.
bool is_piled_up(const StepContext& context, const SpawnDef& def, Point at, int depth = 2);

}  // namespace toroids
