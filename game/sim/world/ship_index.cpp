#include "sim/world/ship_index.hpp"

namespace toroids {
namespace {

constexpr float cell_size = 400;
// The loudness of an engine at full thrust, relative to a shot.
constexpr float engine_loudness = 0.6f;

}  // namespace

ShipIndex::ShipIndex(const Torus& torus) : grid_(torus, cell_size) {}

void ShipIndex::take(const World& world, const GameContent& content) {
    rolls_.clear();
    for (const SquadState& squad : world.squads) rolls_.push_back({squad.id, squad.full});
    entries_.resize(world.ships.size());
    enlisted_.clear();
    depots_.clear();
    largest_radius_ = loudest_engine_ = 0;
    SquadMembers* roll = nullptr;
    for (ShipNumber i = 0; i < entries_.size(); ++i) {
        const Ship& ship = world.ships[i];
        const ShipType& type = type_of(ship, content);
        const float noise = engine_loudness * std::abs(ship.controls.thrust) * type.perks.noise;
        entries_[i] = {{ship.body.at, ship.body.velocity, type.hull.shape.radius},
                       ship.id,
                       ship.type,
                       ship.team,
                       ship.squad.has_value(),
                       ship.mount.has_value(),
                       type.hull.fixture,
                       ship.turrets > 0,
                       type.hull.lure || type.hull.fixture || type.hull.wingman,
                       noise};
        largest_radius_ = std::max(largest_radius_, type.hull.shape.radius);
        loudest_engine_ = std::max(loudest_engine_, noise);
        if (type.hull.depot) depots_.push_back(i);
        if (!ship.squad) continue;
        // A squad's ships usually spawn together and so are adjacent. Try the last squad first.
        if (roll == nullptr || roll->id != *ship.squad) roll = find_by_id(rolls_, *ship.squad);
        if (roll) enlisted_.emplace_back(roll, i);
    }
    grid_.rebuild(entries_, [](const ShipSummary& entry) { return entry.mover.at; });
    call_rolls(world);
}

// A counting sort of the ships by squad.
void ShipIndex::call_rolls(const World& world) {
    for (const auto& [roll, ship] : enlisted_) ++roll->count;
    std::uint32_t first = 0;
    for (SquadMembers& roll : rolls_) {
        roll.first = first;
        first += std::exchange(roll.count, 0);
    }
    members_.resize(enlisted_.size());
    for (const auto& [roll, ship] : enlisted_) members_[roll->first + roll->count++] = ship;
    enlisted_.clear();
    for (const PendingSpawn& arrival : world.arrivals) {
        if (SquadMembers* roll = arrival.squad ? find_by_id(rolls_, *arrival.squad) : nullptr)
            ++roll->arriving;
    }
}

std::span<const ShipIndex::ShipNumber> ShipIndex::members(SquadId squad) const {
    const SquadMembers* roll = find_by_id(rolls_, squad);
    return roll ? std::span(members_).subspan(roll->first, roll->count)
                : std::span<const ShipNumber>();
}

float ShipIndex::strength(SquadId squad) const {
    const SquadMembers* roll = find_by_id(rolls_, squad);
    return roll ? static_cast<float>(roll->count + roll->arriving) / static_cast<float>(roll->full)
                : 0;
}

}  // namespace toroids
