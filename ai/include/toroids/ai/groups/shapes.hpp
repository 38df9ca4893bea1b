// The shapes of formations. A pattern makes slots for any number of ships; a fixed shape lists
// them. Either can hold a smaller formation in each slot.
//
// Offsets are from the anchor, with x forwards and y to starboard. The first slot is the leader's,
// and is on the anchor, except in a ring or an arc, which leave the anchor free for their ward.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "toroids/ai/core/small_vector.hpp"
#include "toroids/ai/space/vec2.hpp"

namespace toroids::ai {

/// The caller numbers its own kinds of ship.
enum class Role : std::uint16_t {};

struct FormationSlot {
    Vec2 offset;
    std::optional<Role> role;  ///< the kind of ship that it is meant for
};

enum class Pattern : std::uint8_t { Wedge, Line, Column, Ring, Arc, Box, Fixed };

struct FormationShape {
    Pattern pattern = Pattern::Wedge;
    float spacing = 1;                 ///< between neighbours
    float least_radius = 0;            ///< of a ring or an arc
    std::vector<FormationSlot> fixed;  ///< for Fixed; any more ships make a column behind these

    /// For a formation of formations: each slot holds `group` ships in the shape `each`.
    std::shared_ptr<const FormationShape> each;
    std::size_t group = 1;
};

using FormationSlots = SmallVector<FormationSlot, 16>;

FormationSlots lay_out(const FormationShape& shape, std::size_t count);

}  // namespace toroids::ai
