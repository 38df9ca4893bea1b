#include "sim/combat/perks.hpp"

#include <algorithm>

#include "sim/combat/damage.hpp"
#include "sim/combat/mines.hpp"
#include "sim/spawning/spawn.hpp"

namespace toroids {
namespace {

// A ship that a perk adds. It is spawned after all perks have run, since spawning moves the ships.
struct PerkSpawn {
    ShipSpawn what;
    RigidBody body;
};

// What one perk works on: a player's ship, after the events of this step.
struct PerkContext {
    const StepContext& step;
    Ship& ship;
    const ShipType& type;
    const PerkStats& stats;
    const PerkRules& rules;
    std::vector<PerkSpawn>& spawns;

    // Returns the first event of this kind that happened to the ship in this step, or null.
    template <class Kind>
    const Kind* own_event() const {
        for (const Event& event : step.events) {
            const auto* found = std::get_if<Kind>(&event);
            if (found != nullptr && found->ship.ship == ship.id) return found;
        }
        return nullptr;
    }

    bool dealt(const DamageInfo& damage) const {
        return damage.source && damage.source->ship == ship.id;
    }

    // Returns the enemy that the ship destroyed in `event`, or null if it is any other event.
    const Ship* kill_in(const Event& event) const {
        const auto* kill = std::get_if<event::ShipDestroyed>(&event);
        const bool counts = kill != nullptr && dealt(kill->damage) && kill->wreck.team != ship.team;
        return counts ? &kill->wreck : nullptr;
    }

    Point behind_ship() const {
        const World& world = step.world;
        const float radius = type.hull.shape.radius;
        return world.torus.moved(
            ship.body.at,
            world.level_map->terrain().reach(
                {ship.body.at, direction(ship.body.angle) * (-2.8f * radius)}, radius));
    }
};

void decoy_perk(const PerkContext& perk) {
    Ship& ship = perk.ship;
    const Ticks now = perk.step.world.now;
    if (perk.stats.decoy == Ticks{} || now < ship.perks.decoy_ready) return;
    const auto* jump = perk.own_event<event::HyperspaceJumped>();
    if (jump == nullptr && perk.own_event<event::ShieldRaised>() == nullptr) return;
    ship.perks.decoy_ready = now + perk.stats.decoy;
    perk.spawns.push_back(
        {{perk.step.content.assets.decoy_ship, ship.team},
         {jump ? jump->from : perk.behind_ship(), {}, wrapped(ship.body.angle + ai::half_turn)}});
}

void nova_perk(const PerkContext& perk) {
    Ship& ship = perk.ship;
    if (perk.stats.nova == 0 || ship.shield.charge < perk.rules.nova_needs ||
        perk.own_event<event::ShieldRaised>() == nullptr)
        return;
    ship.shield.charge -= perk.rules.nova_cost;
    schedule_blast(perk.step, ship.identity(), ship.body.at, perk.stats.nova, 1);
}

void jump_blast_perk(const PerkContext& perk) {
    const auto* jump = perk.own_event<event::HyperspaceJumped>();
    if (perk.stats.jump_blast == 0 || jump == nullptr) return;
    for (const Point at : {jump->from, jump->to})
        schedule_blast(perk.step, perk.ship.identity(), at, perk.stats.jump_blast,
                       perk.step.rules().pickups.bomb_damage);
}

// Splinters start as having hit the wreck, so that they do not count towards accuracy.
void throw_splinters(const PerkContext& perk, const RigidBody& wreck, std::uint32_t wreck_id) {
    const int count = perk.stats.splinters;
    for (int i = 0; i < count && has_room_for_ordnance(perk.step, true); ++i) {
        const Angle out =
            wreck.angle + ai::full_turn * (static_cast<float>(i) / static_cast<float>(count));
        perk.step.world.shots.push_back(
            {.mover = {wreck.at, direction(out) * perk.rules.splinter_speed,
                       perk.type.weapon.radius},
             .owner = perk.ship.identity(),
             .expires = perk.step.world.now + perk.rules.splinter_life,
             .hit_ids = {wreck_id},
             .homing = perk.type.weapon.homing});
    }
}

void splinters_perk(const PerkContext& perk) {
    for (const Event& event : perk.step.events) {
        if (const Ship* wreck = perk.kill_in(event))
            throw_splinters(perk, wreck->body, static_cast<std::uint32_t>(wreck->id));
        // A larger rock's fragments would only absorb the splinters.
        const auto* broken = std::get_if<event::RockDestroyed>(&event);
        if (broken != nullptr && perk.dealt(broken->damage) && broken->rock.size == 1)
            throw_splinters(perk, broken->rock.body, static_cast<std::uint32_t>(broken->rock.id));
    }
}

void salvage_perk(const PerkContext& perk) {
    Ship& ship = perk.ship;
    for (const Event& event : perk.step.events) {
        if (perk.kill_in(event))
            ship.perks.scrap = std::min(1.0f, ship.perks.scrap + perk.stats.salvage);
    }
    if (ship.perks.scrap < 1 || ship.health >= perk.type.hull.health) return;
    ship.perks.scrap = 0;
    ++ship.health;
    perk.step.emit(event::GadgetUsed{ship.identity(), Gadget::Mend, ship.body.at, ship.body.at});
}

void mines_perk(const PerkContext& perk) {
    Ship& ship = perk.ship;
    const Ticks now = perk.step.world.now;
    if (perk.stats.mines == 0 || ship.controls.thrust <= 0 || now < ship.perks.mine_ready) return;
    ship.perks.mine_ready = now + to_ticks(1 / perk.stats.mines);
    lay_mine(perk.step, ship, perk.behind_ship());
}

void magnet_perk(const PerkContext& perk) {
    World& world = perk.step.world;
    for (Pickup& pickup : world.pickups) {
        const Vec2 to_ship = world.torus.displacement(pickup.mover.at, perk.ship.body.at);
        if (length(to_ship) < perk.stats.magnet &&
            world.level_map->has_line_of_fire(pickup.mover.at, to_ship))
            pickup.mover.at = world.torus.moved(
                pickup.mover.at, limited(to_ship, perk.rules.magnet_speed * tick_seconds));
    }
}

// Each runs once a tick, in this order, for every player's ship that has an upgrade.
constexpr std::array perk_effects{decoy_perk,   nova_perk,  jump_blast_perk, splinters_perk,
                                  salvage_perk, mines_perk, magnet_perk};

}  // namespace

void run_perks(const StepContext& context) {
    std::vector<PerkSpawn> spawns;
    for (Ship& ship : context.world.ships) {
        if (!ship.seat || !ship.upgraded_type) continue;
        const PerkContext perk{context,
                               ship,
                               *ship.upgraded_type,
                               ship.upgraded_type->perks,
                               context.rules().upgrades.perks,
                               spawns};
        for (const auto effect : perk_effects) effect(perk);
    }
    for (const PerkSpawn& spawn : spawns) spawn_ship(context, spawn.what, {.body = spawn.body});
}

bool is_jammed(const World& world, const GameContent& content, const Ship& ship) {
    return !world.players.empty() && std::ranges::any_of(world.ships, [&](const Ship& other) {
        return other.seat && other.team != ship.team &&
               world.torus.distance(other.body.at, ship.body.at) <
                   type_of(other, content).perks.jammer;
    });
}

}  // namespace toroids
