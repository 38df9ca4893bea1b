#include "sim/combat/relays.hpp"

#include "sim/combat/damage.hpp"
#include "sim/combat/perks.hpp"
#include "sim/combat/pickups.hpp"
#include "sim/combat/shot_catcher.hpp"
#include "sim/modes/scoring.hpp"
#include "sim/spawning/spawn_placement.hpp"
#include "sim/spawning/spawn_queue.hpp"

namespace toroids {
namespace {

using SquadRelayState = SquadRadioRelay::RelayPossession;
using RelayEventKind = event::RelayChanged::Kind;

void drop_relay(const StepContext& context, SquadState& squad, Point at) {
    World& world = context.world;
    squad.relay = {SquadRelayState::Loose};
    drop_pickup(context, PickupKind::Relay, at);
    world.pickups.back().owner = {squad.id, context.content.level.squads[squad.def_id].team,
                                  world.now + context.rules().squads.relay_casing};
    context.emit(event::RelayChanged{RelayEventKind::Dropped, squad.id, at});
}

void apply_relay_command(const StepContext& context, const RelayCommand& command) {
    World& world = context.world;
    SquadState* squad = find_by_id(world.squads, command.squad);
    if (!squad) return;
    SquadRadioRelay& relay = squad->relay;
    const bool holds = relay.holder == command.ship;
    const Ship* ship = find_by_id(world.ships, command.ship);
    switch (command.kind) {
        case RelayCommand::Kind::GiveRelay: {
            const Ship* giver = relay.holder ? find_by_id(world.ships, *relay.holder) : nullptr;
            if (ship == nullptr || ship->squad != squad->id || holds) break;
            if (giver == nullptr && relay.state != SquadRelayState::Stowed) break;
            relay.state = SquadRelayState::Held;
            relay.holder = ship->id;
            context.emit(event::RelayChanged{
                giver ? RelayEventKind::Handed : RelayEventKind::Issued, squad->id, ship->body.at,
                giver ? std::optional(giver->body.at) : std::nullopt});
            break;
        }
        case RelayCommand::Kind::DropRelay:
            if (holds) drop_relay(context, *squad, command.at);
            break;
        case RelayCommand::Kind::CallForHelp:
            if (!holds || ship == nullptr || relay.calling_since) break;
            relay.calling_since = world.now;
            context.emit(event::RelayChanged{RelayEventKind::Calling, squad->id, ship->body.at});
            break;
    }
}

void spawn_reserves(const StepContext& context, SquadState& squad, const Ship& caller) {
    squad.relay = {SquadRelayState::Spent};
    const auto& reserves = context.content.level.squads[squad.def_id].reserves;
    squad.full_size += static_cast<int>(reserves.size());
    context.emit(event::RelayChanged{RelayEventKind::Answered, squad.id, caller.body.at});
    for (const ShipTypeId type : reserves) {
        queue_spawn(context, {.what = ShipSpawn{type, caller.team},
                              .due = context.world.now,
                              .pose = pose_facing_player(context, caller.body.at),
                              .squad = squad.id,
                              .sortie = caller.sortie});
    }
}

void lose_relay(const StepContext& context, SquadId id, RelayEventKind how, Point at) {
    if (SquadState* squad = find_by_id(context.world.squads, id))
        squad->relay = {SquadRelayState::Lost};
    context.emit(event::RelayChanged{how, id, at});
}

// Returns true if a loose relay has expired or been shot, and so must be removed.
bool expire_or_shoot_relay(const StepContext& context, ShotInterceptor& catcher,
                           const Pickup& pickup) {
    World& world = context.world;
    const Pickup::RelayOwner& owner = *pickup.owner;
    if (pickup.expires <= world.now) {
        lose_relay(context, owner.squad, RelayEventKind::Faded, pickup.mover.at);
        return true;
    }
    if (world.now < owner.vulnerable_at) return false;
    const auto shooter = catcher.catch_shot(context, pickup.mover, owner.team);
    if (!shooter) return false;
    award_points(context, shooter->seat, context.rules().bonus.relay_shot, ScoreBonus::RelayShot,
                 pickup.mover.at);
    lose_relay(context, owner.squad, RelayEventKind::Destroyed, pickup.mover.at);
    return true;
}

}  // namespace

void update_relays(const StepContext& context, std::span<const RelayCommand> relay_commands,
                   ShotInterceptor& catcher) {
    World& world = context.world;
    for (const RelayCommand& command : relay_commands) apply_relay_command(context, command);
    for (SquadState& squad : world.squads) {
        if (!squad.relay.holder) continue;
        const Ship* holder = find_by_id(world.ships, *squad.relay.holder);
        if (!holder) {
            // No rule dropped it, so it is lost with its ship.
            squad.relay = {SquadRelayState::Lost};
        } else if (squad.relay.calling_since && is_jammed(world, context.content, *holder)) {
            squad.relay.calling_since = world.now;
        } else if (squad.relay.calling_since && !world.progress.outcome &&
                   world.now - *squad.relay.calling_since >= context.rules().squads.relay_call) {
            spawn_reserves(context, squad, *holder);
        }
    }
    std::erase_if(world.pickups, [&](const Pickup& pickup) {
        return pickup.owner && expire_or_shoot_relay(context, catcher, pickup);
    });
}

void collect_relay(const StepContext& context, const Ship& ship, const Pickup& pickup) {
    const SquadId squad = pickup.owner->squad;
    if (ship.squad == squad) {
        find_by_id(context.world.squads, squad)->relay = {SquadRelayState::Held, ship.id};
        context.emit(event::RelayChanged{RelayEventKind::Recovered, squad, pickup.mover.at});
        return;
    }
    award_points(context, ship.seat, context.rules().bonus.relay_stolen, ScoreBonus::RelayStolen,
                 pickup.mover.at);
    lose_relay(context, squad, RelayEventKind::Stolen, pickup.mover.at);
}

const SquadRadioRelay* relay_carried_by(const World& world, const Ship& ship) {
    const SquadState* squad = ship.squad ? find_by_id(world.squads, *ship.squad) : nullptr;
    return squad != nullptr && squad->relay.holder == ship.id ? &squad->relay : nullptr;
}

}  // namespace toroids
