#include "content/possibilities.hpp"

#include <functional>

namespace toroids {
namespace {

constexpr float endless = ai::NumberRange::unbounded;

// Counts the hostile ships that pass a test, with the turrets that they carry and the ships that
// they launch.
class ShipCounter {
public:
    using Test = std::function<bool(ShipTypeId type, bool is_turret)>;

    ShipCounter(const Content& content, Test test) : content_(content), test_(std::move(test)) {}

    float count(std::span<const SpawnCount> spawns) {
        float total = 0;
        for (const auto& [what, times] : spawns) {
            if (const float each = count_in(what); each > 0) total += each * times;
        }
        return total;
    }

private:
    float count_in(const Order& order) {
        const Level& level = content_.level;
        if (const auto* ship = std::get_if<ShipOrder>(&order))
            return level.is_hostile(ship->team) ? count_with(ship->type, false) : 0;
        const auto* id = std::get_if<SquadPlanId>(&order);
        if (id == nullptr || !level.is_hostile(level.squads[*id].team)) return 0;
        float total = 0;
        for (const ShipTypeId type : level.squads[*id].ships) total += count_with(type, false);
        for (const ShipTypeId type : level.squads[*id].reserves) total += count_with(type, false);
        return total;
    }

    float count_with(ShipTypeId id, bool is_turret) {
        const ShipType& type = content_.assets.ships[id];
        float total = test_(id, is_turret) ? 1 : 0;
        for (const Mounting& turret : type.turrets) total += count_with(turret.type, true);
        // A type may launch its own kind, and what it launches is the same each time.
        if (type.abilities.launches && launchers_.insert(id).second &&
            count_with(*type.abilities.launches, false) > 0)
            return endless;
        return total;
    }

