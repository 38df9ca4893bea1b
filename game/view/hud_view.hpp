// What the top and the foot of the screen say, as plain data.
#pragma once

#include "content/ships/ship_type.hpp"
#include "content/ships/upgrade_def.hpp"

namespace toroids {

struct Match;

struct HudView {
    struct BoostGauge {
        PickupKind item{};
        float left = 0;
    };

    struct PlayerPanel {
        Colour colour;
        std::int64_t score = 0;
        int multiplier = 1;
        float heat = 0;  ///< from 0 to 1, at the next multiplier
        int lives = 0;
        int health = 0;
        int full_health = 0;
        float shield = 0;
        bool shield_exhausted = false;
        float hyperspace = 0;
        std::vector<BoostGauge> boosts;
        std::vector<UpgradeId> upgrades;
        bool autopilot = false;
    };

    /// Or a ward.
    struct BossBar {
        std::string name;
        Colour colour;
        float health = 1;
        int turrets = 0;  ///< that are left
    };

    std::string level;
    std::string status;  ///< the wave, or how much of the quota is met
    std::string sector;  ///< that the player is in
    std::string prompt;  ///< with controls' names in braces
    std::optional<float> seconds_left;
    std::vector<PlayerPanel> pilots;  ///< by seat
    std::optional<BossBar> boss;
    bool restless = false;
};

HudView hud_of(const Match& match);

/// Of ASCII letters alone.
std::string capitals(std::string text);

}  // namespace toroids
