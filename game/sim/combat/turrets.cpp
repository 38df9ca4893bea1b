#include "sim/combat/turrets.hpp"

namespace toroids {

void update_turrets(const StepContext& context) {
    World& world = context.world;
    for (Ship& turret : world.ships) {
        if (!turret.mount) continue;
        Ship& carrier = *find_by_id(world.ships, turret.mount->carrier);
        if (turret.health <= 0) {
            --carrier.turrets;
        } else if (carrier.health <= 0) {
            context.emit(event::ShipLeft{turret});
            turret.health = 0;
        }
        turret.body.at =
            world.space.moved(carrier.body.at, rotated(turret.mount->at, carrier.body.angle));
        turret.body.velocity = carrier.body.velocity;
    }
}

}  // namespace toroids
