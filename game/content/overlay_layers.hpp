// The debug overlay layers: their names, keys and colours.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "content/units.hpp"
#include "toroids/ai/debug/sink.hpp"

namespace toroids {

/// The library's debug layers under the game's names, and the game's own.
namespace layers {
inline constexpr ai::Layer senses = ai::Layer::Senses;
inline constexpr ai::Layer steering = ai::Layer::Steering;
inline constexpr ai::Layer aim = ai::Layer::Aim;
inline constexpr ai::Layer navigation = ai::Layer::Navigation;
inline constexpr ai::Layer plans = ai::Layer::Planning;
inline constexpr ai::Layer physics = ai::Layer::Neighbours;
inline constexpr ai::Layer states = ai::custom_layer(0);
inline constexpr ai::Layer wrap = ai::custom_layer(1);
inline constexpr ai::Layer formations = ai::custom_layer(2);
inline constexpr ai::Layer triggers = ai::custom_layer(3);
inline constexpr ai::Layer rules = ai::custom_layer(4);
inline constexpr ai::Layer barks = ai::custom_layer(5);
inline constexpr ai::Layer intent = ai::custom_layer(6);
}  // namespace layers

struct OverlayLayer {
    ai::Layer layer;
    std::string_view name;
    std::string_view keys;  ///< each key toggles the layer; a shared key toggles a group
    Colour colour;
    std::string_view meaning;
};

/// In the order of the legend.
inline constexpr std::array<OverlayLayer, 13> overlay_layers{{
    {layers::states, "states", "1", rgb(0xffffff), "state, stack, last change and why"},
    {layers::senses, "senses", "2", rgb(0xffd45c), "sight, hearing, memory, reaction time"},
    {layers::steering, "steering", "3", rgb(0x62ff8c), "wanted push, velocity, escapes (and aim)"},
    {layers::aim, "aim", "3-", rgb(0xff6c9c), "target, and where the shot will meet it"},
    {layers::wrap, "wrap", "4", rgb(0x46e6ff), "flat (dashed) against wrapped (arrow)"},
    {layers::formations, "formations", "5", rgb(0xffa8e0),
     "squad state, anchor, slots, neighbours"},
    {layers::navigation, "navigation", "6", rgb(0x7ca8ff), "tiles, regions, paths, claimed cells"},
    {layers::triggers, "triggers", "7", rgb(0xffe890), "triggers, scripts, messages in flight"},
    {layers::plans, "plans", "8", rgb(0xa0ffe0), "goals, plans, orders, trees, scores, director"},
    {layers::rules, "rules", "9", rgb(0xffb070), "working memory, rules chosen (and barks)"},
    {layers::barks, "barks", "9=", rgb(0xd8b8ff), "the line on the air, and what went unsaid"},
    {layers::physics, "physics", "0", rgb(0xb4c85a), "Box2D's shapes, the neighbour grid"},
    {layers::intent, "intent", "`", rgb(0xffd9a0), "what each enemy means to do"},
}};

/// `layer` must be one of `overlay_layers`.
constexpr const OverlayLayer& overlay_layer(ai::Layer layer) {
    return *std::ranges::find(overlay_layers, layer, &OverlayLayer::layer);
}

}  // namespace toroids
