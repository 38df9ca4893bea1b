#pragma once

#include <cstdint>

namespace toroids {

// Drawn from one counter, so no two things share a number.
enum class RockId : std::uint32_t {};
enum class ShipId : std::uint32_t {};
enum class PickupId : std::uint32_t {};
enum class SquadId : std::uint32_t {};
enum class SortieId : std::uint32_t {};
/// An index into World::players.
enum class PlayerSeat : std::uint8_t {};

}  // namespace toroids
