// Formation patterns. A scalable pattern generates slots for any number of ships, and a fixed shape
// lists its slots. Either can hold a smaller formation in each slot.
//
// Offsets are from the anchor, with x forwards and y to the right. The first slot is the leader's,
// and is on the anchor, except in a ring or an arc, which leave the anchor free for an escorted
// ship.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/space/vec2.hpp"

namespace toroids::ai {

/// A kind of ship, for slot roles. The caller chooses the numbers.
enum class Role : std::uint16_t {};

struct FormationSlot {
    Vec2 offset;
    std::optional<Role> role;  ///< The kind of ship that the slot is meant for.
};

enum class Pattern : std::uint8_t { Wedge, Line, Column, Ring, Arc, Box, Fixed };

struct FormationShape {
    Pattern pattern = Pattern::Wedge;
    float spacing = 1;       ///< The distance between neighbouring slots.
    float least_radius = 0;  ///< For a ring or an arc.
    /// The slots of a Fixed pattern. Extra ships form a column behind them.
    std::vector<FormationSlot> fixed;

    /// For a formation of formations: each slot holds `group` ships in the shape `each`.
    std::shared_ptr<const FormationShape> each;
    std::size_t group = 1;
};

using FormationSlots = SmallVector<FormationSlot, 16>;

/// Builds `count` slots in a shape. Throws std::invalid_argument if a distance in the shape is
/// negative or not finite, if `group` is zero, or if the shape contains itself.
FormationSlots lay_out(const FormationShape& shape, std::size_t count);

}  // namespace toroids::ai
