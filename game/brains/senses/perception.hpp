// The polled senses: the only place where a brain looks at the real world.
#pragma once

#include <vector>

#include "brains/mind.hpp"
#include "sim/world/ship_index.hpp"

namespace toroids {

/// `seconds`, or the time that something this fast takes to go three times across the
/// arena. Following it farther would mean looking at hundreds of its images.
inline float seconds_in_view(const Torus& torus, Vec2 velocity, float seconds) {
    const float farthest = 3 * std::max(torus.size().x, torus.size().y);
    if (length_squared(velocity) * seconds * seconds <= farthest * farthest) return seconds;
    return farthest / length(velocity);
}

/// The world, indexed once a tick for all who look at it. The world must not change meanwhile.
class PerceptionSystem {
public:
    PerceptionSystem(const World& world, const GameContent& content);

    /// Indexes a world of the same size afresh, in the same memory.
    void update(const World& world, const GameContent& content);

    const World& world() const { return *world_; }
    const GameContent& content() const { return *content_; }
    const ShipIndex& census() const { return census_; }

    struct PerceptionResult {
        Percept percept;
        const Ship* heard = nullptr;  ///< the nearest enemy whose engine it hears
    };

    /// `before` is the ship's last percept: it keeps to a target or pickup that is still good. It
    /// looks for its squad's `quarry` first.
    PerceptionResult perceive(const Ship& ship, const SenseParams& senses, const Percept& before,
                              std::optional<ShipId> quarry) const;

    /// How well `ship` can see a place.
    ai::SightResult look(const Ship& ship, const SenseParams& senses, Point at) const;
    /// How far off another ship can be and still reach one of these senses.
    float reach_of(const SenseParams& senses) const;

private:
    // The other ships within reach of any of one ship's senses, found once for them all.
    struct NearbyShips {
        struct NearbyShip {
            ShipIndex::ShipNumber ship;
            float squared_distance;
        };
        SmallVector<NearbyShip, 256> mates;
        SmallVector<NearbyShip, 256> foes;
    };

    // Whatever way it faces, a ship notices what is about to hit it: nobody should look stupid.
    static constexpr float hazard_range = 560;

    NearbyShips company_of(const Ship& ship, const SenseParams& senses) const;
    float hearing_of(const SenseParams& senses) const;
    // In a restless world every engine can be heard.
    const Ship* listen(const SenseParams& senses, const NearbyShips& company) const;

    // hazard_perception.cpp
    void note_hazards(const Ship& ship, const NearbyShips& company, Percept& percept) const;
    void note_bombs(const Ship& ship, const Mover& self, float reach, Percept& percept) const;
    void note_flockmates(const Ship& ship, const SenseParams& senses, const NearbyShips& company,
                         Percept& percept) const;
    // tactical_scan.cpp
    void survey(const Ship& ship, float range, const NearbyShips& company,
                TacticalScan& found) const;

    void note_lead(const Ship& ship, Percept& percept) const;
    std::optional<ai::Breadcrumb> sniff(const Ship& ship, const SenseParams& senses) const;
    bool is_walled_off(const Ship& ship, Point at) const {
        return !world_->chart->is_clear(ship.body.at, at);
    }
    std::optional<Sighting<ShipId>> find_enemy(const Ship& ship, const SenseParams& senses,
                                               const NearbyShips& company, const Percept& before,
                                               std::optional<ShipId> quarry) const;
    std::optional<Sighting<RockId>> find_rock(const Ship& ship, const SenseParams& senses,
                                              const Percept& before,
                                              const std::optional<Sighting<ShipId>>& enemy) const;
    std::optional<Sighting<PickupId>> find_pickup(const Ship& ship, const SenseParams& senses,
                                                  const Percept& before) const;

    const World* world_ = nullptr;
    const GameContent* content_ = nullptr;
    ShipIndex census_;
    ai::NeighbourGrid rocks_;
    ai::NeighbourGrid shots_;
    ai::NeighbourGrid mines_;
    ai::NeighbourGrid pickups_;
};

}  // namespace toroids
