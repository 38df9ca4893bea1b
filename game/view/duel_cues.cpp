#include "view/duel_cues.hpp"

#include <fmt/format.h>

#include <cmath>

#include "view/palette.hpp"

namespace toroids {
namespace {

// The zone is shown, and counted down to, for this long before it starts to close.
constexpr Ticks zone_notice{5 * ticks_per_second};

}  // namespace

void add_safe_zone(const World& world, Frame& frame) {
    if (!world.duel) return;
    const SafeZone& zone = world.duel->zone;
    const Ticks wait = zone.closes_from - world.now;
    frame.safe_zone = {zone.centre, zone.radius, zone.final_radius, wait <= zone_notice};
    if (world.progress.outcome) return;
    if (wait > Ticks{} && wait <= zone_notice && wait.count % ticks_per_second == 0)
        frame.sounds.push_back({SoundId::Mark});

    constexpr int alarm_ticks = ticks_per_second / 2;
    for (const auto& [id, since] : world.duel->outside) {
        const Ship* ship = find_by_id(world.ships, id);
        if (ship == nullptr || (world.now - since).count % alarm_ticks != 0) continue;
        frame.effects.push_back(
            {VisualEffect::Kind::Ring, ship->body.at, ship->body.velocity, palette::danger, 70});
        if (ship->seat) frame.sounds.push_back({SoundId::WindUp});
    }
}

std::string safe_zone_status(const World& world) {
    if (!world.duel || world.progress.outcome) return {};
    const SafeZone& zone = world.duel->zone;
    const Ticks wait = zone.closes_from - world.now;
    if (wait > zone_notice) return {};
    if (wait > Ticks{}) return fmt::format("ZONE CLOSES IN {}", std::ceil(to_seconds(wait)));
    return world.now < zone.closes_until ? "ZONE CLOSING" : "STAY IN THE ZONE";
}

}  // namespace toroids
