// Strongly typed ids for the entities of a World.
#pragma once

#include <cstdint>

namespace toroids {

// All of these ids come from one counter, so no two entities share a number.
enum class RockId : std::uint32_t {};
enum class ShipId : std::uint32_t {};
enum class PickupId : std::uint32_t {};
enum class SquadId : std::uint32_t {};
enum class SortieId : std::uint32_t {};
/// Shots have a counter of their own, since the ids above set when each mind is updated.
enum class ShotId : std::uint32_t {};
/// A player's slot: an index into World::players.
enum class PlayerSeat : std::uint8_t {};

}  // namespace toroids
