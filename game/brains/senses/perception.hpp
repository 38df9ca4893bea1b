// The polled senses: sight, engine noise, scent, nearby hazards and the tactical scan. Each ship
// polls them once per perception period, and acts on the Percept after its reaction delay.
//
// Actions and facts cannot read the World (see agent_context.hpp), but other AI code does:
// - hearing.hpp turns a step's events into stimuli, which have the same reaction delay.
// - full_arena_view.hpp gives a brain with the sense `panorama` the whole arena, with no delay.
// - think.cpp puts the ship's own state, the level map, the time and level-wide facts (stalemate,
//   director phase, difficulty) into the AgentContext.
// - squads/ reads the true state of a squad's ships, its escortee, its relay and nearby allies.
// - barks/ reads the World to choose speakers and to fill in the facts of a query.
#pragma once

#include <vector>

#include "brains/mind.hpp"
#include "sim/world/ship_index.hpp"

namespace toroids {

/// Limits a prediction to the time that an object at `velocity` takes to cross the arena three
/// times. A longer prediction would have to test hundreds of its wrapped images.
inline float clamp_prediction_seconds(const Space& space, Vec2 velocity, float seconds) {
    const float max_distance = 3 * std::max(space.size().x, space.size().y);
    if (length_squared(velocity) * seconds * seconds <= max_distance * max_distance) return seconds;
    return max_distance / length(velocity);
}

/// Holds spatial indices of the World, which are rebuilt once per tick and shared by all ships. The
/// World must not change while they are in use.
class PerceptionSystem {
public:
    PerceptionSystem(const World& world, const GameContent& content);

    /// Rebuilds the indices in their existing storage. The arena's size must be the same as before.
    void update(const World& world, const GameContent& content);

    const World& world() const { return *world_; }
    const GameContent& content() const { return *content_; }
    const ShipSpatialIndex& ship_index() const { return ship_index_; }

    struct PerceptionResult {
        Percept percept;
        /// The nearest enemy whose engine is audible, or null.
        const Ship* heard_enemy = nullptr;
    };

    /// `previous` is the ship's last percept. Its target and its pickup are favoured, for
    /// hysteresis. The squad's `focus_target` is also favoured.
    PerceptionResult perceive(const Ship& ship, const SenseParams& senses, const Percept& previous,
                              std::optional<ShipId> focus_target) const;

    /// Tests whether `ship` can see a point, given its sight cone, walls, nebulae and rocks.
    ai::SightResult test_visibility(const Ship& ship, const SenseParams& senses, Point at) const;
    /// The greatest distance at which any of these senses can detect another ship.
    float max_sense_range(const SenseParams& senses) const;

private:
    // The other ships within max_sense_range(). One spatial query serves all of a ship's senses.
    struct NearbyShips {
        struct NearbyShip {
            ShipSpatialIndex::IndexIntoShips ship;
            float squared_distance;
        };
        SmallVector<NearbyShip, 256> allies;
        SmallVector<NearbyShip, 256> enemies;
    };

    // A ship perceives hazards within this range whichever way it faces, because a ship that flies
    // into what it has not seen looks stupid.
    static constexpr float hazard_range = 560;

    NearbyShips find_nearby_ships(const Ship& ship, const SenseParams& senses) const;
    float hearing_range_of(const SenseParams& senses) const;
    // During a stalemate every engine is audible, at any distance.
    const Ship* find_audible_enemy(const SenseParams& senses, const NearbyShips& nearby) const;

    // These three are defined in hazard_perception.cpp.
    void collect_hazards(const Ship& ship, const NearbyShips& nearby, Percept& percept) const;
    void collect_bombs(const Ship& ship, const Mover& self, float reach, Percept& percept) const;
    void collect_flockmates(const Ship& ship, const SenseParams& senses, const NearbyShips& nearby,
                            Percept& percept) const;
    // Defined in tactical_scan.cpp.
    void run_tactical_scan(const Ship& ship, float range, const NearbyShips& nearby,
                           TacticalScan& scan) const;

    void find_follow_target(const Ship& ship, Percept& percept) const;
    void find_tell(const Ship& ship, const SenseParams& senses, const NearbyShips& nearby,
                   Percept& percept) const;
    std::optional<ai::Breadcrumb> find_breadcrumb(const Ship& ship,
                                                  const SenseParams& senses) const;
    bool is_walled_off(const Ship& ship, Point at) const {
        return !world_->level_map->has_line_of_fire(ship.body.at, at);
    }
    std::optional<Sighting<ShipId>> find_enemy(const Ship& ship, const SenseParams& senses,
                                               const NearbyShips& nearby, const Percept& previous,
                                               std::optional<ShipId> focus_target) const;
    std::optional<Sighting<RockId>> find_rock(const Ship& ship, const SenseParams& senses,
                                              const Percept& previous,
                                              const std::optional<Sighting<ShipId>>& enemy) const;
    std::optional<Sighting<PickupId>> find_pickup(const Ship& ship, const SenseParams& senses,
                                                  const Percept& previous) const;

    const World* world_ = nullptr;
    const GameContent* content_ = nullptr;
    ShipSpatialIndex ship_index_;
    ai::NeighbourGrid rocks_;
    ai::NeighbourGrid shots_;
    ai::NeighbourGrid mines_;
    ai::NeighbourGrid pickups_;
};

}  // namespace toroids
