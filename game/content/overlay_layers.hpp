// The debug overlay layers: their names, keys and colours.
#pragma once

#include <array>
#include <string_view>

#include "content/units.hpp"
#include "toroids/ai/debug/sink.hpp"

namespace toroids {

struct OverlayLayer {
    ai::Layer layer;
    std::string_view name;
    std::string_view keys;  ///< each key toggles the layer; a shared key toggles a group
    Colour colour;
    std::string_view meaning;
};

/// In ai::Layer's order.
inline constexpr std::array<OverlayLayer, 13> overlay_layers{{
    {ai::Layer::States, "states", "1", rgb(0xffffff), "state, stack, last change and why"},
    {ai::Layer::Senses, "senses", "2", rgb(0xffd45c), "sight, hearing, memory, reaction time"},
    {ai::Layer::Steering, "steering", "3", rgb(0x62ff8c),
     "wanted push, velocity, escapes (and aim)"},
    {ai::Layer::Aim, "aim", "3-", rgb(0xff6c9c), "target, and where the shot will meet it"},
    {ai::Layer::Wrap, "wrap", "4", rgb(0x46e6ff), "flat (dashed) against wrapped (arrow)"},
    {ai::Layer::Formations, "formations", "5", rgb(0xffa8e0),
     "squad state, anchor, slots, neighbours"},
    {ai::Layer::Navigation, "navigation", "6", rgb(0x7ca8ff),
     "tiles, regions, paths, claimed cells"},
    {ai::Layer::Triggers, "triggers", "7", rgb(0xffe890), "triggers, scripts, messages in flight"},
    {ai::Layer::Plans, "plans", "8", rgb(0xa0ffe0),
     "goals, plans, orders, trees, scores, director"},
    {ai::Layer::Rules, "rules", "9", rgb(0xffb070), "working memory, rules chosen (and barks)"},
    {ai::Layer::Barks, "barks", "9=", rgb(0xd8b8ff), "the line on the air, and what went unsaid"},
    {ai::Layer::Physics, "physics", "0", rgb(0xb4c85a), "Box2D's shapes, the neighbour grid"},
    {ai::Layer::Intent, "intent", "`", rgb(0xffd9a0), "what each enemy means to do"},
}};

}  // namespace toroids
