// A look-ahead pilot, built on forward simulation (receding-horizon control). Each tick it predicts
// what its shots will hit (forecast.hpp), picks a target (gunnery.hpp), and flies the desired
// motion unless that would get it hit (manoeuvre.hpp).
//
// The pilot is independent of any one game. It expects a game step to apply the controls and fire
// the gun, in the order that GunModel::order gives, and then to move everything.
#pragma once

#include "toroids/ai/foresight/gunnery.hpp"
#include "toroids/ai/foresight/manoeuvre.hpp"

namespace toroids::ai {

/// Everything that the pilot knows, for one tick.
struct AceInput {
    ForecastEnvironment environment;
    VehicleState vehicle;
    GunModel gun;
    std::span<const Contact> contacts;
    std::span<const Bullet> bullets;
    /// If no velocity is desired and the gun cannot swivel all the way round, the pilot turns the
    /// ship towards its target. A ship on rails then also sets its own speed. If no velocity is
    /// desired and an edge keeps every target out of reach, the ship crosses it.
    DesiredMotion desired;
    Lookahead lookahead;
    /// The pilot prefers targets that it can hit before these ships can. Put their shots in
    /// `bullets` too.
    std::span<const Rival> rivals;
};

struct AceOutput {
    Evasion evasion;  ///< The chosen manoeuvre, and the controls for this tick.
    Angle bearing;    ///< The direction in which to aim the gun.
    bool fire = false;
    std::optional<Mover> target;
};

/// The pilot. It holds only scratch buffers, and no state that matters between ticks.
class Ace {
public:
    /// `previous` is the manoeuvre that this function returned on the last tick.
    AceOutput fly(const AceInput& input, const Manoeuvre& previous, DebugSink debug = {});

private:
    Forecast forecast_;
    EvasionPlanner evasion_planner_;
};

}  // namespace toroids::ai
