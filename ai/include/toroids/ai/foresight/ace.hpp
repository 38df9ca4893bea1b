// A pilot that looks ahead. Each tick it forecasts what its shots will do (forecast.hpp), picks a
// target (gunnery.hpp), and flies as it is asked to unless that would get it hit (manoeuvre.hpp).
//
// It knows nothing of any one game. It expects a step of the game to go in this order: the controls
// take effect, the gun fires, and then everything moves.
#pragma once

#include "toroids/ai/foresight/gunnery.hpp"
#include "toroids/ai/foresight/manoeuvre.hpp"

namespace toroids::ai {

/// All that the pilot has to go on, for one tick.
struct AceInput {
    ForecastEnvironment field;
    VehicleState craft;
    GunModel cannon;
    std::span<const Contact> contacts;
    std::span<const Bullet> bullets;
    /// A gun that cannot swivel has the nose whenever no velocity is wished for.
    DesiredMotion wish;
    LookaheadParams lookahead;
};

struct AceOutput {
    Evasion evasion;  ///< with the controls
    Angle bearing;    ///< of the gun
    bool fire = false;
    std::optional<Mover> target;
};

/// Holds only working memory.
class Ace {
public:
    /// `before` is the manoeuvre that it returned on the last tick.
    AceOutput fly(const AceInput& cockpit, const Manoeuvre& before, DebugSink debug = {});

private:
    Forecast forecast_;
    EvasionPlanner evader_;
};

}  // namespace toroids::ai
