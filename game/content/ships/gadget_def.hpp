// Gadgets are a ship's abilities besides its gun. Each costs energy and has a wind-up.
//
// To add a gadget, give it an enumerator and a row here, a case in apply_gadget()
// (sim/combat/gadgets.cpp), and its numbers in assets/rules.toml.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "content/units.hpp"

namespace toroids {

/// Replays store these numbers, so a new gadget goes last.
enum class Gadget : std::uint8_t { Dock, Shove, Mine, Charge, Mend, Shield, Supply, Launch, Ram };

/// What a gadget must be aimed at. The target has to be in range, with no wall in the way.
enum class GadgetTargetKind : std::uint8_t { None, Ally, Depot, Rock, Place };

/// How a gadget's wind-up is drawn. It also chooses the sound and effect of its use.
enum class GadgetTelegraph : std::uint8_t {
    Beam,   ///< A beam to the target.
    Drop,   ///< A dashed line to the place where an explosive will land.
    Throw,  ///< A beam to a rock, and the lane that the rock will take.
    Pulse,  ///< A ring that closes on the ship.
    Lane,   ///< The area that the ship will sweep.
};

struct GadgetDef {
    std::string_view name;
    /// The gadget's keys in rules.toml, besides `wind_up` and `energy`.
    BoundedVector<std::string_view, 4> rule_keys;
    GadgetTargetKind target{};
    bool is_attack = false;  ///< An attack needs an attack token, and a hit interrupts it.
    GadgetTelegraph telegraph{};
    Colour beam_colour;  ///< For a Beam: the colour of the pickup that has the same effect.
};

/// In the order of the Gadget enumeration.
inline constexpr auto gadget_defs = std::to_array<GadgetDef>({
    {.name = "dock",
     .rule_keys = {"range", "repair"},
     .target = GadgetTargetKind::Depot,
     .telegraph = GadgetTelegraph::Beam,
     .beam_colour = rgb(0x62ff8c)},
    {.name = "shove",
     .rule_keys = {"range", "speed", "lasts"},
     .target = GadgetTargetKind::Rock,
     .is_attack = true,
     .telegraph = GadgetTelegraph::Throw},
    {.name = "mine",
     .rule_keys = {"range", "fuse", "radius", "damage"},
     .target = GadgetTargetKind::Place,
     .telegraph = GadgetTelegraph::Drop},
    {.name = "charge",
     .rule_keys = {"range", "fuse", "radius", "damage"},
     .target = GadgetTargetKind::Rock,
     .is_attack = true,
     .telegraph = GadgetTelegraph::Drop},
    {.name = "mend",
     .rule_keys = {"range", "repair"},
     .target = GadgetTargetKind::Ally,
     .telegraph = GadgetTelegraph::Beam,
     .beam_colour = rgb(0x62ff8c)},
    {.name = "shield",
     .rule_keys = {"range", "lasts"},
     .target = GadgetTargetKind::Ally,
     .telegraph = GadgetTelegraph::Beam,
     .beam_colour = rgb(0x6cb4ff)},
    {.name = "supply",
     .rule_keys = {"range"},
     .target = GadgetTargetKind::Ally,
     .telegraph = GadgetTelegraph::Beam,
     .beam_colour = rgb(0xffd45c)},
    {.name = "launch", .rule_keys = {"count"}, .telegraph = GadgetTelegraph::Pulse},
    {.name = "ram",
     .rule_keys = {"speed", "lasts"},
     .is_attack = true,
     .telegraph = GadgetTelegraph::Lane},
});

template <class T>
using PerGadget = std::array<T, gadget_defs.size()>;

constexpr const GadgetDef& gadget_def(Gadget gadget) { return gadget_defs.at(index_of(gadget)); }
constexpr bool is_attack(Gadget gadget) { return gadget_def(gadget).is_attack; }

}  // namespace toroids
