#include "content/levels/reachability_analysis.hpp"

#include <functional>

namespace toroids {
namespace {

constexpr float endless = ai::NumberRange::unbounded;

// Counts the hostile ships that pass a filter, including the turrets that they carry and the ships
// that they launch.
class ShipCounter {
public:
    using Test = std::function<bool(ShipTypeId type, bool is_turret)>;

    ShipCounter(const GameContent& content, Test test)
        : content_(content), test_(std::move(test)) {}

    float count(std::span<const SpawnCount> spawns) {
        float total = 0;
        for (const auto& [what, times] : spawns) {
            if (const float each = count_in(what); each > 0) total += each * times;
        }
        return total;
    }

private:
    float count_in(const SpawnDef& order) {
        const LevelDef& level = content_.level;
        if (const auto* ship = std::get_if<ShipSpawn>(&order))
            return level.is_hostile(ship->team) ? count_with(ship->type, false) : 0;
        const auto* id = std::get_if<SquadDefId>(&order);
        if (id == nullptr || !level.is_hostile(level.squads[*id].team)) return 0;
        float total = 0;
        for (const ShipTypeId type : level.squads[*id].ships) total += count_with(type, false);
        for (const ShipTypeId type : level.squads[*id].reserves) total += count_with(type, false);
        return total;
    }

    float count_with(ShipTypeId id, bool is_turret) {
        const ShipType& type = content_.assets.ships[id];
        float total = test_(id, is_turret) ? 1 : 0;
        for (const TurretMountDef& turret : type.turrets) total += count_with(turret.type, true);
        // A type may launch its own type, and always launches the same one, so follow it only once.
        if (type.abilities.launches && launchers_.insert(id).second &&
            count_with(*type.abilities.launches, false) > 0)
            return endless;
        return total;
    }