    const Content& content_;
    Test test_;
    std::set<ShipTypeId> launchers_;
};

ai::FactSet flags_unset_by(const ai::Script<Deed>& script) {
    ai::FactSet flags;
    for (const auto& step : script.steps) {
        const auto* set = step.action ? std::get_if<deed::Set>(&*step.action) : nullptr;
        if (set != nullptr && !set->value) flags.set(set->fact, true);
    }
    return flags;
}

// For each script, the flags that some other script unsets.
std::vector<ai::FactSet> flags_unset_by_others(const Encounters& encounters) {
    std::vector<ai::FactSet> unset;
    ai::FactSet by_any;
    ai::FactSet by_several;
    for (const ai::Script<Deed>& script : encounters.scripts.all()) {
        const ai::FactSet own = flags_unset_by(script);
        by_several = by_several | (by_any & own);
        by_any = by_any | own;
        unset.push_back(own);
    }
    for (ai::FactSet& own : unset) own = by_several | (by_any & ~own);
    return unset;
}

}  // namespace

LevelState LevelState::at_start(const Level& level) {
    LevelState state;
    for (const Placed& placed : level.placed) state.present.push_back({placed.what});
    for (const Wave::Group& group : level.stock.groups)
        state.present.push_back({group.what, static_cast<float>(group.count)});
    for (const LevelTrigger& trigger : level.encounters.triggers.all())
        state.armed.push_back(trigger.armed);
    state.scripts.resize(level.encounters.scripts.all().size());
    return state;
}

// The first pass ignores conditions, and bounds the numbers. Then each pass lets through the
// conditions that the flags set so far could meet, until no more flags are set.
Possibilities::Possibilities(const Content& content, const LevelState& state,
                             ConditionMode conditions)
    : content_(content), unset_by_others_(flags_unset_by_others(content.level.encounters)) {
    explore(state);
    bound_numbers(state);
    if (conditions == ConditionMode::Ignored) return;

    heeds_conditions_ = true;
    bounds_.may_be_true = bounds_.stay_true = state.facts.flags;
    for (const ai::Script<Deed>& script : content.level.encounters.scripts.all())
        bounds_.stay_true = bounds_.stay_true & ~flags_unset_by(script);
    for (bool has_grown = true; has_grown;) {
        const ai::FactSet before = bounds_.may_be_true;
        explore(state);
        has_grown = bounds_.may_be_true != before;
    }
    bound_numbers(state);
}

bool Possibilities::can_meet_objective() const {
    const Level& level = content_.level;
    if (level.objective == Objective::Raid)
        return range_of(LevelNumber::Done).high >= static_cast<float>(level.quota);
    return level.encounters.goal_opens.can_hold(bounds_);
}

void Possibilities::explore(const LevelState& state) {
    const Level& level = content_.level;
    spawns_.clear();
    squads_.clear();
    arms_.assign(state.armed.size(), Times::Never);
    runs_.assign(state.scripts.size(), Times::Never);
    stuck_.assign(state.scripts.size(), std::nullopt);

    const auto bring_all = [&](std::span<const Wave::Group> groups, bool repeatedly) {
        for (const Wave::Group& group : groups)
            bring(group.what, repeatedly ? endless : static_cast<float>(group.count));
    };
    for (const auto& [what, count] : state.present) bring(what, count);
    if (level.stock.renews) bring_all(level.stock.groups, true);
    for (int i = 0; i < std::ssize(level.waves); ++i) {
        const bool repeats = level.repeat && i >= std::ssize(level.waves) - level.repeat->waves;
        if (repeats || i >= state.waves_started)
            bring_all(level.waves[static_cast<std::size_t>(i)].groups, repeats);
    }
    for (const Tactic& tactic : level.tactics.all()) bring_all(tactic.groups, true);
    for (std::size_t i = 0; i < state.scripts.size(); ++i) {
        if (state.scripts[i]) run(static_cast<ScriptId>(i), false, *state.scripts[i]);
    }
    for (std::size_t i = 0; i < state.armed.size(); ++i) {
        if (state.armed[i]) arm(static_cast<TriggerId>(i), false);
    }
}

void Possibilities::bring(const Order& order, float count) {
    spawns_.push_back({order, count});
    if (const auto* squad = std::get_if<SquadPlanId>(&order)) squads_.insert(*squad);
}

// Twice counts as many times, so a trigger or a script is visited at most twice.
void Possibilities::arm(TriggerId trigger, bool repeatedly) {
    const LevelTrigger& entry = content_.level.encounters.triggers[trigger];
    Times& times = arms_[index_of(trigger)];
    if (times == Times::Many) return;
    times = repeatedly || entry.trigger.every || times == Times::Once ? Times::Many : Times::Once;
    if (!heeds_conditions_ || entry.trigger.when.can_hold(bounds_))
        run(entry.script, times == Times::Many);
}

void Possibilities::run(ScriptId script, bool repeatedly, ai::ScriptRun from) {
    const auto& [steps, loops] = content_.level.encounters.scripts[script];
    Times& times = runs_[index_of(script)];
    if (times == Times::Many) return;
    times = repeatedly || loops || times == Times::Once ? Times::Many : Times::Once;
    const bool repeats = times == Times::Many;

    ai::FactSet held;  // set by this script, and beyond the reach of the others
    for (std::size_t done = 0; done < (loops ? steps.size() + 1 : steps.size() - from.step);
         ++done) {
        const std::size_t index = (from.step + done) % steps.size();
        const auto& [action, wait, until] = steps[index];
        if (action && (done > 0 || !from.since)) {
            perform(*action, repeats);
            if (const auto* set = std::get_if<deed::Set>(&*action)) held.set(set->fact, set->value);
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

void Possibilities::perform(const Deed& deed, bool repeatedly) {
    const auto times = [&](int count) { return repeatedly ? endless : static_cast<float>(count); };
    if (const auto* spawn = std::get_if<deed::Spawn>(&deed))
        bring(spawn->what, times(spawn->count));
    if (const auto* flank = std::get_if<deed::Flank>(&deed)) {
        bring(flank->ahead, times(1));
        bring(flank->behind, times(1));
    }
    if (const auto* set = std::get_if<deed::Set>(&deed); set != nullptr && set->value)
        bounds_.may_be_true.set(set->fact, true);
    if (const auto* other = std::get_if<deed::Run>(&deed)) run(other->script, repeatedly);
    if (const auto* other = std::get_if<deed::Arm>(&deed)) arm(other->trigger, repeatedly);
}

void Possibilities::bound_numbers(const LevelState& state) {
    const Level& level = content_.level;
    const auto range = [&](LevelNumber fact) -> ai::NumberRange& {
        return bounds_.numbers.at(index_of(fact));
    };
    for (std::size_t i = 0; i <= index_of(LevelNumber::Jumps); ++i)
        bounds_.numbers.at(i) = level.encounters.facts.range(static_cast<ai::NumberKey>(i));
    // These only ever grow.
    for (const LevelNumber fact : {LevelNumber::Time, LevelNumber::Kills, LevelNumber::Wave,
                                   LevelNumber::Done, LevelNumber::Turned, LevelNumber::Burned,
                                   LevelNumber::Shots, LevelNumber::Shielded, LevelNumber::Jumps})
        range(fact).low = state.facts.get(static_cast<ai::NumberKey>(fact));

    const auto is_rock = [](const SpawnCount& spawn) {
        return std::holds_alternative<RockOrder>(spawn.what);
    };
    const auto is_combatant = [&](ShipTypeId type, bool is_turret) {
        return !is_turret && !content_.assets.ships[type].hull.fixture;
    };
    const auto is_target = [&](ShipTypeId type, bool /*is_turret*/) {
        return level.objective == Objective::Raid && type == level.target;
    };
    const float enemies = ShipCounter(content_, is_combatant).count(spawns_);
    range(LevelNumber::Enemies).high = enemies;
    range(LevelNumber::Kills).high = range(LevelNumber::Kills).low + enemies;
    if (level.objective != Objective::Relay)
        range(LevelNumber::Done).high =
            range(LevelNumber::Done).low + ShipCounter(content_, is_target).count(spawns_);
    if (std::ranges::none_of(spawns_, is_rock)) range(LevelNumber::Rocks).high = 0;
    if (!level.repeat) range(LevelNumber::Wave).high = static_cast<float>(level.waves.size());
    if (level.time_limit)
        range(LevelNumber::Time).high =
            std::max(range(LevelNumber::Time).low, to_seconds(*level.time_limit));
}

}  // namespace toroids
