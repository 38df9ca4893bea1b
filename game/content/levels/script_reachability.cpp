#include "content/levels/script_reachability.hpp"

#include <functional>

namespace toroids {
namespace {

constexpr float unbounded_count = ai::NumberRange::unbounded;

// Counts the hostile ships that pass a filter, including the turrets that they carry and the ships
// that they launch.
class ShipCounter {
public:
    using ShipTypeFilter = std::function<bool(ShipTypeId type, bool is_turret)>;

    ShipCounter(const GameContent& content, ShipTypeFilter filter)
        : content_(content), filter_(std::move(filter)) {}

    float count_all(std::span<const SpawnCount> spawns) {
        float total = 0;
        for (const auto& [def, times] : spawns) {
            if (const float each = count_spawn(def); each > 0) total += each * times;
        }
        return total;
    }

private:
    float count_spawn(const SpawnDef& def) {
        const LevelDef& level = content_.level;
        if (const auto* ship = std::get_if<ShipSpawn>(&def))
            return level.is_hostile(ship->team) ? count_with_children(ship->type, false) : 0;
        const auto* id = std::get_if<SquadDefId>(&def);
        if (id == nullptr || !level.is_hostile(level.squads[*id].team)) return 0;
        float total = 0;
        for (const ShipTypeId type : level.squads[*id].ships)
            total += count_with_children(type, false);
        for (const ShipTypeId type : level.squads[*id].reserves)
            total += count_with_children(type, false);
        return total;
    }

    float count_with_children(ShipTypeId id, bool is_turret) {
        const ShipType& type = content_.assets.ships[id];
        float total = filter_(id, is_turret) ? 1 : 0;
        for (const TurretMountDef& turret : type.turrets)
            total += count_with_children(turret.type, true);
        // A type may launch its own type, and always launches the same one, so follow it only once.
        if (type.abilities.launches && launchers_.insert(id).second &&
            count_with_children(*type.abilities.launches, false) > 0)
            return unbounded_count;
        return total;
    }

