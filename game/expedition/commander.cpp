#include "expedition/commander.hpp"

#include <fmt/format.h>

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

// The key is how far a habit is from its threshold towards always. The most marked comes first.
using HabitsByStrength = std::multimap<float, NoticedHabit, std::greater<>>;

HabitsByStrength noticed_habits(const ExpeditionDef& def, const PlayerHabits& habits,
                                std::size_t seat) {
    HabitsByStrength noticed;
    for (const std::string& name : def.countermeasures.names()) {
        const CountermeasureDef& measure = def.countermeasures[*def.countermeasures.find(name)];
        const HabitTally& tally = habits.tally_of(measure.habit, static_cast<PlayerSeat>(seat));
        if (tally.chances >= measure.min_chances && tally.share() >= measure.threshold)
            noticed.emplace((tally.share() - measure.threshold) / (1 - measure.threshold),
                            NoticedHabit{name, tally});
    }
    return noticed;
}

// A player who had too few chances to show a habit may not have dropped it.
bool has_dropped(const CountermeasureDef& measure, const PlayerHabits& habits, std::size_t seat) {
    const HabitTally& tally = habits.tally_of(measure.habit, static_cast<PlayerSeat>(seat));
    return tally.chances >= measure.min_chances && tally.share() < measure.threshold;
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
    // It counters only one player, because two may have opposite habits.
    commander.seat = before.seat;
    HabitsByStrength noticed;
    for (std::size_t seat = 0; seat < run.seats.size(); ++seat) {
        HabitsByStrength own = noticed_habits(def, habits, seat);
        if (own.empty() || (!noticed.empty() && own.begin()->first <= noticed.begin()->first))
            continue;
        noticed = std::move(own);
        commander.seat = seat;
    }
    for (const auto& [strength, habit] : noticed) {
        if (commander.active.size() < countermeasure_limit(def, run))
            commander.active.push_back(habit);
    }
    if (commander.seat != before.seat) return;
    for (const CountermeasureId id : active_countermeasures(def, before)) {
        if (has_dropped(def.countermeasures[id], habits, commander.seat))
            commander.withdrawn.push_back(def.countermeasures.name(id));
    }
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
    if (!statements.empty()) {
        if (run.seats.size() > 1)
            statements.front().observation.insert(0,
                                                  fmt::format("Player {}. ", commander.seat + 1));
        return statements;
    }
    if (commander.unwatched_fights > 0) return {{def.commander_lines.unwatched}};
    return {{run.time == Ticks{} ? def.commander_lines.greeting : def.commander_lines.no_habit}};
}

}  // namespace toroids
