// What the perks of one player's ship work on, in one step.
#pragma once

#include "sim/step_context.hpp"

namespace toroids {

/// A ship that a perk adds. It is spawned after all perks have run, since spawning moves the ships.
struct PerkSpawn {
    ShipSpawn what;
    Ship ship;  ///< As spawn_ship() takes it.
};

/// What one perk works on: a player's ship, after the events of this step.
struct PerkContext {
    const StepContext& step;
    Ship& ship;
    const ShipType& type;
    const PerkStats& stats;
    const PerkRules& rules;
    std::vector<PerkSpawn>& spawns;

    /// Returns the first event of this kind that happened to the ship in this step, or null.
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

    /// Returns the enemy that the ship destroyed in `event`, or null if it is any other event.
    const Ship* kill_in(const Event& event) const {
        const auto* kill = std::get_if<event::ShipDestroyed>(&event);
        const bool counts = kill != nullptr && dealt(kill->damage) && kill->wreck.team != ship.team;
        return counts ? &kill->wreck : nullptr;
    }

    /// Returns the bodies of the enemies that the ship has destroyed in this step.
    SmallVector<RigidBody, 8> kills() const {
        SmallVector<RigidBody, 8> wrecks;
        for (const Event& event : step.events) {
            if (const Ship* wreck = kill_in(event)) wrecks.push_back(wreck->body);
        }
        return wrecks;
    }

    bool has_begun_dash() const { return ship.ramming_until == step.world.now + rules.dash_time; }
    bool was_struck() const { return ship.last_struck == step.world.now; }

    void announce(event::PerkUsed::Kind kind, Point at) const {
        step.emit(event::PerkUsed{ship.identity(), kind, at});
    }

    Point behind_ship() const {
        const World& world = step.world;
        const float radius = type.hull.shape.radius;
        return world.space.moved(
            ship.body.at,
            world.level_map->terrain().reach(
                {ship.body.at, direction(ship.body.angle) * (-2.8f * radius)}, radius));
    }
};

}  // namespace toroids
