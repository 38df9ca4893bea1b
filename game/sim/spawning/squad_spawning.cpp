#include "sim/spawning/squad_spawning.hpp"

namespace toroids {
namespace {

void remove_destroyed_squads(World& world, SquadDefId def_id) {
    const SquadSizes sizes(world);
    std::erase_if(world.squads, [&](const SquadState& old) {
        return old.def_id == def_id && sizes.strength(old) == 0;
    });
}

}  // namespace

SquadSizes::SquadSizes(const World& world) {
    for (const Ship& ship : world.ships) {
        if (ship.squad) members_.push_back(*ship.squad);
    }
    for (const PendingSpawn& spawn : world.pending_spawns) {
        if (spawn.squad) members_.push_back(*spawn.squad);
    }
    std::ranges::sort(members_);
}

float SquadSizes::strength(const SquadState& squad) const {
    const auto [first, last] = std::equal_range(members_.begin(), members_.end(), squad.id);
    return static_cast<float>(last - first) / static_cast<float>(squad.full_size);
}

std::vector<PendingSpawn> create_squad(const StepContext& context, SquadDefId def_id,
                                       SpawnPose where) {
    World& world = context.world;
    const Assets& assets = context.content.assets;
    const SquadDef& definition = context.content.level.squads[def_id];
    remove_destroyed_squads(world, def_id);
    SquadState& squad = world.squads.emplace_back(
        SquadState{world.new_id<SquadId>(), def_id, static_cast<int>(definition.ships.size())});
    if (!definition.reserves.empty()) squad.relay.state = SquadRadioRelay::RelayPossession::Stowed;
    world.progress.last_progress = world.now;

    ai::FormationSlots slots =
        lay_out(assets.formations[definition.params.shape], definition.ships.size());
    std::vector<PendingSpawn> spawns;
    for (const ShipTypeId type : definition.ships) {
        // Take the first slot reserved for this ship type, or else the first unreserved slot.
        auto* slot = std::ranges::find(slots, std::optional(static_cast<ai::Role>(type)),
                                       &ai::FormationSlot::role);
        if (slot == slots.end())
            slot = std::ranges::find(slots, std::optional<ai::Role>(), &ai::FormationSlot::role);
        if (slot == slots.end() || spawns.empty()) slot = slots.begin();
        const Angle scatter_angle = world.random.angle();
        const Vec2 wanted = rotated(slot->offset, where.heading) +
                            direction(scatter_angle) * world.random.between(0, definition.scatter);
        const Vec2 offset = world.level_map->terrain().reach({where.at, wanted},
                                                             assets.ships[type].hull.shape.radius);
        std::shift_left(slot, slots.end(), 1);
        slots.truncate(slots.size() - 1);
        spawns.push_back({.what = ShipSpawn{type, definition.team},
                          .due = world.now,
                          .pose = SpawnPose{world.space.moved(where.at, offset), where.heading},
                          .squad = squad.id});
    }
    return spawns;
}

float strength_of(const World& world, const SquadState& squad) {
    const auto ships =
        std::ranges::count(world.ships, std::optional(squad.id), &Ship::squad) +
        std::ranges::count(world.pending_spawns, std::optional(squad.id), &PendingSpawn::squad);
    return static_cast<float>(ships) / static_cast<float>(squad.full_size);
}

const SquadState* latest_squad(const World& world, SquadDefId def_id) {
    const auto found =
        std::ranges::find(world.squads.rbegin(), world.squads.rend(), def_id, &SquadState::def_id);
    return found != world.squads.rend() ? &*found : nullptr;
}

}  // namespace toroids
