// All that comes into a match from outside, for one tick. With the content and the seed, the turns
// are the whole game.
#pragma once

#include "match/match_edits.hpp"

namespace toroids {

/// The part of a Command that a person can give. One is kept for every tick, so it is small.
struct RecordedCommand {
    ai::Controls controls;
    std::optional<Angle> aim;
    bool free_aim = false;
    bool fire = false;
    bool call_out = false;
    Ability ability = Ability::None;
    std::optional<std::uint8_t> pick;

    static RecordedCommand of(const Command& c) {
        return {c.controls, c.aim, c.free_aim, c.fire, c.call_out, c.ability, c.pick};
    }
    Command command() const {
        return {.controls = controls,
                .aim = aim,
                .free_aim = free_aim,
                .fire = fire,
                .ability = ability,
                .call_out = call_out,
                .pick = pick};
    }
};

using RecordedCommands = std::array<RecordedCommand, most_seats>;

struct TickInput {
    std::vector<MatchEdit> edits;  ///< made before the tick
    RecordedCommands sticks;
};

}  // namespace toroids
