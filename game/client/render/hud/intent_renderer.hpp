// Draws the shapes of the `intent` layer, which players read while they fly.
//
// A shot is small, bright and glowing. These shapes are broad, translucent and without glow, like
// the arrows on a battle map, so that one is never mistaken for the other.
#pragma once

#include "client/render/painter.hpp"
#include "toroids/ai/debug/sink.hpp"

namespace toroids {

struct IntentStyle {
    Colour colour;
    float ui_scale = 1;  ///< Arena units per UI unit.
    float time = 0;
    bool is_smooth = true;  ///< Whether an arrow's shaft is anti-aliased.
};

/// Returns false, and draws nothing, for a kind of shape that looks the same as in other layers.
bool draw_intent_shape(const Painter& painter, const ai::DebugShape& shape, Vec2 at,
                       const IntentStyle& style);

}  // namespace toroids
