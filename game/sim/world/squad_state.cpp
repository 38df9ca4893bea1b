#include "sim/world/squad_state.hpp"

namespace toroids {
namespace {

void forget_the_lost(World& world, SquadDefId plan) {
    const SquadSizes sizes(world);
    std::erase_if(world.squads, [&](const SquadState& old) {
        return old.plan == plan && sizes.strength(old) == 0;
    });
}

}  // namespace

SquadSizes::SquadSizes(const World& world) {
    for (const Ship& ship : world.ships) {
        if (ship.squad) members_.push_back(*ship.squad);
    }
    for (const PendingSpawn& arrival : world.arrivals) {
        if (arrival.squad) members_.push_back(*arrival.squad);
    }
    std::ranges::sort(members_);
}

float SquadSizes::strength(const SquadState& squad) const {
    const auto [first, last] = std::equal_range(members_.begin(), members_.end(), squad.id);
    return static_cast<float>(last - first) / static_cast<float>(squad.full);
}

std::vector<PendingSpawn> raise_squad(const StepContext& stage, SquadDefId plan, SpawnPose where) {
    World& world = stage.world;
    const Assets& assets = stage.content.assets;
    const SquadDef& definition = stage.content.level.squads[plan];
    forget_the_lost(world, plan);
    SquadState& squad = world.squads.emplace_back(
        SquadState{world.new_id<SquadId>(), plan, static_cast<int>(definition.ships.size())});
    if (!definition.reserves.empty()) squad.relay.state = SquadRelay::RelayState::Stowed;
    world.progress.last_kill = world.now;

    ai::FormationSlots slots =
        lay_out(assets.formations[definition.drill.shape], definition.ships.size());
    std::vector<PendingSpawn> arrivals;
    for (const ShipTypeId type : definition.ships) {
        // Take the first slot reserved for this ship type, or else the first unreserved slot.
        auto* slot = std::ranges::find(slots, std::optional(static_cast<ai::Role>(type)),
                                       &ai::FormationSlot::role);
        if (slot == slots.end())
            slot = std::ranges::find(slots, std::optional<ai::Role>(), &ai::FormationSlot::role);
        if (slot == slots.end() || arrivals.empty()) slot = slots.begin();
        const Angle astray = world.random.angle();
        const Vec2 wanted = rotated(slot->offset, where.heading) +
                            direction(astray) * world.random.between(0, definition.scatter);
        const Vec2 arm =
            world.chart->terrain().reach({where.at, wanted}, assets.ships[type].hull.shape.radius);
        std::shift_left(slot, slots.end(), 1);
        slots.truncate(slots.size() - 1);
        arrivals.push_back({.what = ShipSpawn{type, definition.team},
                            .due = world.now,
                            .berth = SpawnPose{world.torus.moved(where.at, arm), where.heading},
                            .squad = squad.id});
    }
    return arrivals;
}

float strength_of(const World& world, const SquadState& squad) {
    const auto ships =
        std::ranges::count(world.ships, std::optional(squad.id), &Ship::squad) +
        std::ranges::count(world.arrivals, std::optional(squad.id), &PendingSpawn::squad);
    return static_cast<float>(ships) / static_cast<float>(squad.full);
}

const SquadState* latest_squad(const World& world, SquadDefId plan) {
    const auto found =
        std::ranges::find(world.squads.rbegin(), world.squads.rend(), plan, &SquadState::plan);
    return found != world.squads.rend() ? &*found : nullptr;
}

}  // namespace toroids
