// A spatial index of the world's ships, with a list of members for each squad, so that code which
// runs for every ship, squad or pickup need not scan all ships. The index is valid until a ship
// moves, spawns or is removed. rebuild() reuses its memory.
#pragma once

#include <span>

#include "sim/world/world.hpp"
#include "toroids/ai/space/neighbour_grid.hpp"

namespace toroids {

class ShipSpatialIndex {
public:
    /// The most often read fields of a Ship, in an eighth of the memory.
    struct ShipSummary {
        Mover mover;
        ShipId id{};
        ShipTypeId type{};
        TeamId team{};
        bool in_squad = false;
        bool is_mounted = false;
        bool is_fixture = false;
        bool is_armoured = false;        ///< The ship's turrets protect its hull.
        bool is_special_target = false;  ///< The ship is a lure, a fixture or a Wingman.
        bool is_stealthy =
            false;  ///< A perk changes how the ship is seen (sim/combat/stealth.hpp).
        float engine_noise = 0;
    };
    /// An index into World::ships.
    using IndexIntoShips = std::uint32_t;

    explicit ShipSpatialIndex(const Space& space);

    void rebuild(const World& world, const GameContent& content);

    const ShipSummary& operator[](IndexIntoShips ship) const { return summaries_[ship]; }

    /// Calls `visit(IndexIntoShips)` for each ship whose centre is within `radius`. The order is
    /// unspecified, and no result may depend on it.
    template <class Visit>
    void for_each_near(Point centre, float radius, Visit visit) const {
        grid_.for_each_within(centre, radius, visit);
    }
    /// Returns the ships within `radius` that satisfy `predicate(IndexIntoShips)`, in index order.
    template <class Predicate>
    SmallVector<IndexIntoShips, 128> near(Point centre, float radius, Predicate predicate) const {
        SmallVector<IndexIntoShips, 128> found;
        for_each_near(centre, radius, [&](IndexIntoShips ship) {
            if (predicate(ship)) found.push_back(ship);
        });
        std::ranges::sort(found);
        return found;
    }

    void show_query(Point centre, float radius, ai::DebugSink debug) const {
        grid_.show_query(centre, radius, debug);
    }

    /// Returns the squad's ships in index order.
    std::span<const IndexIntoShips> members(SquadId squad) const;
    /// Same as strength_of() in squad_spawning.hpp. Returns 0 for a squad that is not in the world.
    float strength(SquadId squad) const;
    std::span<const IndexIntoShips> depots() const { return depots_; }
    float largest_radius() const { return largest_radius_; }
    float loudest_engine() const { return loudest_engine_; }

private:
    struct SquadMembers {
        SquadId id{};
        int full_size = 1;
        std::uint32_t first = 0;  // The squad's first index in members_.
        std::uint32_t count = 0;
        std::uint32_t pending = 0;
    };

    void group_by_squad(const World& world);

    ai::NeighbourGrid grid_;
    std::vector<ShipSummary> summaries_;
    std::vector<SquadMembers> squads_;
    // Used only during rebuild().
    std::vector<std::pair<SquadMembers*, IndexIntoShips>> memberships_;
    std::vector<IndexIntoShips> members_;
    std::vector<IndexIntoShips> depots_;
    float largest_radius_ = 0;
    float loudest_engine_ = 0;
};

}  // namespace toroids
