// Measures of the ships that think, for the tests and the benchmark alike.
#pragma once

#include <map>

#include "support/test_match.hpp"

namespace toroids::test {

/// trials/planner-vs-fsm, with the planners' reflex for sidestepping shots given to the Raiders
/// too. What is left between the sides is how they decide.
std::shared_ptr<const GameContent> duel_with_equal_reflexes();

/// Whether the team called `smart` wins.
bool smart_side_wins(const std::shared_ptr<const GameContent>& level, std::uint64_t seed);

struct HunterMetrics {
    int died = 0;
    int finished_long_plan = 0;  ///< of those: a plan of three steps or more
    int plans = 0;               ///< made by any of them to hurt the player
    int long_plans = 0;

    void operator+=(const HunterMetrics& more) {
        *this = {died + more.died, finished_long_plan + more.finished_long_plan, plans + more.plans,
                 long_plans + more.long_plans};
    }
};
/// Against `fsm`.
HunterMetrics follow_hunters(const std::string& level, std::uint64_t seed);

/// The longest time, in seconds, that an enemy neither moves on by a ship's length, nor fires, nor
/// uses a gadget, nor waits on purpose, as for a giant to pass; or that a planner goes without a
/// plan. A state machine in a squad is left out: holding its place is what it is meant to do.
class StallDetector {
public:
    /// After each tick.
    void note(const Match& match);
    float longest() const { return to_seconds(longest_); }
    /// The type of the ship.
    const std::string& culprit() const { return culprit_; }

private:
    // What has last been seen to change about one ship.
    struct ShipActivity {
        Point at;
        Ticks moved_on;
        Ticks had_plan;
    };

    std::map<ShipId, ShipActivity> watches_;
    Ticks longest_;
    std::string culprit_;
};
/// In up to 200 s.
float longest_stall(const std::shared_ptr<const GameContent>& level, std::uint64_t seed,
                    const std::string& pilot);

/// A half of a pincer has arrived when one of its ships is this near to the player.
inline constexpr float pincer_reach = 350;
struct PincerMetrics {
    float seconds_apart = 0;
    float degrees_apart = 0;

    bool is_good() const { return seconds_apart <= 1.5f && degrees_apart >= 120; }
};
/// The first that is ordered in trials/pincer. Nothing if a half does not arrive while it lasts.
std::optional<PincerMetrics> watch_pincer(std::uint64_t seed, const std::string& pilot);

enum class DodgePattern : std::uint8_t { Left, Right, Alternating, Random };
struct SniperMetrics {
    int shots = 0;
    int hits = 0;
};
/// Two minutes of a Sniper against a player who dodges each time that it takes aim.
SniperMetrics snipe_at(DodgePattern dodger, bool reads_habits, std::uint64_t seed);

/// Scripted players. All shoot at whatever is nearest and take the first upgrade. None dodges.
enum class ScriptedPlayer : std::uint8_t {
    Camper,   ///< it never leaves the spot
    Charger,  ///< it flies at its target
    Runner,   ///< it never stops burning
};
/// How many times the director sends each tactic, in the last two thirds of 20 minutes of
/// `endless`.
std::map<std::string, int> sorties_against(ScriptedPlayer habit, std::uint64_t seed);

}  // namespace toroids::test
