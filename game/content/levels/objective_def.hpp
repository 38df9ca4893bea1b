// An objective says how a level is won. The rest of the game reads these properties, and never asks
// which objective a level has.
//
// To add an objective, give it a row in objective_reader.cpp. If it is won in a new way, add a
// property here and test it in sim/modes/objectives.cpp.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace toroids {

struct GameContent;
struct TomlNode;

struct ObjectiveDef {
    std::string_view name;  ///< The value of a level's `objective`.

    /// Rocks count as threats, as enemy ships do. If not, only ships hold up a wave or a win, and
    /// they keep coming without a pause. A level's `clear_rocks` sets this for any objective.
    bool must_clear_rocks = true;

    /// The level is won when no threat is left and none is to come.
    bool is_won_by_clearing = false;
    /// The level is won when its `time_limit` runs out, so waiting is not a stalemate.
    bool is_won_by_waiting = false;
    /// The level is won when a player reaches its `[goal]`, or when the escorted ship does.
    bool has_goal = false;
    /// The `target` is one ship on the player's team, and the level is lost with it.
    bool protects_target = false;
    /// Each enemy of the `target` type that is destroyed counts towards the `quota`, which wins.
    bool counts_target_kills = false;
    /// Each enemy relay that is stolen or destroyed counts towards the `quota`, which wins.
    bool counts_relays = false;
    /// The level is won by the player who outlasts the other (sim/modes/duel.hpp).
    bool has_rival = false;

    /// The last wave repeats, even with no `[repeat]`.
    bool repeats_waves = false;
    /// The level is rejected if it has a rock or an enemy that the player cannot reach.
    bool needs_threats_in_reach = false;

    /// Returns a short description for menus, such as "Take 3 relays".
    std::string (*describe)(const GameContent&) = nullptr;
    /// Throws ContentError if the level gives no way to meet the objective. It may be null.
    void (*check)(const TomlNode& objective, const GameContent&) = nullptr;

    bool has_quota() const { return counts_target_kills || counts_relays; }
    bool can_be_won() const {
        return is_won_by_clearing || is_won_by_waiting || has_goal || has_quota() || has_rival;
    }
};

/// The first objective is the default. The last is the default of a level that has a [rival].
std::span<const ObjectiveDef> all_objectives();

}  // namespace toroids
