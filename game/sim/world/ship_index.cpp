#include "sim/world/ship_index.hpp"

namespace toroids {
namespace {

constexpr float cell_size = 400;
// The loudness of an engine at full thrust, relative to a shot.
constexpr float engine_loudness = 0.6f;

}  // namespace

ShipSpatialIndex::ShipSpatialIndex(const Space& space) : grid_(space, cell_size) {}

void ShipSpatialIndex::rebuild(const World& world, const GameContent& content) {
    squads_.clear();
    for (const SquadState& squad : world.squads) squads_.push_back({squad.id, squad.full_size});
    summaries_.resize(world.ships.size());
    memberships_.clear();
    depots_.clear();
    largest_radius_ = loudest_engine_ = 0;
    SquadMembers* squad_members = nullptr;
    for (IndexIntoShips i = 0; i < summaries_.size(); ++i) {
        const Ship& ship = world.ships[i];
        const ShipType& type = type_of(ship, content);
        const float noise =
            ship.perks.is_cloaked
                ? 0
                : engine_loudness * std::abs(ship.controls.thrust) * type.perks.noise;
        summaries_[i] = {{ship.body.at, ship.body.velocity, type.hull.shape.radius},
                         ship.id,
                         ship.type,
                         ship.team,
                         ship.squad.has_value(),
                         ship.mount.has_value(),
                         type.hull.fixture,
                         ship.turrets > 0,
                         type.hull.lure || type.hull.fixture || type.hull.wingman,
                         ship.seat && (ship.perks.is_cloaked || ship.perks.false_sighting ||
                                       type.perks.visibility != 1),
                         noise};
        largest_radius_ = std::max(largest_radius_, type.hull.shape.radius);
        loudest_engine_ = std::max(loudest_engine_, noise);
        if (type.hull.depot) depots_.push_back(i);
        if (!ship.squad) continue;
        // A squad's ships usually spawn together and so are adjacent. Try the last squad first.
        if (squad_members == nullptr || squad_members->id != *ship.squad)
            squad_members = find_by_id(squads_, *ship.squad);
        if (squad_members) memberships_.emplace_back(squad_members, i);
    }
    grid_.rebuild(summaries_, [](const ShipSummary& summary) { return summary.mover.at; });
    group_by_squad(world);
}

// A counting sort of the ships by squad.
void ShipSpatialIndex::group_by_squad(const World& world) {
    for (const auto& [squad_members, ship] : memberships_) ++squad_members->count;
    std::uint32_t first = 0;
    for (SquadMembers& squad_members : squads_) {
        squad_members.first = first;
        first += std::exchange(squad_members.count, 0);
    }
    members_.resize(memberships_.size());
    for (const auto& [squad_members, ship] : memberships_)
        members_[squad_members->first + squad_members->count++] = ship;
    memberships_.clear();
    for (const PendingSpawn& spawn : world.pending_spawns) {
        if (SquadMembers* squad_members = spawn.squad ? find_by_id(squads_, *spawn.squad) : nullptr)
            ++squad_members->pending;
    }
}

std::span<const ShipSpatialIndex::IndexIntoShips> ShipSpatialIndex::members(SquadId squad) const {
    const SquadMembers* squad_members = find_by_id(squads_, squad);
    return squad_members ? std::span(members_).subspan(squad_members->first, squad_members->count)
                         : std::span<const IndexIntoShips>();
}

float ShipSpatialIndex::strength(SquadId squad) const {
    const SquadMembers* squad_members = find_by_id(squads_, squad);
    return squad_members ? static_cast<float>(squad_members->count + squad_members->pending) /
                               static_cast<float>(squad_members->full_size)
                         : 0;
}

}  // namespace toroids
