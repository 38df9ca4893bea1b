// The bark requests that mark the course of a fight with a ship that has an entrance.
#include "brains/barks/bark_triggers.hpp"

namespace toroids {
namespace {

// The concept that a boss requests when its health falls to each share, lowest first.
constexpr std::array boss_health_concepts{std::pair(0.1f, "boss_last_words"),
                                          std::pair(1.0f / 3, "boss_phase"),
                                          std::pair(2.0f / 3, "boss_phase")};

const char* concept_for_boss_hit(const event::ShipHit& hit, const HullDef& hull) {
    for (const auto& [share, name] : boss_health_concepts) {
        const auto threshold = static_cast<int>(share * static_cast<float>(hull.health));
        if (hit.health <= threshold && hit.health + hit.damage.damage > threshold) return name;
    }
    return nullptr;
}

}  // namespace

void BarkTriggers::on_boss_event(const Event& event) const {
    const Assets& assets = context_.content.assets;
    // These concepts are looked up by name, because a radio.toml need not have them.
    const auto request = [&](ShipId speaker, const char* name, const ShipIdentity& boss) {
        if (const auto topic = assets.radio.concepts.find(name))
            request_bark(find_ship(speaker), *topic, BarkStillTrueCheck::Always,
                         {about_fact(boss)});
    };
    if (const auto* spawned = std::get_if<event::ShipSpawned>(&event)) {
        if (assets.ships[spawned->ship.type].entrance)
            request(spawned->ship.ship, "boss_entrance", spawned->ship);
    } else if (const auto* hit = std::get_if<event::ShipHit>(&event)) {
        const Ship* boss =
            assets.ships[hit->ship.type].entrance ? find_ship(hit->ship.ship) : nullptr;
        if (const char* name =
                boss ? concept_for_boss_hit(*hit, type_of(*boss, context_.content).hull) : nullptr)
            request(boss->id, name, hit->ship);
    } else if (const auto* death = std::get_if<event::ShipDestroyed>(&event)) {
        const Ship* player = context_.world.any_player();
        if (assets.ships[death->wreck.type].entrance && player != nullptr &&
            player->team != death->wreck.team)
            request(player->id, "boss_down", death->wreck.identity());
    }
}

}  // namespace toroids
