// Tracks which debug overlays are on, and collects their shapes.
#pragma once

#include <optional>
#include <vector>

#include "content/overlay_layers.hpp"
#include "sim/world/ids.hpp"

namespace toroids {

struct OverlayRegion;
struct Match;

/// Which overlays the player has asked for.
struct OverlaySwitches {
    bool shown = false;
    ai::Layers chosen = default_layers();

    /// The layers that the first press of F1 shows: only `intent`, which a player can fly with.
    static ai::Layers default_layers();

    /// Toggles the group of layers bound to `key`. If the overlays are hidden, shows them with only
    /// that group on.
    void press(char key);
    ai::Layers active() const { return shown ? chosen : ai::Layers{}; }
};

/// Returns the shapes of `layers`. With `only_ship`, the only minds shown are that ship's and its
/// squad's.
std::vector<ai::DebugShape> overlay_of(const Match& match, ai::Layers layers,
                                       std::optional<ShipId> only_ship,
                                       const OverlayRegion& region);

}  // namespace toroids
