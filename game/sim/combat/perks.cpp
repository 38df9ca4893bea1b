#include "sim/combat/perks.hpp"

#include <algorithm>

#include "sim/combat/damage.hpp"
#include "sim/combat/mines.hpp"
#include "sim/spawning/spawn.hpp"

namespace toroids {
namespace {

// One player's ship, and what it makes of each event.
struct Rig {
    const StepContext& stage;
    Ship& ship;
    const ShipType& type;
    std::optional<Point> decoy;  // to be dropped here

    bool dealt(const DamageInfo& blow) const { return blow.source && blow.source->ship == ship.id; }

    Point astern() const {
        const World& world = stage.world;
        const float radius = type.hull.shape.radius;
        return world.torus.moved(
            ship.body.at,
            world.chart->terrain().reach(
                {ship.body.at, direction(ship.body.angle) * (-2.8f * radius)}, radius));
    }

    void drop_decoy(Point at) {
        if (type.perks.decoy == Ticks{} || stage.world.now < ship.perks.decoy_ready) return;
        ship.perks.decoy_ready = stage.world.now + type.perks.decoy;
        decoy = at;
    }

    // They start as having hit the wreck, so that they do not count towards accuracy.
    void splinter(const RigidBody& wreck, std::uint32_t id) const {
        const int count = type.perks.splinters;
        for (int i = 0; i < count && has_room_for_ordnance(stage, true); ++i) {
            const Angle out =
                wreck.angle + ai::full_turn * (static_cast<float>(i) / static_cast<float>(count));
            stage.world.shots.push_back(
                {.mover = {wreck.at, direction(out) * stage.rules().upgrades.splinter_speed,
                           type.weapon.radius},
                 .owner = ship.owner(),
                 .expires = stage.world.now + stage.rules().upgrades.splinter_life,
                 .hit = {id},
                 .homing = type.weapon.homing});
        }
    }

    void operator()(const event::ShieldRaised& e) {
        if (e.ship.ship != ship.id) return;
        drop_decoy(astern());
        const UpgradeRules& rules = stage.rules().upgrades;
        if (type.perks.nova == 0 || ship.shield.charge < rules.nova_needs) return;
        ship.shield.charge -= rules.nova_cost;
        set_off(stage, e.ship, ship.body.at, type.perks.nova, 1);
    }

    void operator()(const event::HyperspaceJumped& e) {
        if (e.ship.ship != ship.id) return;
        drop_decoy(e.from);
        if (type.perks.jump_blast == 0) return;
        for (const Point at : {e.from, e.to})
            set_off(stage, e.ship, at, type.perks.jump_blast, stage.rules().pickups.bomb_damage);
    }

    // A larger rock's fragments would only soak the splinters up.
    void operator()(const event::RockDestroyed& e) const {
        if (dealt(e.blow) && e.rock.size == 1)
            splinter(e.rock.body, static_cast<std::uint32_t>(e.rock.id));
    }

    void operator()(const event::ShipDestroyed& e) const {
        if (!dealt(e.blow) || e.wreck.team == ship.team) return;
        splinter(e.wreck.body, static_cast<std::uint32_t>(e.wreck.id));
        ship.perks.scrap = std::min(1.0f, ship.perks.scrap + type.perks.salvage);
    }

    void operator()(const auto& /*of no use to it*/) const {}

    void mend() const {
        if (ship.perks.scrap < 1 || ship.health >= type.hull.health) return;
        ship.perks.scrap = 0;
        ++ship.health;
        stage.report(event::GadgetUsed{ship.owner(), Gadget::Mend, ship.body.at, ship.body.at});
    }

    void sow() const {
        const Ticks now = stage.world.now;
        if (type.perks.mines == 0 || ship.controls.thrust <= 0 || now < ship.perks.mine_ready)
            return;
        ship.perks.mine_ready = now + to_ticks(1 / type.perks.mines);
        lay_mine(stage, ship, astern());
    }

    void attract() const {
        World& world = stage.world;
        for (Pickup& pickup : world.pickups) {
            const Vec2 way = world.torus.displacement(pickup.mover.at, ship.body.at);
            if (length(way) < type.perks.magnet && world.chart->is_clear(pickup.mover.at, way))
                pickup.mover.at = world.torus.moved(
                    pickup.mover.at,
                    limited(way, stage.rules().upgrades.magnet_speed * tick_seconds));
        }
    }
};

}  // namespace

void run_perks(const StepContext& stage) {
    std::vector<std::pair<TeamId, RigidBody>> decoys;
    for (Ship& ship : stage.world.ships) {
        if (!ship.seat || !ship.refit) continue;
        Rig rig{stage, ship, *ship.refit};
        for (const Event& event : stage.events) std::visit(rig, event);
        rig.mend();
        rig.sow();
        rig.attract();
        if (rig.decoy)
            decoys.emplace_back(
                ship.team, RigidBody{*rig.decoy, {}, wrapped(ship.body.angle + ai::half_turn)});
    }
    for (const auto& [team, body] : decoys)
        spawn_ship(stage, {stage.content.assets.decoy_ship, team}, {.body = body});
}

bool is_jammed(const World& world, const GameContent& content, const Ship& ship) {
    return !world.players.empty() && std::ranges::any_of(world.ships, [&](const Ship& other) {
        return other.seat && other.team != ship.team &&
               world.torus.distance(other.body.at, ship.body.at) <
                   type_of(other, content).perks.jammer;
    });
}

}  // namespace toroids
