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

using State = SquadRelay::RelayState;
using What = event::RelayChanged::Kind;

void drop_relay(const StepContext& stage, SquadState& squad, Point at) {
    World& world = stage.world;
    squad.relay = {State::Loose};
    drop(stage, PickupKind::Relay, at);
    world.pickups.back().owner = {squad.id, stage.content.level.squads[squad.plan].team,
                                  world.now + stage.rules().squads.relay_casing};
    stage.report(event::RelayChanged{What::Dropped, squad.id, at});
}

void obey(const StepContext& stage, const RelayCommand& directive) {
    World& world = stage.world;
    SquadState* squad = find_by_id(world.squads, directive.squad);
    if (!squad) return;
    SquadRelay& relay = squad->relay;
    const bool holds = relay.holder == directive.ship;
    const Ship* ship = find_by_id(world.ships, directive.ship);
    switch (directive.kind) {
        case RelayCommand::Kind::GiveRelay: {
            const Ship* giver = relay.holder ? find_by_id(world.ships, *relay.holder) : nullptr;
            if (ship == nullptr || ship->squad != squad->id || holds) break;
            if (giver == nullptr && relay.state != State::Stowed) break;
            relay.state = State::Held;
            relay.holder = ship->id;
            stage.report(event::RelayChanged{giver ? What::Handed : What::Issued, squad->id,
                                             ship->body.at,
                                             giver ? std::optional(giver->body.at) : std::nullopt});
            break;
        }
        case RelayCommand::Kind::DropRelay:
            if (holds) drop_relay(stage, *squad, directive.at);
            break;
        case RelayCommand::Kind::CallForHelp:
            if (!holds || ship == nullptr || relay.calling) break;
            relay.calling = world.now;
            stage.report(event::RelayChanged{What::Calling, squad->id, ship->body.at});
            break;
    }
}

void send_reserves(const StepContext& stage, SquadState& squad, const Ship& caller) {
    squad.relay = {State::Spent};
    const auto& reserves = stage.content.level.squads[squad.plan].reserves;
    squad.full += static_cast<int>(reserves.size());
    stage.report(event::RelayChanged{What::Answered, squad.id, caller.body.at});
    for (const ShipTypeId type : reserves) {
        send_for(stage, {.what = ShipSpawn{type, caller.team},
                         .due = stage.world.now,
                         .berth = berth_facing_player(stage, caller.body.at),
                         .squad = squad.id,
                         .sortie = caller.sortie});
    }
}

void lose(const StepContext& stage, SquadId id, What how, Point at) {
    if (SquadState* squad = find_by_id(stage.world.squads, id)) squad->relay = {State::Lost};
    stage.report(event::RelayChanged{how, id, at});
}

// Returns true if a loose relay has expired or been shot, and so must be removed.
bool perishes(const StepContext& stage, ShotCatcher& catcher, const Pickup& pickup) {
    World& world = stage.world;
    const Pickup::RelayOwner& owner = *pickup.owner;
    if (pickup.expires <= world.now) {
        lose(stage, owner.squad, What::Faded, pickup.mover.at);
        return true;
    }
    if (world.now < owner.fragile) return false;
    const auto shooter = catcher.take(stage, pickup.mover, owner.team);
    if (!shooter) return false;
    award(stage, shooter->seat, stage.rules().bonus.relay_shot, ScoreBonus::RelayShot,
          pickup.mover.at);
    lose(stage, owner.squad, What::Destroyed, pickup.mover.at);
    return true;
}

}  // namespace

void run_relays(const StepContext& stage, std::span<const RelayCommand> directives,
                ShotCatcher& catcher) {
    World& world = stage.world;
    for (const RelayCommand& directive : directives) obey(stage, directive);
    for (SquadState& squad : world.squads) {
        if (!squad.relay.holder) continue;
        const Ship* holder = find_by_id(world.ships, *squad.relay.holder);
        if (!holder) {
            // No rule dropped it, so it is lost with its ship.
            squad.relay = {State::Lost};
        } else if (squad.relay.calling && is_jammed(world, stage.content, *holder)) {
            squad.relay.calling = world.now;
        } else if (squad.relay.calling && !world.progress.outcome &&
                   world.now - *squad.relay.calling >= stage.rules().squads.relay_call) {
            send_reserves(stage, squad, *holder);
        }
    }
    std::erase_if(world.pickups, [&](const Pickup& pickup) {
        return pickup.owner && perishes(stage, catcher, pickup);
    });
}

void take_relay(const StepContext& stage, const Ship& ship, const Pickup& pickup) {
    const SquadId squad = pickup.owner->squad;
    if (ship.squad == squad) {
        find_by_id(stage.world.squads, squad)->relay = {State::Held, ship.id};
        stage.report(event::RelayChanged{What::Recovered, squad, pickup.mover.at});
        return;
    }
    award(stage, ship.seat, stage.rules().bonus.relay_stolen, ScoreBonus::RelayStolen,
          pickup.mover.at);
    lose(stage, squad, What::Stolen, pickup.mover.at);
}

const SquadRelay* relay_on(const World& world, const Ship& ship) {
    const SquadState* squad = ship.squad ? find_by_id(world.squads, *ship.squad) : nullptr;
    return squad != nullptr && squad->relay.holder == ship.id ? &squad->relay : nullptr;
}

}  // namespace toroids
