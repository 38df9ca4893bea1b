// Warnings about a level that is playable, but has a part that would never do what it says.
#include <fmt/format.h>

#include <cctype>
#include <map>

#include "content/levels/level_reader.hpp"
#include "content/levels/reachability_analysis.hpp"

namespace toroids {
namespace {

// Whether two names differ by one wrong, missing or extra letter, or by one transposition. A
// difference in a digit or a one-letter suffix, as in "red2" or "team_b", is taken as deliberate.
bool is_one_slip_from(std::string_view a, std::string_view b) {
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
void lint_teams(const LevelDef& level, std::span<const TomlNode* const> mentions) {
    std::map<std::string, std::size_t> counts;
    std::map<std::string, std::string> spellings{{"red", "red"}, {"blue", "blue"}};
    for (const TomlNode* mention : mentions) {
        ++counts[ai::fold_case(mention->text())];
        spellings.try_emplace(ai::fold_case(mention->text()), mention->text());
    }
    const std::size_t by_default = counts["red"] = counts["blue"] = mentions.size() + 1;
    const auto rank = [&](const std::string& team) {
        return std::pair(counts[team], level.teams.end() - std::ranges::find(level.teams, team));
    };
    for (const TomlNode* mention : mentions) {
        const std::string team = ai::fold_case(mention->text());
        for (const auto& [other, count] : counts) {
            if (team != other && is_one_slip_from(team, other) && rank(team) < rank(other) &&
                (count == by_default || !differs_at_an_end(team, other)))
                mention->warn(fmt::format("'{}' makes a team of its own; did you mean '{}'?",
                                          mention->text(), spellings[other]));
        }
    }
}

// Warns about a level with nothing to clear. A level that has a hint and names no objective is
// exempt, because it may exist only to show its text.
void lint_empty_clear(const TomlNode& root, const LevelDef& level,
                      const ReachabilityAnalysis& possible) {
    const TomlNode* objective = root.peek("objective");
    if (!level.player || !level.objective.is_won_by_clearing ||
        (objective == nullptr && !level.hint.empty()) ||
        possible.range_of(LevelNumberFact::Enemies).high > 0 ||
        possible.range_of(LevelNumberFact::Rocks).high > 0)
        return;
    (objective ? *objective : *root.peek("player"))
        .warn(
            "there is nothing to clear, so the level is won at once; add a rock or an enemy, or "
            "give it another 'objective'");
}

// Returns text such as " ('kills' is at most 5 in this level)" for the first bounded number that
// the condition tests, or "" if there is none.
std::string limit_on(const ai::Condition& condition, const LevelDef& level,
                     const ReachabilityAnalysis& possible) {
    for (const LevelNumberFact fact :
         {LevelNumberFact::Kills, LevelNumberFact::Enemies, LevelNumberFact::Wave,
          LevelNumberFact::Done, LevelNumberFact::Rocks, LevelNumberFact::Time}) {
        const auto key = static_cast<ai::NumberKey>(fact);
        const float most = possible.range_of(fact).high;
        if (condition.tests(key) && std::isfinite(most))
            return fmt::format(" ('{}' is at most {} in this level)",
                               level.encounters.facts.name(key), most);
    }
    return "";
}

// Returns the TOML list of steps of a trigger or a script.
const TomlNode& steps_of(const TomlNode& root, const LevelScripting& encounters, ScriptId script) {
    const std::size_t triggers = encounters.triggers.all().size();
    return index_of(script) < triggers
               ? *root.peek("trigger")->children[index_of(script)].peek("do")
               : *root.peek("script")->children[index_of(script) - triggers].peek("steps");
}

std::string why_stuck(const ai::Script<ScriptAction>& script, std::size_t stuck,
                      const LevelDef& level, const ReachabilityAnalysis& possible) {
    const ai::Condition& until = script.steps[stuck].until;
    for (const auto& step : std::span(script.steps).subspan(stuck + 1)) {
        const auto* set =
            step.action ? std::get_if<script_action::SetFact>(&*step.action) : nullptr;
        if (set != nullptr && until.tests(set->fact))
            return fmt::format(
                "this step waits on '{}', which only a later step of the same script changes; move "
                "that step before this one, or to another trigger",
                level.encounters.facts.name(set->fact));
    }
    return fmt::format("this step would wait for ever{}; change its 'until'",
                       limit_on(until, level, possible));
}

void lint_conditions(const TomlNode& root, const LevelDef& level,
                     const ReachabilityAnalysis& possible) {
    const LevelScripting& encounters = level.encounters;
    for (std::size_t i = 0; i < encounters.scripts.all().size(); ++i) {
        const auto id = static_cast<ScriptId>(i);
        const ai::Script<ScriptAction>& script = encounters.scripts[id];
        const auto stuck = possible.stuck_step(id);
        // A script's last step may wait for ever, so that is not reported.
        if (stuck && *stuck + 1 < script.steps.size())
            steps_of(root, encounters, id)
                .children[*stuck]
                .peek("until")
                ->warn(why_stuck(script, *stuck, level, possible));
    }
    for (std::size_t i = 0; i < encounters.triggers.all().size(); ++i) {
        const ai::Trigger& trigger = encounters.triggers.all()[i].trigger;
        const ai::Condition& when = trigger.when;
        if (level.time_limit && trigger.after > *level.time_limit)
            root.peek("trigger")->children[i].peek("after")->warn(fmt::format(
                "the level ends at {} s, so the trigger never fires; change this, or 'time_limit'",
                to_seconds(*level.time_limit)));
        if (!when.can_hold(possible.bounds()))
            root.peek("trigger")->children[i].peek("when")->warn(
                fmt::format("this can never be true, so the trigger never fires{}; change it",
                            limit_on(when, level, possible)));
    }
    if (!encounters.goal_opens.can_hold(possible.bounds()))
        root.peek("goal")->peek("when")->warn(
            fmt::format("this can never be true, so the goal never opens{}; change it",
                        limit_on(encounters.goal_opens, level, possible)));
}

// Finds orders that are given to a squad before anything can have spawned it.
class OrderBeforeSpawnLint {
public:
    explicit OrderBeforeSpawnLint(const LevelDef& level) : encounters_(level.encounters) {
        const auto bring = [&](const SpawnDef& order) {
            if (const auto* squad = std::get_if<SquadDefId>(&order)) unscripted_.insert(*squad);
        };
        const auto bring_all = [&](std::span<const WaveDef::SpawnGroup> groups) {
            for (const WaveDef::SpawnGroup& group : groups) bring(group.what);
        };
        for (const PlacedSpawn& placed : level.placed) bring(placed.what);
        bring_all(level.stock.groups);
        for (const WaveDef& wave : level.waves) bring_all(wave.groups);
        for (const DirectorTactic& tactic : level.tactics.all()) bring_all(tactic.groups);
        for_each_deed([&](const Moment& /*when*/, const ScriptAction& deed) {
            if (const auto* run = std::get_if<script_action::RunScript>(&deed))
                run_by_others_.insert(run->script);
        });
        for_each_deed([&](const Moment& when, const ScriptAction& deed) {
            const auto* spawn = std::get_if<script_action::SpawnThings>(&deed);
            if (const auto* squad = spawn ? std::get_if<SquadDefId>(&spawn->what) : nullptr)
                spawns_[*squad].try_emplace(when.script, when);
            if (const auto* flank = std::get_if<script_action::SpawnFlankingSquads>(&deed)) {
                for (const SquadDefId squad : {flank->ahead, flank->behind})
                    spawns_[squad].try_emplace(when.script, when);
            }
        });
    }

    void lint(const TomlNode& root, const LevelDef& level, const ReachabilityAnalysis& possible) {
        for_each_deed([&](const Moment& when, const ScriptAction& deed) {
            const auto* tell = std::get_if<script_action::OrderSquad>(&deed);
            const auto* spawn = std::get_if<script_action::SpawnThings>(&deed);
            std::optional<SquadDefId> squad = spawn ? spawn->joins : std::nullopt;
            if (tell) squad = tell->squad;
            if (squad && !possible.can_repeat(when.script) && is_before_every_spawn(when, *squad))
                steps_of(root, encounters_, when.script)
                    .children[when.step]
                    .warn(fmt::format("the squad '{}' has not been brought in yet, so this {}; "
                                      "move this step after its 'spawn'",
                                      level.squads.name(*squad),
                                      tell ? "order is lost" : "ship does not join it"));
        });
    }

private:
    struct Moment {
        ScriptId script{};
        std::size_t step = 0;
        Ticks earliest;
        bool is_exact = false;  // Whether the step runs at exactly `earliest`.
    };

    template <class Visit>
    void for_each_deed(Visit visit) const {
        for (std::size_t i = 0; i < encounters_.scripts.all().size(); ++i) {
            Moment when{static_cast<ScriptId>(i)};
            if (i < encounters_.triggers.all().size() && !run_by_others_.contains(when.script)) {
                const LevelTrigger& owner = encounters_.triggers.all()[i];
                when.earliest = owner.trigger.after;
                when.is_exact = owner.armed && owner.is_timer();
            }
            for (const auto& [action, wait, until] : encounters_.scripts[when.script].steps) {
                if (action) visit(when, *action);
                ++when.step;
                when.earliest += wait;
                when.is_exact = when.is_exact && until.text().empty();
            }
        }
    }

    bool is_before_every_spawn(const Moment& order, SquadDefId squad) {
        return !unscripted_.contains(squad) &&
               std::ranges::all_of(spawns_[squad], [&](const auto& entry) {
                   const Moment& spawn = entry.second;
                   if (spawn.script == order.script) return spawn.step > order.step;
                   return order.is_exact && spawn.earliest > order.earliest;
               });
    }

    const LevelScripting& encounters_;
    std::set<SquadDefId> unscripted_;
    std::set<ScriptId> run_by_others_;
    std::map<SquadDefId, std::map<ScriptId, Moment>> spawns_;  // The first spawn in each script.
};

}  // namespace

void lint_level(const TomlNode& root, GameContent& content,
                std::span<const TomlNode* const> team_mentions) {
    LevelDef& level = content.level;
    const ReachabilityAnalysis possible(content, ReachabilityStart::at_start(level),
                                        ConditionMode::Heeded);
    level.starts_winnable = possible.can_meet_objective();
    lint_teams(level, team_mentions);
    lint_empty_clear(root, level, possible);
    lint_conditions(root, level, possible);
    OrderBeforeSpawnLint(level).lint(root, level, possible);
    if (level.objective.counts_target_kills && !level.starts_winnable)
        root.peek("objective")
            ->warn(
                fmt::format("at most {} of this raid's 'target' can come, and its 'quota' is {}; "
                            "bring more, or lower the quota",
                            possible.range_of(LevelNumberFact::Done).high, level.quota));
}

}  // namespace toroids
