// Which overlays are on, and the shapes that they hold.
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
    ai::Layers chosen = usual();

    /// Those that can be read together in a fight.
    static ai::Layers usual();

    /// A layer's key. While the overlays are hidden, it shows them with only that group on.
    void press(char key);
    ai::Layers active() const { return shown ? chosen : ai::Layers{}; }
};

/// With `only`, no other mind is shown but that ship's and its squad's.
std::vector<ai::DebugShape> overlay_of(const Match& match, ai::Layers layers,
                                       std::optional<ShipId> only, const OverlayRegion& focus);

}  // namespace toroids
