// The polled senses: the only place where a brain looks at the real world.
#pragma once

#include <vector>

#include "brains/mind.hpp"
#include "toroids/ai/space/neighbour_grid.hpp"

namespace toroids {

/// The world, indexed once a tick for all who look at it. The world must not change meanwhile.
class Surroundings {
public:
    Surroundings(const World& world, const Content& content);

    const World& world() const { return world_; }
    const Content& content() const { return content_; }

    /// `before` is the ship's last percept: it keeps to a target or pickup that is still good. It
    /// looks for its squad's `quarry` first.
    Percept perceive(const Ship& ship, const Senses& senses, const Percept& before,
                     std::optional<ShipId> quarry = {}) const;

    /// How well `ship` can see a place.
    ai::Look look(const Ship& ship, const Senses& senses, Point at) const;

    /// The nearest enemy whose engine can be heard, or null. In a restless world all can be.
    const Ship* listen(const Ship& ship, const Senses& senses) const;

private:
    template <class Thing>
    std::vector<const Thing*> near(const std::vector<Thing>& things, const ai::NeighbourGrid& grid,
                                   Point centre, float radius) const;

    void note_hazards(const Ship& ship, Percept& percept) const;
    void note_lead(const Ship& ship, Percept& percept) const;
    void note_flockmates(const Ship& ship, const Senses& senses, Percept& percept) const;
    std::optional<ai::Crumb> sniff(const Ship& ship, const Senses& senses) const;
    bool is_walled_off(const Ship& ship, Point at) const;
    std::optional<Sighting<ShipId>> find_enemy(const Ship& ship, const Senses& senses,
                                               const Percept& before,
                                               std::optional<ShipId> quarry) const;
    std::optional<Sighting<RockId>> find_rock(const Ship& ship, const Senses& senses,
                                              const Percept& before,
                                              const std::optional<Sighting<ShipId>>& enemy) const;
    std::optional<Sighting<PickupId>> find_pickup(const Ship& ship, const Senses& senses,
                                                  const Percept& before) const;

    const World& world_;
    const Content& content_;
    ai::NeighbourGrid rocks_;
    ai::NeighbourGrid ships_;
    ai::NeighbourGrid shots_;
};

}  // namespace toroids
