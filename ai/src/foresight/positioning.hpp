// Where the look-ahead pilot moves in order to shoot, when its caller desires no velocity.
#pragma once

#include "toroids/ai/foresight/ace.hpp"

namespace toroids::ai {

/// Returns `input.desired` if it has a velocity, and otherwise the motion that suits the gun.
DesiredMotion motion_for_aiming(const AceInput& input, const Forecast& forecast,
                                const std::optional<FiringSolution>& aim);

}  // namespace toroids::ai
