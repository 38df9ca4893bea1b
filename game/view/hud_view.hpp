// The contents of the HUD, as plain data.
#pragma once

#include "content/ships/ship_type.hpp"
#include "content/ships/upgrade_def.hpp"

namespace toroids {

struct Match;

struct HudView {
    struct BoostGauge {
        PickupKind item{};
        float remaining = 0;
    };

    struct PlayerPanel {
        Colour colour;
        std::int64_t score = 0;
        int multiplier = 1;
        float heat = 0;  ///< Progress towards the next multiplier, from 0 to 1.
        int lives = 0;
        int health = 0;
        int full_health = 0;
        float shield = 0;
        bool shield_exhausted = false;
        float hyperspace = 0;
        std::vector<BoostGauge> boosts;
        std::vector<UpgradeId> upgrades;
        bool autopilot = false;
        /// A replay does not store this. It shows the first player's hull for both.
        std::optional<ShipTypeId> hull;
    };

    /// The health bar of a boss or an escorted ship.
    struct BossBar {
        std::string name;
        Colour colour;
        float health = 1;
        int turrets = 0;  ///< The number of surviving turrets.
    };

    std::string level;
    std::string status;  ///< The wave, the quota progress, or the teams' ship counts.
    std::string sector;  ///< The name of the sector that the player is in.
    std::string prompt;  ///< Has control names in braces, as placeholders.
    std::optional<float> seconds_left;
    std::vector<PlayerPanel> players;  ///< Indexed by seat.
    std::optional<BossBar> boss;
    bool is_stalemate = false;  ///< Whether the level is in a stalemate.
};

HudView hud_of(const Match& match);

/// Converts only ASCII letters.
std::string to_upper_case(std::string text);

}  // namespace toroids
