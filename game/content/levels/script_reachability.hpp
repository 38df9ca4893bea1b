// Reachability analysis of a level: which spawns, triggers, scripts and fact values are still
// possible, from the start or from a state in play. The analysis over-approximates: whatever it
// rules out is impossible, but whatever it allows might still never happen.
#pragma once

#include <set>

#include "content/levels/level_def.hpp"

namespace toroids {

/// A spawn and how many times it occurs. The count is infinite if the spawn can repeat.
struct SpawnCount {
    SpawnDef def;
    float count = 1;
};

/// The part of a match's state that the analysis starts from.
struct ScriptAnalysisStartState {
    std::vector<SpawnCount> present;  ///< Spawned or pending, not counting turrets.
    int waves_started = 0;
    std::vector<bool> armed;                            ///< Indexed by TriggerId.
    std::vector<std::optional<ai::ScriptRun>> scripts;  ///< The running scripts, by ScriptId.
    ai::Blackboard facts;

    static ScriptAnalysisStartState at_start(const LevelDef& level);
};

/// Whether the analysis lets a trigger's `when` and a step's `until` block execution.
enum class ConditionHandling : std::uint8_t { Ignored, Evaluated };

class ScriptReachabilityAnalysis {
public:
    /// `content` must outlive the analysis.
    ScriptReachabilityAnalysis(const GameContent& content, const ScriptAnalysisStartState& state,
                               ConditionHandling conditions);

    bool can_spawn(SquadDefId squad) const { return squads_.contains(squad); }
    bool can_arm(TriggerId trigger) const {
        return arm_counts_[index_of(trigger)] != NeverOnceOrMany::Never;
    }
    bool can_run(ScriptId script) const {
        return run_counts_[index_of(script)] != NeverOnceOrMany::Never;
    }
    bool can_repeat(ScriptId script) const {
        return run_counts_[index_of(script)] == NeverOnceOrMany::Many;
    }
    /// Returns the index of the script's step that would wait for ever, if there is one.
    std::optional<std::size_t> stuck_step(ScriptId script) const {
        return stuck_steps_[index_of(script)];
    }

    /// False if the goal can never open, or a raid has too few targets left.
    bool can_meet_objective() const;

    /// The values that the level's facts can still take.
    const ai::BlackboardBounds& bounds() const { return bounds_; }
    const ai::NumberRange& range_of(LevelNumberFact fact) const {
        return bounds_.numbers.at(index_of(fact));
    }

private:
    enum class NeverOnceOrMany : std::uint8_t { Never, Once, Many };

    void explore(const ScriptAnalysisStartState& state);
    void visit_spawn(const SpawnDef& def, float count);
    void visit_trigger(TriggerId trigger, bool repeatedly);
    void visit_script(ScriptId script, bool repeatedly, ai::ScriptRun from = {});
    void visit_action(const ScriptAction& action, bool repeatedly);
    void bound_numbers(const ScriptAnalysisStartState& state);

    const GameContent& content_;
    bool evaluates_conditions_ = false;
    ai::BlackboardBounds bounds_;
    std::vector<ai::FactSet> unset_by_others_;  ///< Indexed by ScriptId.

    // The results of the last explore().
    std::vector<SpawnCount> spawns_;
    std::set<SquadDefId> squads_;
    std::vector<NeverOnceOrMany> arm_counts_;
    std::vector<NeverOnceOrMany> run_counts_;
    std::vector<std::optional<std::size_t>> stuck_steps_;
};

}  // namespace toroids
