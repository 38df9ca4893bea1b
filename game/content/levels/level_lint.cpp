// Warnings about a level that is playable, but has a part that would never do what it says.
#include <fmt/format.h>

#include <cctype>
#include <map>

#include "content/levels/level_reader.hpp"
#include "content/levels/script_reachability.hpp"

namespace toroids {
namespace {

// Whether two names differ by one wrong, missing or extra letter, or by one transposition. A
// difference in a digit or a one-letter suffix, as in "red2" or "team_b", is taken as deliberate.
bool is_one_typo_from(std::string_view a, std::string_view b) {
    if (std::min(a.size(), b.size()) < 3) return false;
    const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
    const auto first = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    const bool is_label = first > 0 && !is_letter(static_cast<unsigned char>(a[first - 1])) &&
                          first + 1 == std::max(a.size(), b.size());
    a.remove_prefix(first);
    b.remove_prefix(first);
    for (; !a.empty() && !b.empty() && a.back() == b.back(); a.remove_suffix(1)) b.remove_suffix(1);
    const bool is_swap = a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0];
    return !is_label && (is_swap || (a.size() <= 1 && b.size() <= 1)) &&
           std::ranges::all_of(a, is_letter) && std::ranges::all_of(b, is_letter);
}

// Whether two names differ only in their first or last letter, as "cats" and "rats" or "teamA" and
// "teamB" do.
bool differs_at_an_end(std::string_view a, std::string_view b) {
    return a.size() == b.size() &&
           (a.substr(1) == b.substr(1) || a.substr(0, a.size() - 1) == b.substr(0, b.size() - 1));
}

// Warns about the rarer of two team names that are one typo apart, unless it is a default team.
void lint_teams(const LevelDef& level, std::span<const TomlNode* const> team_nodes) {
    std::map<std::string, std::size_t> counts;
    std::map<std::string, std::string> spellings{{"red", "red"}, {"blue", "blue"}};
    for (const TomlNode* team_node : team_nodes) {
        ++counts[ai::fold_case(team_node->text())];
        spellings.try_emplace(ai::fold_case(team_node->text()), team_node->text());
    }
    const std::size_t default_team_count = counts["red"] = counts["blue"] = team_nodes.size() + 1;
    const auto rank = [&](const std::string& team) {
        return std::pair(counts[team], level.teams.end() - std::ranges::find(level.teams, team));
    };
    for (const TomlNode* team_node : team_nodes) {
        const std::string team = ai::fold_case(team_node->text());
        for (const auto& [other, count] : counts) {
            if (team != other && is_one_typo_from(team, other) && rank(team) < rank(other) &&
                (count == default_team_count || !differs_at_an_end(team, other)))
                team_node->warn(fmt::format("'{}' makes a team of its own; did you mean '{}'?",
                                            team_node->text(), spellings[other]));
        }
    }
}

// Warns about a level with nothing to clear. A level that has a hint and names no objective is
// exempt, because it may exist only to show its text.
void lint_empty_clear(const TomlNode& root, const LevelDef& level,
                      const ScriptReachabilityAnalysis& analysis) {
    const TomlNode* objective = root.peek("objective");
    if (!level.player || !level.objective.is_won_by_clearing ||
        (objective == nullptr && !level.hint.empty()) ||
        analysis.range_of(LevelNumberFact::Enemies).high > 0 ||
        (level.objective.must_clear_rocks && analysis.range_of(LevelNumberFact::Rocks).high > 0))
        return;
    (objective ? *objective : *root.peek("player"))
        .warn(fmt::format("there is nothing to clear, so the level is won at once; add {}, or "
                          "give it another 'objective'",
                          level.objective.must_clear_rocks ? "a rock or an enemy" : "an enemy"));
}

// Warns about a wave that brings no enemy, in a level where rocks do not hold up the next wave.
void lint_waves_without_enemies(const TomlNode& root, const GameContent& content) {
    const LevelDef& level = content.level;
    if (level.objective.must_clear_rocks) return;
    const auto brings_enemies = [&](const WaveDef::SpawnGroup& group) {
        return is_enemy_spawn(group.def, content);
    };
    for (std::size_t i = 0; i < level.waves.size(); ++i) {
        if (std::ranges::none_of(level.waves[i].groups, brings_enemies))
            root.peek("wave")->children[i].warn(
                "with 'clear_rocks = false', a wave that has no enemy is over at once; give it a "
                "'ship' or a 'squad', or move its rocks to another wave");
    }
}

// Returns text such as " ('kills' is at most 5 in this level)" for the first bounded number that
// the condition tests, or "" if there is none.
std::string describe_limit(const ai::Condition& condition, const LevelDef& level,
                           const ScriptReachabilityAnalysis& analysis) {
    for (const LevelNumberFact fact :
         {LevelNumberFact::Kills, LevelNumberFact::Enemies, LevelNumberFact::Wave,
          LevelNumberFact::Done, LevelNumberFact::Rocks, LevelNumberFact::Time}) {
        const auto key = static_cast<ai::NumberKey>(fact);
        const float max_value = analysis.range_of(fact).high;
        if (condition.tests(key) && std::isfinite(max_value))
            return fmt::format(" ('{}' is at most {} in this level)",
                               level.scripting.facts.name(key), max_value);
    }
    return "";
}

// Returns the TOML list of steps of a trigger or a script.
const TomlNode& steps_node_of(const TomlNode& root, const LevelTriggersAndScripts& scripting,
                              ScriptId script) {
    const std::size_t triggers = scripting.triggers.all().size();
    return index_of(script) < triggers
               ? *root.peek("trigger")->children[index_of(script)].peek("do")
               : *root.peek("script")->children[index_of(script) - triggers].peek("steps");
}

std::string describe_stuck_step(const ai::Script<ScriptAction>& script, std::size_t stuck,
                                const LevelDef& level, const ScriptReachabilityAnalysis& analysis) {
    const ai::Condition& until = script.steps[stuck].until;
    for (const auto& step : std::span(script.steps).subspan(stuck + 1)) {
        const auto* set =
            step.action ? std::get_if<script_action::SetFact>(&*step.action) : nullptr;
        if (set != nullptr && until.tests(set->fact))
            return fmt::format(
                "this step waits on '{}', which only a later step of the same script changes; move "
                "that step before this one, or to another trigger",
                level.scripting.facts.name(set->fact));
    }
    return fmt::format("this step would wait for ever{}; change its 'until'",
                       describe_limit(until, level, analysis));
}

void lint_conditions(const TomlNode& root, const LevelDef& level,
                     const ScriptReachabilityAnalysis& analysis) {
    const LevelTriggersAndScripts& scripting = level.scripting;
    for (std::size_t i = 0; i < scripting.scripts.all().size(); ++i) {
        const auto id = static_cast<ScriptId>(i);
        const ai::Script<ScriptAction>& script = scripting.scripts[id];
        const auto stuck = analysis.stuck_step(id);
        // A script's last step may wait for ever, so that is not reported.
        if (stuck && *stuck + 1 < script.steps.size())
            steps_node_of(root, scripting, id)
                .children[*stuck]
                .peek("until")
                ->warn(describe_stuck_step(script, *stuck, level, analysis));
    }
    for (std::size_t i = 0; i < scripting.triggers.all().size(); ++i) {
        const ai::Trigger& trigger = scripting.triggers.all()[i].trigger;
        const ai::Condition& when = trigger.when;
        if (level.time_limit && trigger.after > *level.time_limit)
            root.peek("trigger")->children[i].peek("after")->warn(fmt::format(
                "the level ends at {} s, so the trigger never fires; change this, or 'time_limit'",
                to_seconds(*level.time_limit)));
        if (!when.can_hold(analysis.bounds()))
            root.peek("trigger")->children[i].peek("when")->warn(
                fmt::format("this can never be true, so the trigger never fires{}; change it",
                            describe_limit(when, level, analysis)));
    }
    if (!scripting.goal_condition.can_hold(analysis.bounds()))
        root.peek("goal")->peek("when")->warn(
            fmt::format("this can never be true, so the goal never opens{}; change it",
                        describe_limit(scripting.goal_condition, level, analysis)));
}

// Finds orders that are given to a squad before anything can have spawned it.
class OrderBeforeSpawnLint {
public:
    explicit OrderBeforeSpawnLint(const LevelDef& level) : scripting_(level.scripting) {
        const auto add_spawn = [&](const SpawnDef& def) {
            if (const auto* squad = std::get_if<SquadDefId>(&def))
                unscripted_squads_.insert(*squad);
        };
        const auto add_groups = [&](std::span<const WaveDef::SpawnGroup> groups) {
            for (const WaveDef::SpawnGroup& group : groups) add_spawn(group.def);
        };
        for (const PlacedSpawn& placed : level.placed) add_spawn(placed.def);
        add_groups(level.stock.groups);
        for (const WaveDef& wave : level.waves) add_groups(wave.groups);
        for (const DirectorTactic& tactic : level.tactics.all()) add_groups(tactic.groups);
        for_each_action([&](const EarliestScriptStepTime& /*when*/, const ScriptAction& action) {
            if (const auto* run = std::get_if<script_action::RunScript>(&action))
                run_by_others_.insert(run->script);
        });
        for_each_action([&](const EarliestScriptStepTime& when, const ScriptAction& action) {
            const auto* spawn = std::get_if<script_action::SpawnThings>(&action);
            if (const auto* squad = spawn ? std::get_if<SquadDefId>(&spawn->def) : nullptr)
                spawns_[*squad].try_emplace(when.script, when);
            if (const auto* flank = std::get_if<script_action::SpawnFlankingSquads>(&action)) {
                for (const SquadDefId squad : {flank->ahead, flank->behind})
                    spawns_[squad].try_emplace(when.script, when);
            }
        });
    }

