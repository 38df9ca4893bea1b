// Measurements of the ships' tactical AI, for both the tests and the benchmark.
#pragma once

#include <map>

#include "support/test_match.hpp"

namespace toroids::test {

/// Returns trials/planner-vs-fsm, with the planners' reflex for sidestepping shots given to the
/// Raiders too. The two sides then differ only in their decision making.
std::shared_ptr<const GameContent> duel_with_equal_reflexes();

/// Plays the level, and returns whether the team called `smart` wins.
bool smart_side_wins(const std::shared_ptr<const GameContent>& level, std::uint64_t seed);

struct HunterPlanCounts {
    int died = 0;
    /// Hunters that died, and had finished a plan of 3 or more steps.
    int finished_long_plan = 0;
    int plans = 0;  ///< Plans that any Hunter made to hurt the player.
    int long_plans = 0;

    void operator+=(const HunterPlanCounts& more) {
        *this = {died + more.died, finished_long_plan + more.finished_long_plan, plans + more.plans,
                 long_plans + more.long_plans};
    }
};
/// Plays the level with the `fsm` autopilot, and measures the Hunters' plans.
HunterPlanCounts measure_hunters(const std::string& level, std::uint64_t seed);

/// Finds the longest stall, in seconds. An enemy is stalled while it does not move by a ship's
/// length, fire, use a gadget or wait on purpose (for example, for a large ship to pass). A planner
/// is also stalled while it has no plan. A state-machine ship in a squad is exempt, because it is
/// meant to hold its slot.
class StallDetector {
public:
    /// Call this after each tick.
    void update(const Match& match);
    float longest() const { return to_seconds(longest_); }
    /// Returns the type name of the ship that had the longest stall.
    const std::string& stalled_ship_type() const { return stalled_ship_type_; }

private:
    // Where and when one ship last made progress, and when it last had a plan.
    struct LastShipActivity {
        Point at;
        Ticks last_progress;
        Ticks last_had_plan;
    };

    std::map<ShipId, LastShipActivity> activity_;
    Ticks longest_;
    std::string stalled_ship_type_;
};
/// Plays the level for up to 200 s, and returns the longest stall in seconds.
float longest_stall(const std::shared_ptr<const GameContent>& level, std::uint64_t seed,
                    const std::string& pilot);

/// A half of a pincer has arrived when one of its ships is within this distance of the player.
inline constexpr float pincer_arrival_distance = 350;
struct PincerArrivalSpread {
    float seconds_apart = 0;
    float degrees_apart = 0;

    bool is_good() const { return seconds_apart <= 1.5f && degrees_apart >= 120; }
};
/// Measures the first pincer that is ordered in trials/pincer. Returns nothing if none is ordered
/// within 30 s, or if the pincer ends before both halves arrive.
std::optional<PincerArrivalSpread> measure_pincer(std::uint64_t seed, const std::string& pilot);

enum class DodgePattern : std::uint8_t { Left, Right, Alternating, Random };
struct SniperHitCounts {
    int shots = 0;
    int hits = 0;
};
/// Measures two minutes of a Sniper against a player who dodges whenever the Sniper takes aim.
SniperHitCounts measure_sniper(DodgePattern pattern, bool reads_habits, std::uint64_t seed);

/// Scripted players. All of them shoot at the nearest target and take the first upgrade on offer.
/// None of them dodges.
enum class ScriptedPlayer : std::uint8_t {
    Camper,   ///< Never thrusts.
    Charger,  ///< Flies at its target.
    Runner,   ///< Always thrusts.
};

/// Returns `endless`. Unless it `learns`, its director is so curious that it takes the tactics in
/// turn, whatever their results.
std::shared_ptr<const GameContent> endless_with_director(bool learns);

struct TacticTally {
    int sorties = 0;
    float weight = 0;  ///< The total over the sorties.
    float harm = 0;    ///< The total over the sorties, in hits.
};
/// Tallies by tactic the sorties that are sent in the last two thirds of 10 minutes of `endless`.
std::map<std::string, TacticTally> tally_sorties_against(ScriptedPlayer style, bool learns,
                                                         std::uint64_t seed);

}  // namespace toroids::test