    const GameContent& content_;
    Test test_;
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
std::vector<ai::FactSet> flags_unset_by_others(const LevelScripting& encounters) {
    std::vector<ai::FactSet> unset;
    ai::FactSet by_any;
    ai::FactSet by_several;
    for (const ai::Script<ScriptAction>& script : encounters.scripts.all()) {
        const ai::FactSet own = flags_unset_by(script);
        by_several = by_several | (by_any & own);
        by_any = by_any | own;
        unset.push_back(own);
    }
    for (ai::FactSet& own : unset) own = by_several | (by_any & ~own);
    return unset;
}

}  // namespace

ReachabilityStart ReachabilityStart::at_start(const LevelDef& level) {
    ReachabilityStart state;
    for (const PlacedSpawn& placed : level.placed) state.present.push_back({placed.what});
    for (const WaveDef::SpawnGroup& group : level.stock.groups)
        state.present.push_back({group.what, static_cast<float>(group.count)});
    for (const LevelTrigger& trigger : level.encounters.triggers.all())
        state.armed.push_back(trigger.armed);
    state.scripts.resize(level.encounters.scripts.all().size());
    return state;
}

// The first pass ignores conditions, and bounds the numbers. Later passes iterate to a fixed point:
// each follows the conditions that the flags set so far could satisfy, until no new flag is set.
ReachabilityAnalysis::ReachabilityAnalysis(const GameContent& content,
                                           const ReachabilityStart& state, ConditionMode conditions)
    : content_(content), unset_by_others_(flags_unset_by_others(content.level.encounters)) {
    explore(state);
    bound_numbers(state);
    if (conditions == ConditionMode::Ignored) return;

    heeds_conditions_ = true;
    bounds_.may_be_true = bounds_.stay_true = state.facts.flags;
    for (const ai::Script<ScriptAction>& script : content.level.encounters.scripts.all())
        bounds_.stay_true = bounds_.stay_true & ~flags_unset_by(script);
    for (bool has_grown = true; has_grown;) {
        const ai::FactSet before = bounds_.may_be_true;
        explore(state);
        has_grown = bounds_.may_be_true != before;
    }
    bound_numbers(state);
}

bool ReachabilityAnalysis::can_meet_objective() const {
    const LevelDef& level = content_.level;
    if (level.objective.counts_target_kills)
        return range_of(LevelNumberFact::Done).high >= static_cast<float>(level.quota);
    return level.encounters.goal_opens.can_hold(bounds_);
}

void ReachabilityAnalysis::explore(const ReachabilityStart& state) {
    const LevelDef& level = content_.level;
    spawns_.clear();
    squads_.clear();
    arms_.assign(state.armed.size(), Multiplicity::Never);
    runs_.assign(state.scripts.size(), Multiplicity::Never);
    stuck_.assign(state.scripts.size(), std::nullopt);

    const auto bring_all = [&](std::span<const WaveDef::SpawnGroup> groups, bool repeatedly) {
        for (const WaveDef::SpawnGroup& group : groups)
            bring(group.what, repeatedly ? endless : static_cast<float>(group.count));
    };
    for (const auto& [what, count] : state.present) bring(what, count);
    if (level.stock.renews) bring_all(level.stock.groups, true);
    for (int i = 0; i < std::ssize(level.waves); ++i) {
        const bool repeats = level.repeat && i >= std::ssize(level.waves) - level.repeat->waves;
        if (repeats || i >= state.waves_started)
            bring_all(level.waves[static_cast<std::size_t>(i)].groups, repeats);
    }
    for (const DirectorTactic& tactic : level.tactics.all()) bring_all(tactic.groups, true);
    for (std::size_t i = 0; i < state.scripts.size(); ++i) {
        if (state.scripts[i]) run(static_cast<ScriptId>(i), false, *state.scripts[i]);
    }
    for (std::size_t i = 0; i < state.armed.size(); ++i) {
        if (state.armed[i]) arm(static_cast<TriggerId>(i), false);
    }
}

void ReachabilityAnalysis::bring(const SpawnDef& order, float count) {
    spawns_.push_back({order, count});
    if (const auto* squad = std::get_if<SquadDefId>(&order)) squads_.insert(*squad);
}

// A second visit counts as Many, so a trigger or a script is visited at most twice.
void ReachabilityAnalysis::arm(TriggerId trigger, bool repeatedly) {
    const LevelTrigger& entry = content_.level.encounters.triggers[trigger];
    Multiplicity& times = arms_[index_of(trigger)];
    if (times == Multiplicity::Many) return;
    times = repeatedly || entry.trigger.every || times == Multiplicity::Once ? Multiplicity::Many
                                                                             : Multiplicity::Once;
    if (!heeds_conditions_ || entry.trigger.when.can_hold(bounds_))
        run(entry.script, times == Multiplicity::Many);
}

void ReachabilityAnalysis::run(ScriptId script, bool repeatedly, ai::ScriptRun from) {
    const auto& [steps, loops] = content_.level.encounters.scripts[script];
    Multiplicity& times = runs_[index_of(script)];
    if (times == Multiplicity::Many) return;
    times = repeatedly || loops || times == Multiplicity::Once ? Multiplicity::Many
                                                               : Multiplicity::Once;
    const bool repeats = times == Multiplicity::Many;

    ai::FactSet held;  // The flags that this script has set so far.
    for (std::size_t done = 0; done < (loops ? steps.size() + 1 : steps.size() - from.step);
         ++done) {
        const std::size_t index = (from.step + done) % steps.size();
        const auto& [action, wait, until] = steps[index];
        if (action && (done > 0 || !from.since)) {
            perform(*action, repeats);
            if (const auto* set = std::get_if<script_action::SetFact>(&*action))
                held.set(set->fact, set->value);
        }
        if (!heeds_conditions_ || until.text().empty()) continue;
        ai::FactBounds here = bounds_;
        here.stay_true = here.stay_true | (held & ~unset_by_others_[index_of(script)]);
        if (!until.can_hold(here)) {
            stuck_[index_of(script)] = index;
            return;
        }
    }
}

void ReachabilityAnalysis::perform(const ScriptAction& deed, bool repeatedly) {
    const auto times = [&](int count) { return repeatedly ? endless : static_cast<float>(count); };
    if (const auto* spawn = std::get_if<script_action::SpawnThings>(&deed))
        bring(spawn->what, times(spawn->count));
    if (const auto* flank = std::get_if<script_action::SpawnFlankingSquads>(&deed)) {
        bring(flank->ahead, times(1));
        bring(flank->behind, times(1));
    }
    if (const auto* set = std::get_if<script_action::SetFact>(&deed); set != nullptr && set->value)
        bounds_.may_be_true.set(set->fact, true);
    if (const auto* other = std::get_if<script_action::RunScript>(&deed))
        run(other->script, repeatedly);
    if (const auto* other = std::get_if<script_action::ArmTrigger>(&deed))
        arm(other->trigger, repeatedly);
}

void ReachabilityAnalysis::bound_numbers(const ReachabilityStart& state) {
    const LevelDef& level = content_.level;
    const auto range = [&](LevelNumberFact fact) -> ai::NumberRange& {
        return bounds_.numbers.at(index_of(fact));
    };
    for (std::size_t i = 0; i <= index_of(LevelNumberFact::Jumps); ++i)
        bounds_.numbers.at(i) = level.encounters.facts.range(static_cast<ai::NumberKey>(i));
    // These numbers never decrease.
    for (const LevelNumberFact fact :
         {LevelNumberFact::Time, LevelNumberFact::Kills, LevelNumberFact::Wave,
          LevelNumberFact::Done, LevelNumberFact::Turned, LevelNumberFact::Burned,
          LevelNumberFact::Shots, LevelNumberFact::Shielded, LevelNumberFact::Jumps})
        range(fact).low = state.facts.get(static_cast<ai::NumberKey>(fact));

    const auto is_rock = [](const SpawnCount& spawn) {
        return std::holds_alternative<RockSpawn>(spawn.what);
    };
    const auto is_combatant = [&](ShipTypeId type, bool is_turret) {
        return !is_turret && !content_.assets.ships[type].hull.fixture;
    };
    const auto is_target = [&](ShipTypeId type, bool /*is_turret*/) {
        return level.objective.counts_target_kills && type == level.target;
    };
    const float enemies = ShipCounter(content_, is_combatant).count(spawns_);
    range(LevelNumberFact::Enemies).high = enemies;
    range(LevelNumberFact::Kills).high = range(LevelNumberFact::Kills).low + enemies;
    if (!level.objective.counts_relays)
        range(LevelNumberFact::Done).high =
            range(LevelNumberFact::Done).low + ShipCounter(content_, is_target).count(spawns_);
    if (std::ranges::none_of(spawns_, is_rock)) range(LevelNumberFact::Rocks).high = 0;
    if (!level.repeat) range(LevelNumberFact::Wave).high = static_cast<float>(level.waves.size());
    if (level.time_limit)
        range(LevelNumberFact::Time).high =
            std::max(range(LevelNumberFact::Time).low, to_seconds(*level.time_limit));
}

}  // namespace toroids
