// The appearance of ship poses, pickups and backdrops, from assets/art.toml.
#pragma once

#include "content/definition_table.hpp"
#include "content/game_rules.hpp"

namespace toroids {

enum class PoseId : std::uint16_t {};

enum class StateTelegraphEffect : std::uint8_t {
    None,
    Search,
    Afterburner,
    Smoke,
    Tractor,
    Vent,
    Echo,
    Scent,
    Signal,
    Cover
};

/// How a ship looks in a state. The pose telegraphs the AI's state without the debug overlays.
struct ShipStateAppearance {
    Angle sweep;  ///< wing sweep; forwards is positive
    Colour eye;
    StateTelegraphEffect effect = StateTelegraphEffect::None;
};

struct Icon {
    Colour colour;
    std::vector<Polyline> lines;
};

enum class BackdropId : std::uint8_t {};

/// The background art of a level.
struct BackdropDef {
    enum class LandmarkKind : std::uint8_t { None, Planet, Wheel, Galaxy };

    Colour grid;
    std::array<Colour, 2> haze;
    LandmarkKind landmark = LandmarkKind::None;
    Colour colour;  ///< the colour of the landmark, and of the act's name in menus
};

struct ArtDefs {
    DefinitionTable<PoseId, ShipStateAppearance> poses;
    PerPickupKind<Icon> pickups;
    DefinitionTable<BackdropId, BackdropDef> backdrops;  ///< the first is the default
};

ArtDefs read_art(const TomlNode& root);

}  // namespace toroids
