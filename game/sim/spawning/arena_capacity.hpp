// Admission control: how much an arena may hold at once. Whatever does not fit waits as an Arrival
// until there is room. That bounds the cost of a tick, in any level.
//
// The limits are per unit of area, and docs/limits.md lists them. They count things and not time,
// so a game is the same on every machine.
#pragma once

#include <array>

#include "sim/step_context.hpp"

namespace toroids {

/// What is in the arena or has its mark there, against what the arena can hold.
class ArenaOccupancy {
public:
    /// It looks at everything in the world.
    explicit ArenaOccupancy(const StepContext& stage);

    /// Rocks, ships and pickups each have room of their own, and so has each team. So no crowd of
    /// one kind keeps another out.
    bool has_room_for(const SpawnDef& order) const;
    /// Fragments may go a little past the limit on rocks.
    bool has_room_for_fragment() const;
    /// A squad's ships are added one by one.
    void add(const SpawnDef& order);

private:
    // Each is a share of its limit.
    struct CapacityShare {
        float work = 0;
        float area = 0;

        // A few bodies are cheap however much they cover.
        float fullness() const { return std::max(work, std::min(area, 20 * work)); }
    };

    void add_ship(ShipTypeId id, TeamId team, std::optional<BrainId> brain, bool with_turrets);

    const GameContent& content_;
    float scale_;  // of the limits on numbers
    float arena_area_;
    CapacityShare rocks_;
    CapacityShare ships_;
    std::array<CapacityShare, max_teams> teams_{};
    float pickups_ = 0;
};

bool has_room_for_drop(const StepContext& stage);
/// Shots, bombs and mines together. A player's gun has room when the others' have none.
bool has_room_for_ordnance(const StepContext& stage, bool is_players);

/// Whether `depth` or more solid things are nearly on top of this place. The physics has to part
/// every pair in such a pile.
bool is_piled_up(const StepContext& stage, const SpawnDef& order, Point at, int depth = 2);

}  // namespace toroids
