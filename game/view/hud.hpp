// What the top and the foot of the screen say, as plain data.
#pragma once

#include "content/ship_type.hpp"
#include "content/upgrades.hpp"

namespace toroids {

struct Match;

struct Hud {
    struct Boost {
        Item item{};
        float left = 0;
    };

    struct Pilot {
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
        std::vector<Boost> boosts;
        std::vector<UpgradeId> upgrades;
        bool autopilot = false;
    };

    /// Or a ward.
    struct Boss {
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
    std::vector<Pilot> pilots;  ///< by seat
    std::optional<Boss> boss;
    bool restless = false;
};

Hud hud_of(const Match& match);

/// Of ASCII letters alone.
std::string capitals(std::string text);

}  // namespace toroids
