// The state that a player keeps from one ship to the next, as a plain value.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "content/levels/level_def.hpp"
#include "sim/world/command.hpp"
#include "toroids/ai/navigation/trail.hpp"

namespace toroids {

struct TargetCallOut {
    Target target;  ///< An empty target recalls the Wingman.
    Ticks at;
};

using UpgradeOffer = BoundedVector<UpgradeId, 3>;

/// How much a player has used each control. Tutorial levels read these as facts.
struct TutorialControlUsage {
    Ticks turned;
    Ticks burned;
    Ticks shielded;
    int jumps = 0;
};

struct PlayerState {
    int lives = 0;  ///< Includes the life in play.
    std::int64_t score = 0;
    int deaths = 0;
    int shots = 0;
    int hits = 0;
    int rocks_destroyed = 0;
    ai::BreadcrumbTrail trail;  ///< Left while the ship thrusts.
    std::optional<TargetCallOut> call_out;
    TutorialControlUsage control_usage;

    float heat = 0;  ///< Built up by taking risks, and raises the multiplier (scoring.hpp).
    Ticks last_risk;
    int lives_won = 0;

    Random offer_random;     ///< Used only to draw upgrade offers.
    int pending_offers = 0;  ///< Offers still to come after the current one.
    UpgradeOffer offer;
    ShipTypeId hull{};
    DroneFormation formation{};
    std::vector<UpgradeId> upgrades;
    std::shared_ptr<const ShipType> upgraded_type;  ///< `hull` with `upgrades` applied.

    /// Rebuilds `upgraded_type`. Call it whenever the upgrades or the assets change.
    void apply_upgrades(const Assets& assets) {
        upgraded_type = std::make_shared<const ShipType>(
            with_upgrades(assets.ships[hull], assets.upgrades, upgrades));
    }
    int multiplier() const { return 1 + static_cast<int>(heat); }
};

}  // namespace toroids
