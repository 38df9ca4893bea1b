// The world's ships, indexed by place and by squad, so that nothing which runs for each ship, squad
// or pickup has to look at all of them. It holds until a ship moves, comes or goes, and reuses its
// memory when it is taken again.
#pragma once

#include <span>

#include "sim/world/world.hpp"
#include "toroids/ai/space/neighbour_grid.hpp"

namespace toroids {

class ShipIndex {
public:
    /// What others most often ask of a ship, in an eighth of the memory.
    struct ShipSummary {
        Mover mover;
        ShipId id{};
        ShipTypeId type{};
        TeamId team{};
        bool in_squad = false;
        bool is_mounted = false;
        bool is_fixture = false;
        bool is_armoured = false;  ///< by its turrets
        bool is_unusual = false;   ///< as a target: a lure, a fixture or a Wingman
        float engine_noise = 0;
    };
    /// Into World::ships.
    using ShipNumber = std::uint32_t;

    explicit ShipIndex(const Torus& torus);

    void take(const World& world, const GameContent& content);

    const ShipSummary& operator[](ShipNumber ship) const { return entries_[ship]; }

    /// Calls `visit(Index)` for each ship whose centre is within `radius`, in no order that a
    /// result may depend on.
    template <class Visit>
    void for_each_near(Point centre, float radius, Visit visit) const {
        grid_.for_each_within(centre, radius, visit);
    }
    /// Those of them that `suits(Index)`, in order.
    template <class Suits>
    SmallVector<ShipNumber, 128> near(Point centre, float radius, Suits suits) const {
        SmallVector<ShipNumber, 128> found;
        for_each_near(centre, radius, [&](ShipNumber ship) {
            if (suits(ship)) found.push_back(ship);
        });
        std::ranges::sort(found);
        return found;
    }

    void show_query(Point centre, float radius, ai::DebugSink debug) const {
        grid_.show_query(centre, radius, debug);
    }

    /// In order.
    std::span<const ShipNumber> members(SquadId squad) const;
    /// As strength_of() in squad_state.hpp; zero for a squad that is not in the world.
    float strength(SquadId squad) const;
    std::span<const ShipNumber> depots() const { return depots_; }
    float largest_radius() const { return largest_radius_; }
    float loudest_engine() const { return loudest_engine_; }

private:
    struct SquadMembers {
        SquadId id{};
        int full = 1;
        std::uint32_t first = 0;  // of its members
        std::uint32_t count = 0;
        std::uint32_t arriving = 0;
    };

    void call_rolls(const World& world);

    ai::NeighbourGrid grid_;
    std::vector<ShipSummary> entries_;
    std::vector<SquadMembers> rolls_;
    std::vector<std::pair<SquadMembers*, ShipNumber>>
        enlisted_;  // only while the rolls are being called
    std::vector<ShipNumber> members_;
    std::vector<ShipNumber> depots_;
    float largest_radius_ = 0;
    float loudest_engine_ = 0;
};

}  // namespace toroids
