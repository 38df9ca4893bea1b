// Player modelling by frequency counts: how often each player does each of a few things, given
// the chance. The counts come from tick reports, and nothing in the match depends on them.
#pragma once

#include "match/match.hpp"
#include "sim/step.hpp"

namespace toroids {

enum class Habit : std::uint8_t {
    ShieldsEarly,   ///< Of the attacks on a player, those during whose wind-up the shield was up.
    DodgesLeft,     ///< Of those attacks, the ones dodged to the left of a player who faces them.
    DodgesRight,    ///< Of those attacks, the ones dodged to the right.
    ChasesPickups,  ///< Of the power-ups that appeared, those that a player took.
    StaysStill,     ///< Of the seconds with an enemy about, those spent nearly still.
    FliesFast,      ///< Of those seconds, the ones spent at speed.
    FightsClose,    ///< Of a player's kills, those at close range.
    FightsFar,      ///< Of a player's kills, those at long range.
};
inline const std::array<std::string, 8> habit_names{"shields_early",  "dodges_left", "dodges_right",
                                                    "chases_pickups", "stays_still", "flies_fast",
                                                    "fights_close",   "fights_far"};

struct HabitTally {
    int count = 0;
    int chances = 0;

    float share() const {
        return chances > 0 ? static_cast<float>(count) / static_cast<float>(chances) : 0;
    }
    friend bool operator==(const HabitTally&, const HabitTally&) = default;
};

class PlayerHabits {
public:
    /// Call this with the report of every tick.
    void record(const Match& match, const TickReport& report);

    const HabitTally& tally_of(Habit habit, PlayerSeat seat = {}) const {
        return tallies_.at(index_of(seat)).at(index_of(habit));
    }

private:
    // An enemy's attack on a player, from its wind-up until its first shot arrives.
    struct WatchedAttack {
        ShipId attacker{};
        PlayerSeat seat{};
        bool was_shielded = false;
        std::optional<Ticks> arrives_at;  // Set once the shot has been fired.
        Point expected;                   // Where the player would be by then, with no dodge.
        Vec2 right;                       // The unit vector to the right of the line of fire.
    };

    void tally(PlayerSeat seat, Habit habit, bool was_shown);
    void record_event(const Match& match, const Event& event);
    /// Returns false once there is nothing more to learn from the attack.
    bool follow(const Match& match, WatchedAttack& attack);
    void sample_speeds(const Match& match);

    std::array<std::array<HabitTally, habit_names.size()>, max_seats> tallies_{};
    std::vector<WatchedAttack> attacks_;
    PickupId last_pickup_{};
};

}  // namespace toroids
