// All the external input to a match for one tick. The content, the seed and these inputs determine
// the whole game.
#pragma once

#include "match/match_edits.hpp"

namespace toroids {

/// The fields of a Command that a player can set. Kept small, because one is stored for every tick.
struct RecordedCommand {
    ai::Controls controls;
    std::optional<Angle> aim;
    bool free_aim = false;
    bool fire = false;
    bool call_out = false;
    ShipAbility ability = ShipAbility::None;
    std::optional<std::uint8_t> upgrade_pick;

    static RecordedCommand of(const Command& c) {
        return {c.controls, c.aim, c.free_aim, c.fire, c.call_out, c.ability, c.upgrade_pick};
    }
    Command command() const {
        return {.controls = controls,
                .aim = aim,
                .free_aim = free_aim,
                .fire = fire,
                .ability = ability,
                .call_out = call_out,
                .upgrade_pick = upgrade_pick};
    }
};

using RecordedCommands = std::array<RecordedCommand, max_seats>;

struct TickInput {
    std::vector<MatchEdit> edits;  ///< Applied before the tick.
    RecordedCommands commands;
    AnnotationsBySeat annotations;
};

}  // namespace toroids
