#include "sim/combat/turrets.hpp"

namespace toroids {

void carry_turrets(const StepContext& stage) {
    World& world = stage.world;
    for (Ship& turret : world.ships) {
        if (!turret.mount) continue;
        Ship& carrier = *find_by_id(world.ships, turret.mount->carrier);
        if (turret.health <= 0) {
            --carrier.turrets;
        } else if (carrier.health <= 0) {
            stage.report(event::ShipLeft{turret});
            turret.health = 0;
        }
        turret.body.at =
            world.torus.moved(carrier.body.at, rotated(turret.mount->at, carrier.body.angle));
        turret.body.velocity = carrier.body.velocity;
    }
}

}  // namespace toroids