    void lint(const TomlNode& root, const LevelDef& level,
              const ScriptReachabilityAnalysis& analysis) {
        for_each_action([&](const EarliestScriptStepTime& when, const ScriptAction& action) {
            const auto* squad_order = std::get_if<script_action::OrderSquad>(&action);
            const auto* spawn = std::get_if<script_action::SpawnThings>(&action);
            std::optional<SquadDefId> squad = spawn ? spawn->joins : std::nullopt;
            if (squad_order) squad = squad_order->squad;
            if (squad && !analysis.can_repeat(when.script) && is_before_every_spawn(when, *squad))
                steps_node_of(root, scripting_, when.script)
                    .children[when.step]
                    .warn(fmt::format("the squad '{}' has not been brought in yet, so this {}; "
                                      "move this step after its 'spawn'",
                                      level.squads.name(*squad),
                                      squad_order ? "order is lost" : "ship does not join it"));
        });
    }

private:
    struct EarliestScriptStepTime {
        ScriptId script{};
        std::size_t step = 0;
        Ticks earliest;
        bool is_exact = false;  // Whether the step runs at exactly `earliest`.
    };

    template <class Visit>
    void for_each_action(Visit visit) const {
        for (std::size_t i = 0; i < scripting_.scripts.all().size(); ++i) {
            EarliestScriptStepTime when{static_cast<ScriptId>(i)};
            if (i < scripting_.triggers.all().size() && !run_by_others_.contains(when.script)) {
                const LevelTrigger& level_trigger = scripting_.triggers.all()[i];
                when.earliest = level_trigger.trigger.after;
                when.is_exact = level_trigger.armed && level_trigger.is_timer();
            }
            for (const auto& [action, wait, until] : scripting_.scripts[when.script].steps) {
                if (action) visit(when, *action);
                ++when.step;
                when.earliest += wait;
                when.is_exact = when.is_exact && until.text().empty();
            }
        }
    }

