// What a seat keeps from one ship to the next, as a plain value.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "content/levels/level_def.hpp"
#include "sim/world/command.hpp"
#include "toroids/ai/navigation/trail.hpp"

namespace toroids {

struct CallOut {
    Target target;  ///< with none, it calls the Wingman back
    Ticks at;
};

using UpgradeOffer = BoundedVector<UpgradeId, 3>;

/// How long a player has spent on each control, for a level that teaches them.
struct ControlUsage {
    Ticks turned;
    Ticks burned;
    Ticks shielded;
    int jumps = 0;
};

struct PlayerState {
    int lives = 0;  ///< counting the one in play
    std::int64_t score = 0;
    int deaths = 0;
    int shots = 0;
    int hits = 0;
    int rocks_destroyed = 0;
    ai::BreadcrumbTrail trail;  ///< left by the engine, while it burns
    std::optional<CallOut> call;
    ControlUsage practice;

    float heat = 0;  ///< see scoring.hpp
    Ticks last_risk;
    int lives_won = 0;

    Random draft;        ///< for offers alone
    int picks_owed = 0;  ///< besides the one on offer
    UpgradeOffer offer;
    std::vector<UpgradeId> upgrades;
    std::shared_ptr<const ShipType> refit;  ///< follows from those

    int multiplier() const { return 1 + static_cast<int>(heat); }
};

}  // namespace toroids
