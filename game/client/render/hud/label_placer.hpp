// Places labels beside the things that they name, and keeps them there from frame to frame.
//
// A label sits in one of a fixed set of *slots* round its anchor. It keeps its slot until a ship, a
// part of the HUD or an older label is in the way. Two kinds of hysteresis stop it from jumping
// about: it needs more room to enter a slot than to stay in one, and it waits between moves. A
// label with nowhere to be is not shown.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "client/render/keep_clear_zones.hpp"
#include "toroids/ai/debug/sink.hpp"

namespace toroids {

/// Identifies a label from one frame to the next.
struct LabelKey {
    std::uint32_t subject = 0;
    std::optional<ai::Layer> layer;  ///< Empty for a radio caption.
    int index = 0;                   ///< Tells apart the labels of one subject in one layer.

    friend auto operator<=>(const LabelKey&, const LabelKey&) = default;
};

/// All positions and lengths are in pixels.
struct LabelRequest {
    LabelKey key;
    Vec2 anchor;
    float radius = 0;  ///< The label stays outside this circle round the anchor.
    Vec2 size;
    Vec2 busy_side;  ///< A unit direction that the label avoids if it can, or zero.
};

/// The room that there is for labels in one frame, in pixels.
struct LabelSpace {
    ai::Box bounds;
    const KeepClearZones* zones = nullptr;
    std::vector<ai::Box> occupied;
    float ui_scale = 1;  ///< Pixels per UI unit.
};

class LabelPlacer {
public:
    struct LabelSlot {
        std::size_t index = 0;
        float entered_at = 0;  ///< The game's clock, in seconds.
        float wanted_at = 0;   ///< When the label was last requested.
    };

    /// Returns a box for each request, or nothing for a label that must be left out. Earlier
    /// requests get the first choice of free slots. `time` is the game's clock in seconds.
    std::vector<std::optional<ai::Box>> place(std::span<const LabelRequest> requests,
                                              LabelSpace space, float time);

    const std::map<LabelKey, LabelSlot>& slots() const { return slots_; }

private:
    std::optional<ai::Box> keep_slot(const LabelRequest& request, const LabelSpace& space);
    std::optional<ai::Box> take_new_slot(const LabelRequest& request, const LabelSpace& space);

    std::map<LabelKey, LabelSlot> slots_;
    float time_ = -1;
    bool is_paused_ = false;
};

/// Whether two boxes are nearer to each other than `gap` on both axes.
bool boxes_overlap(const ai::Box& a, const ai::Box& b, float gap = 0);

}  // namespace toroids
