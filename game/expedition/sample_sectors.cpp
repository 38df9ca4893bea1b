#include "expedition/sample_sectors.hpp"

#include <fmt/format.h>

#include "expedition/run_autopilot.hpp"
#include "expedition/sector_generator.hpp"

namespace toroids {
namespace {

template <class Id, class Definition>
Id cycled(const DefinitionTable<Id, Definition>& table, std::size_t number) {
    return static_cast<Id>(number % table.all().size());
}

ContentWarnings check_sample(const ExpeditionDef& def, std::size_t number) {
    Run run = start_run(def, {.seed = number,
                              .rank = 1 + static_cast<int>(number % def.ranks.size()),
                              .hulls = {def.hulls.name(cycled(def.hulls, number))}});
    run.commander.active = {{def.countermeasures.name(cycled(def.countermeasures, number))}};
    SectorPlan sector{.name = "Sample",
                      .seed = number,
                      .region = number % def.regions.size(),
                      .arena = cycled(def.arenas, number),
                      .garrison = cycled(def.garrisons, number),
                      .hazard = cycled(def.hazards, number)};
    // Each round of the arenas gives them other objectives.
    sector.objective = static_cast<SectorObjective>((number + number / def.arenas.all().size()) %
                                                    sector_objective_names.size());
    if (sector.objective == SectorObjective::Boss)
        sector.boss = cycled(def.bosses, number / sector_objective_names.size());
    const std::string where = fmt::format(
        "{}:1:1: a '{}' sector with the arena '{}', the garrison '{}' and the hazard '{}' has a "
        "fault: ",
        (def.assets.sources->folder / "expedition").string(),
        sector_objective_names.at(index_of(sector.objective)), def.arenas.name(sector.arena),
        def.garrisons.name(sector.garrison), def.hazards.name(sector.hazard));
    ContentWarnings faults;
    try {
        faults =
            read_generated_level({"sector.toml", generate_sector(def, run, sector)}, def.assets)
                ->warnings;
    } catch (const ContentError& error) {
        throw ContentError(where + error.what());
    }
    for (std::string& fault : faults) fault.insert(0, where);
    return faults;
}

}  // namespace

Run sample_run_at_fight(const ExpeditionDef& def, const RunSetup& setup) {
    Random random = Random{setup.seed + 1}.fork();
    std::vector<Run> fights;
    for (Run run = start_run(def, setup); !run.is_over();) {
        if (run.phase == RunPhase::Fight) {
            fights.push_back(run);
            ++run.sectors_cleared;
            grant_reward(def, run, current_sector(def, run).reward);
        } else if (run.phase == RunPhase::Map) {
            const std::vector<RunChoice> choices = choices_of(def, run);
            apply_choice(def, run, choices[random.below(choices.size())]);
        } else {
            apply_choice(def, run, autopilot_choice(def, run));
        }
    }
    return fights[random.below(fights.size())];
}

ContentWarnings load_sample_sectors(const ExpeditionDef& def) {
    const std::size_t count = std::max({3 * def.arenas.all().size(), def.garrisons.all().size(),
                                        def.hazards.all().size(), def.countermeasures.all().size(),
                                        def.bosses.all().size() * sector_objective_names.size()});
    // One mistake spoils many sectors, so only the first of them is reported.
    ContentWarnings faults;
    for (std::size_t number = 0; number < count && faults.empty(); ++number)
        faults = check_sample(def, number);
    return faults;
}

ContentWarnings check_sample_sectors(const ExpeditionDef& def) try {
    return load_sample_sectors(def);
} catch (const ContentError& error) {
    return {error.what()};
}

}  // namespace toroids
