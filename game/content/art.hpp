// How states and pickups look, from assets/art.toml.
#pragma once

#include "content/catalogue.hpp"
#include "content/rules.hpp"

namespace toroids {

enum class PoseId : std::uint16_t {};

enum class PoseEffect : std::uint8_t {
    None,
    Search,
    Afterburner,
    Smoke,
    Tractor,
    Vent,
    Echo,
    Scent,
    Signal
};

/// A state's body language: what the player can read of a ship's mind without the overlays.
struct Pose {
    Angle sweep;  ///< of the wings; forwards is positive
    Colour eye;
    PoseEffect effect = PoseEffect::None;
};

struct Icon {
    Colour colour;
    std::vector<Polyline> lines;
};

struct Art {
    Catalogue<PoseId, Pose> poses;
    PerItem<Icon> pickups;
};

Art read_art(const Node& root);

}  // namespace toroids
