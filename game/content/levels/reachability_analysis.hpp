// Reachability analysis of a level: what can still come to pass, from its start or from a moment in
// play. It over-approximates, so what it rules out is impossible, and what it allows may be.
#pragma once

#include <set>

#include "content/levels/level_def.hpp"

namespace toroids {

/// Some number of one thing. The count is infinite for what can be sent again and again.
struct SpawnCount {
    SpawnDef what;
    float count = 1;
};

/// As much of a game's state as decides what can follow.
struct ReachabilityStart {
    std::vector<SpawnCount> present;  ///< in the world, or on its way; turrets are left out
    int waves_started = 0;
    std::vector<bool> armed;                            ///< by TriggerId
    std::vector<std::optional<ai::ScriptRun>> scripts;  ///< by ScriptId: those that are playing
    ai::Blackboard facts;

    static ReachabilityStart at_start(const LevelDef& level);
};

/// Whether a trigger's `when` and a step's `until` can block the way.
enum class ConditionMode : std::uint8_t { Ignored, Heeded };

class ReachabilityAnalysis {
public:
    /// `content` must outlive it.
    ReachabilityAnalysis(const GameContent& content, const ReachabilityStart& state,
                         ConditionMode conditions);

    bool can_bring(SquadDefId squad) const { return squads_.contains(squad); }
    bool can_arm(TriggerId trigger) const {
        return arms_[index_of(trigger)] != Multiplicity::Never;
    }
    bool can_run(ScriptId script) const { return runs_[index_of(script)] != Multiplicity::Never; }
    bool can_repeat(ScriptId script) const { return runs_[index_of(script)] == Multiplicity::Many; }
    /// The step of a script that would wait for ever, if it has one.
    std::optional<std::size_t> stuck_step(ScriptId script) const {
        return stuck_[index_of(script)];
    }

    /// False if the goal can never open, or a raid has too few targets left.
    bool can_meet_objective() const;

    /// The values that the level's facts can still take.
    const ai::FactBounds& bounds() const { return bounds_; }
    const ai::NumberRange& range_of(LevelNumberFact fact) const {
        return bounds_.numbers.at(index_of(fact));
    }

private:
    enum class Multiplicity : std::uint8_t { Never, Once, Many };

    void explore(const ReachabilityStart& state);
    void bring(const SpawnDef& order, float count);
    void arm(TriggerId trigger, bool repeatedly);
    void run(ScriptId script, bool repeatedly, ai::ScriptRun from = {});
    void perform(const ScriptAction& deed, bool repeatedly);
    void bound_numbers(const ReachabilityStart& state);

    const GameContent& content_;
    bool heeds_conditions_ = false;
    ai::FactBounds bounds_;
    std::vector<ai::FactSet> unset_by_others_;  // by ScriptId

    // What the last explore() found.
    std::vector<SpawnCount> spawns_;
    std::set<SquadDefId> squads_;
    std::vector<Multiplicity> arms_;
    std::vector<Multiplicity> runs_;
    std::vector<std::optional<std::size_t>> stuck_;
};

}  // namespace toroids
