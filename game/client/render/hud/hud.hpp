// Draws the scores, the gauges and the level's status, in UI space.
#pragma once

#include "client/render/painter.hpp"
#include "view/frame.hpp"

namespace toroids {

/// Each part of the HUD fades while a ship or a hostile shot is under it.
class HudRenderer {
public:
    /// Returns the UI area of each part. `time` is the game's clock in seconds.
    std::vector<ai::Box> draw(const Painter& ui, const HudView& hud, const Assets& assets,
                              float time);

private:
    float update_opacity(std::size_t part, const Painter& ui, ai::Box box, float elapsed);

    std::vector<float> opacities_;  // by part, in the order in which they are drawn
    float time_ = 0;
};

struct UpgradeStack {
    UpgradeId upgrade{};
    int count = 0;
};

/// Returns each kind of upgrade once, in the order in which they were first taken.
std::vector<UpgradeStack> stack_upgrades(std::span<const UpgradeId> upgrades);

/// Formats a number with a space between groups of three digits: "12 340".
std::string with_digit_groups(std::int64_t number);

}  // namespace toroids
