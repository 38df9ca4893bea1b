// The world, content and event list that are passed to every system during a step.
#pragma once

#include "sim/world/events.hpp"

namespace toroids {

struct StepContext {
    World& world;
    const GameContent& content;
    Events& events;

    const GameRules& rules() const { return content.assets.rules; }
    /// Returns the player whose score and statistics should be updated. Returns null if `seat` is
    /// empty or the match is decided.
    PlayerState* scoring_player(std::optional<PlayerSeat> seat) const {
        return seat && !world.progress.outcome ? &world.players[index_of(*seat)] : nullptr;
    }
    void emit(const Event& event) const;
};

}  // namespace toroids