    const GameContent& content_;
    ShipTypeFilter filter_;
    std::set<ShipTypeId> launchers_;
};

ai::FactSet flags_unset_by(const ai::Script<ScriptAction>& script) {
    ai::FactSet flags;
    for (const auto& step : script.steps) {
        const auto* set =
            step.action ? std::get_if<script_action::SetFact>(&*step.action) : nullptr;
        if (set != nullptr && !set->value) flags.set(set->fact, true);
    }
    return flags;
}

// Returns, for each script, the flags that some other script unsets.
std::vector<ai::FactSet> flags_unset_by_others(const LevelTriggersAndScripts& scripting) {
    std::vector<ai::FactSet> unset;
    ai::FactSet by_any;
    ai::FactSet by_several;
    for (const ai::Script<ScriptAction>& script : scripting.scripts.all()) {
        const ai::FactSet own = flags_unset_by(script);
        by_several = by_several | (by_any & own);
        by_any = by_any | own;
        unset.push_back(own);
    }
    for (ai::FactSet& own : unset) own = by_several | (by_any & ~own);
    return unset;
}

}  // namespace

ScriptAnalysisStartState ScriptAnalysisStartState::at_start(const LevelDef& level) {
    ScriptAnalysisStartState state;
    for (const PlacedSpawn& placed : level.placed) state.present.push_back({placed.def});
    for (const WaveDef::SpawnGroup& group : level.stock.groups)
        state.present.push_back({group.def, static_cast<float>(group.count)});
    for (const LevelTrigger& trigger : level.scripting.triggers.all())
        state.armed.push_back(trigger.armed);
    state.scripts.resize(level.scripting.scripts.all().size());
    return state;
}

// The first pass ignores conditions, and bounds the numbers. Later passes iterate to a fixed point:
// each follows the conditions that the flags set so far could satisfy, until no new flag is set.
ScriptReachabilityAnalysis::ScriptReachabilityAnalysis(const GameContent& content,
                                                       const ScriptAnalysisStartState& state,
                                                       ConditionHandling conditions)
    : content_(content), unset_by_others_(flags_unset_by_others(content.level.scripting)) {
    explore(state);
    bound_numbers(state);
    if (conditions == ConditionHandling::Ignored) return;

    evaluates_conditions_ = true;
    bounds_.may_be_true = bounds_.stay_true = state.facts.flags;
    for (const ai::Script<ScriptAction>& script : content.level.scripting.scripts.all())
        bounds_.stay_true = bounds_.stay_true & ~flags_unset_by(script);
    for (bool has_grown = true; has_grown;) {
        const ai::FactSet before = bounds_.may_be_true;
        explore(state);
        has_grown = bounds_.may_be_true != before;
    }
    bound_numbers(state);
}

bool ScriptReachabilityAnalysis::can_meet_objective() const {
    const LevelDef& level = content_.level;
    if (level.objective.counts_target_kills)
        return range_of(LevelNumberFact::Done).high >= static_cast<float>(level.quota);
    return level.scripting.goal_condition.can_hold(bounds_);
}

void ScriptReachabilityAnalysis::explore(const ScriptAnalysisStartState& state) {
    const LevelDef& level = content_.level;
    spawns_.clear();
    squads_.clear();
    arm_counts_.assign(state.armed.size(), NeverOnceOrMany::Never);
    run_counts_.assign(state.scripts.size(), NeverOnceOrMany::Never);
    stuck_steps_.assign(state.scripts.size(), std::nullopt);

    const auto add_groups = [&](std::span<const WaveDef::SpawnGroup> groups, bool repeatedly) {
        for (const WaveDef::SpawnGroup& group : groups)
            visit_spawn(group.def, repeatedly ? unbounded_count : static_cast<float>(group.count));
    };
    for (const auto& [def, count] : state.present) visit_spawn(def, count);
    if (level.stock.renews) add_groups(level.stock.groups, true);
    for (int i = 0; i < std::ssize(level.waves); ++i) {
        const bool repeats = level.repeat && i >= std::ssize(level.waves) - level.repeat->waves;
        if (repeats || i >= state.waves_started)
            add_groups(level.waves[static_cast<std::size_t>(i)].groups, repeats);
    }
    for (const DirectorTactic& tactic : level.tactics.all()) add_groups(tactic.groups, true);
    for (std::size_t i = 0; i < state.scripts.size(); ++i) {
        if (state.scripts[i]) visit_script(static_cast<ScriptId>(i), false, *state.scripts[i]);
    }
    for (std::size_t i = 0; i < state.armed.size(); ++i) {
        if (state.armed[i]) visit_trigger(static_cast<TriggerId>(i), false);
    }
}

void ScriptReachabilityAnalysis::visit_spawn(const SpawnDef& def, float count) {
    spawns_.push_back({def, count});
    if (const auto* squad = std::get_if<SquadDefId>(&def)) squads_.insert(*squad);
}

// A second visit counts as Many, so a trigger or a script is visited at most twice.
void ScriptReachabilityAnalysis::visit_trigger(TriggerId trigger, bool repeatedly) {
    const LevelTrigger& entry = content_.level.scripting.triggers[trigger];
    NeverOnceOrMany& times = arm_counts_[index_of(trigger)];
    if (times == NeverOnceOrMany::Many) return;
    times = repeatedly || entry.trigger.every || times == NeverOnceOrMany::Once
                ? NeverOnceOrMany::Many
                : NeverOnceOrMany::Once;
    if (!evaluates_conditions_ || entry.trigger.when.can_hold(bounds_))
        visit_script(entry.script, times == NeverOnceOrMany::Many);
}

void ScriptReachabilityAnalysis::visit_script(ScriptId script, bool repeatedly,
                                              ai::ScriptRun from) {
    const auto& [steps, loops] = content_.level.scripting.scripts[script];
    NeverOnceOrMany& times = run_counts_[index_of(script)];
    if (times == NeverOnceOrMany::Many) return;
    times = repeatedly || loops || times == NeverOnceOrMany::Once ? NeverOnceOrMany::Many
                                                                  : NeverOnceOrMany::Once;
    const bool repeats = times == NeverOnceOrMany::Many;

    ai::FactSet set_by_script;  // The flags that this script has set so far.
    for (std::size_t done = 0; done < (loops ? steps.size() + 1 : steps.size() - from.step);
         ++done) {
        const std::size_t index = (from.step + done) % steps.size();
        const auto& [action, wait, until] = steps[index];
        if (action && (done > 0 || !from.since)) {
            visit_action(*action, repeats);
            if (const auto* set = std::get_if<script_action::SetFact>(&*action))
                set_by_script.set(set->fact, set->value);
        }
        if (!evaluates_conditions_ || until.text().empty()) continue;
        ai::BlackboardBounds step_bounds = bounds_;
        step_bounds.stay_true =
            step_bounds.stay_true | (set_by_script & ~unset_by_others_[index_of(script)]);
        if (!until.can_hold(step_bounds)) {
            stuck_steps_[index_of(script)] = index;
            return;
        }
    }
}

void ScriptReachabilityAnalysis::visit_action(const ScriptAction& action, bool repeatedly) {
    const auto times = [&](int count) {
        return repeatedly ? unbounded_count : static_cast<float>(count);
    };
    if (const auto* spawn = std::get_if<script_action::SpawnThings>(&action))
        visit_spawn(spawn->def, times(spawn->count));
    if (const auto* flank = std::get_if<script_action::SpawnFlankingSquads>(&action)) {
        visit_spawn(flank->ahead, times(1));
        visit_spawn(flank->behind, times(1));
    }
    if (const auto* set = std::get_if<script_action::SetFact>(&action);
        set != nullptr && set->value)
        bounds_.may_be_true.set(set->fact, true);
    if (const auto* other = std::get_if<script_action::RunScript>(&action))
        visit_script(other->script, repeatedly);
    if (const auto* other = std::get_if<script_action::ArmTrigger>(&action))
        visit_trigger(other->trigger, repeatedly);
}

void ScriptReachabilityAnalysis::bound_numbers(const ScriptAnalysisStartState& state) {
    const LevelDef& level = content_.level;
    const auto range = [&](LevelNumberFact fact) -> ai::NumberRange& {
        return bounds_.numbers.at(index_of(fact));
    };
    for (std::size_t i = 0; i <= index_of(LevelNumberFact::Jumps); ++i)
        bounds_.numbers.at(i) = level.scripting.facts.range(static_cast<ai::NumberKey>(i));
    // These numbers never decrease.
    for (const LevelNumberFact fact :
         {LevelNumberFact::Time, LevelNumberFact::Kills, LevelNumberFact::Wave,
          LevelNumberFact::Done, LevelNumberFact::Turned, LevelNumberFact::Burned,
          LevelNumberFact::Shots, LevelNumberFact::Shielded, LevelNumberFact::Jumps})
        range(fact).low = state.facts.get(static_cast<ai::NumberKey>(fact));

    const auto is_rock = [](const SpawnCount& spawn) {
        return std::holds_alternative<RockSpawn>(spawn.def);
    };
    const auto is_combatant = [&](ShipTypeId type, bool is_turret) {
        return !is_turret && !content_.assets.ships[type].hull.fixture;
    };
    const auto is_target = [&](ShipTypeId type, bool /*is_turret*/) {
        return level.objective.counts_target_kills && type == level.target;
    };
    const float enemies = ShipCounter(content_, is_combatant).count_all(spawns_);
    range(LevelNumberFact::Enemies).high = enemies;
    range(LevelNumberFact::Kills).high = range(LevelNumberFact::Kills).low + enemies;
    if (!level.objective.counts_relays)
        range(LevelNumberFact::Done).high =
            range(LevelNumberFact::Done).low + ShipCounter(content_, is_target).count_all(spawns_);
    if (std::ranges::none_of(spawns_, is_rock)) range(LevelNumberFact::Rocks).high = 0;
    if (!level.repeat) range(LevelNumberFact::Wave).high = static_cast<float>(level.waves.size());
    if (level.time_limit)
        range(LevelNumberFact::Time).high =
            std::max(range(LevelNumberFact::Time).low, to_seconds(*level.time_limit));
}

}  // namespace toroids
