#include "expedition/commander.hpp"

#include <algorithm>

namespace toroids {
namespace {

std::size_t countermeasure_limit(const ExpeditionDef& def, const Run& run) {
    int limit = def.max_countermeasures;
    for (const DifficultyRankDef& rank :
         std::span(def.ranks).first(static_cast<std::size_t>(run.setup.rank)))
        limit += rank.extra_countermeasures;
    return static_cast<std::size_t>(limit);
}

// Returns the noticed habits, ordered by how far each is from its threshold towards always.
std::vector<NoticedHabit> noticed_habits(const ExpeditionDef& def, const PlayerHabits& habits) {
    std::multimap<float, NoticedHabit, std::greater<>> by_strength;
    for (const std::string& name : def.countermeasures.names()) {
        const CountermeasureDef& measure = def.countermeasures[*def.countermeasures.find(name)];
        const HabitTally& tally = habits[measure.habit];
        if (tally.chances >= measure.min_chances && tally.share() >= measure.threshold)
            by_strength.emplace((tally.share() - measure.threshold) / (1 - measure.threshold),
                                NoticedHabit{name, tally});
    }
    std::vector<NoticedHabit> noticed;
    noticed.reserve(by_strength.size());
    for (const auto& [strength, habit] : by_strength) noticed.push_back(habit);
    return noticed;
}

std::string with_counts(std::string text, const HabitTally& tally) {
    for (const auto& [placeholder, value] :
         {std::pair<std::string_view, int>("{count}", tally.count), {"{chances}", tally.chances}}) {
        if (const std::size_t at = text.find(placeholder); at != std::string::npos)
            text.replace(at, placeholder.size(), std::to_string(value));
    }
    return text;
}

}  // namespace

void adapt_commander(const ExpeditionDef& def, Run& run, const PlayerHabits& habits) {
    const CommanderState before = run.commander;
    CommanderState& commander =
        run.commander = {.unwatched_fights = std::max(0, before.unwatched_fights - 1)};
    if (commander.unwatched_fights > 0) return;
    const std::vector<NoticedHabit> noticed = noticed_habits(def, habits);
    for (const NoticedHabit& habit : before.active) {
        if (std::ranges::count(noticed, habit.countermeasure, &NoticedHabit::countermeasure) == 0)
            commander.withdrawn.push_back(habit.countermeasure);
    }
    commander.active = noticed;
    commander.active.resize(std::min(noticed.size(), countermeasure_limit(def, run)));
}

std::vector<CountermeasureId> active_countermeasures(const ExpeditionDef& def,
                                                     const CommanderState& commander) {
    std::vector<CountermeasureId> active;
    for (const NoticedHabit& habit : commander.active) {
        if (const auto id = def.countermeasures.find(habit.countermeasure)) active.push_back(*id);
    }
    return active;
}

std::vector<CommanderStatement> commander_briefing(const ExpeditionDef& def, const Run& run) {
    const CommanderState& commander = run.commander;
    std::vector<CommanderStatement> statements;
    for (const NoticedHabit& habit : commander.active) {
        const auto id = def.countermeasures.find(habit.countermeasure);
        if (!id) continue;
        const CountermeasureDef& measure = def.countermeasures[*id];
        statements.push_back(
            {with_counts(measure.observation, habit.tally), measure.response, measure.advice});
    }
    for (const std::string& name : commander.withdrawn) {
        if (const auto id = def.countermeasures.find(name))
            statements.push_back({def.countermeasures[*id].withdrawal});
    }
    if (!statements.empty()) return statements;
    if (commander.unwatched_fights > 0) return {{def.commander_lines.unwatched}};
    return {{run.time == Ticks{} ? def.commander_lines.greeting : def.commander_lines.no_habit}};
}

}  // namespace toroids
