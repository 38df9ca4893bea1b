// How states and pickups look, from assets/art.toml.
#pragma once

#include "content/definition_table.hpp"
#include "content/game_rules.hpp"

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
struct ShipPose {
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
struct BackdropDef {
    enum class LandmarkKind : std::uint8_t { None, Planet, Wheel, Galaxy };

    Colour grid;
    std::array<Colour, 2> haze;
    LandmarkKind landmark = LandmarkKind::None;
    Colour colour;  ///< of that, and of the act's name in menus
};

struct ArtDefs {
    DefinitionTable<PoseId, ShipPose> poses;
    PerPickupKind<Icon> pickups;
    DefinitionTable<BackdropId, BackdropDef> backdrops;  ///< the first is the default
};

ArtDefs read_art(const TomlNode& root);

}  // namespace toroids