    bool is_before_every_spawn(const EarliestScriptStepTime& order, SquadDefId squad) {
        return !unscripted_squads_.contains(squad) &&
               std::ranges::all_of(spawns_[squad], [&](const auto& entry) {
                   const EarliestScriptStepTime& spawn = entry.second;
                   if (spawn.script == order.script) return spawn.step > order.step;
                   return order.is_exact && spawn.earliest > order.earliest;
               });
    }

    const LevelTriggersAndScripts& scripting_;
    std::set<SquadDefId> unscripted_squads_;
    std::set<ScriptId> run_by_others_;
    std::map<SquadDefId, std::map<ScriptId, EarliestScriptStepTime>>
        spawns_;  // The first spawn in each script.
};

void lint_doors(const TomlNode& root, const LevelDef& level) {
    std::vector<bool> is_moved(level.map.doors.all().size());
    for (const ai::Script<ScriptAction>& script : level.scripting.scripts.all()) {
        for (const auto& step : script.steps) {
            if (const auto* move =
                    std::get_if<script_action::MoveDoor>(step.action ? &*step.action : nullptr))
                is_moved[index_of(move->door)] = true;
        }
    }
    for (std::size_t i = 0; i < is_moved.size(); ++i) {
        if (!is_moved[i])
            root.peek("door")->children[i].warn(
                "nothing moves this door; add an 'open' or a 'close' step to a trigger");
    }
}

}  // namespace

void lint_level(const TomlNode& root, GameContent& content,
                std::span<const TomlNode* const> team_nodes) {
    LevelDef& level = content.level;
    const ScriptReachabilityAnalysis analysis(content, ScriptAnalysisStartState::at_start(level),
                                              ConditionHandling::Evaluated);
    level.starts_winnable = analysis.can_meet_objective();
    lint_teams(level, team_nodes);
    lint_doors(root, level);
    lint_empty_clear(root, level, analysis);
    lint_waves_without_enemies(root, content);
    lint_conditions(root, level, analysis);
    OrderBeforeSpawnLint(level).lint(root, level, analysis);
    if (level.objective.counts_target_kills && !level.starts_winnable)
        root.peek("objective")
            ->warn(
                fmt::format("at most {} of this raid's 'target' can come, and its 'quota' is {}; "
                            "bring more, or lower the quota",
                            analysis.range_of(LevelNumberFact::Done).high, level.quota));
}

}  // namespace toroids
