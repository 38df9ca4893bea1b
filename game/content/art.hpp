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

enum class BackdropId : std::uint8_t {};

/// What lies behind a level.
struct Scenery {
    enum class Landmark : std::uint8_t { None, Planet, Wheel, Galaxy };

    Colour grid;
    std::array<Colour, 2> haze;
    Landmark landmark = Landmark::None;
    Colour colour;  ///< of that, and of the act's name in menus
};

struct Art {
    Catalogue<PoseId, Pose> poses;
    PerItem<Icon> pickups;
    Catalogue<BackdropId, Scenery> backdrops;  ///< the first is the default
};

Art read_art(const Node& root);

}  // namespace toroids
