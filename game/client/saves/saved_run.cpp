#include "client/saves/saved_run.hpp"

#include <fmt/ranges.h>

#include "client/saves/lenient_toml.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_run_entries = 100;
constexpr std::array map_content_fields{
    std::pair{"regions", &MapContents::regions}, std::pair{"arenas", &MapContents::arenas},
    std::pair{"garrisons", &MapContents::garrisons}, std::pair{"hazards", &MapContents::hazards},
    std::pair{"events", &MapContents::events}};

void try_read_index(TableReader& table, std::string_view key, std::size_t& index) {
    int number = static_cast<int>(index) + 1;
    try_read_key(table, key, number, FloatRange{1, 1000});
    index = static_cast<std::size_t>(number - 1);
}

void read_run_setup(TableReader& file, RunSetup& setup) {
    try_read_uint64(file, "seed", setup.seed);
    try_read_key(file, "rank", setup.rank, FloatRange{1, 1000});
    try_read_key(file, "difficulty", setup.difficulty, difficulty_names);
    setup.locks = read_names(file, "locks");
}

void read_run_position(TableReader& file, Run& run) {
    try_read_key(file, "phase", run.phase, run_phase_names);
    try_read_index(file, "region", run.region);
    try_read_index(file, "turn", run.active_seat);
    const TomlNode* route = file.find("route");
    if (!route) return;
    // The rows after a bad one would fall into the wrong columns, so they go with it.
    file.try_read([&] {
        for (const TomlNode& row : one_or_list(*route))
            run.route.push_back(static_cast<std::size_t>(row.integer({1, 1000}) - 1));
    });
}

void read_run_offer(TableReader& file, Run& run) {
    run.offer = read_names(file, "offer");
    try_read_key(file, "offer_is_rare", run.offer_kind.is_rare);
    file.try_read([&] {
        if (const TomlNode* family = file.find("offer_family"))
            run.offer_kind.family =
                static_cast<UpgradeFamily>(family->choice("family", family_names));
    });
}

void read_run_seats(TableReader& file, Run& run) {
    file.for_each_table("seat", max_run_entries, [&](TableReader& table) {
        SeatBuild& build = run.seats.emplace_back(SeatBuild{read_names(table, "upgrades")});
        try_read_key(table, "hull", run.setup.hulls.emplace_back(), std::size_t{200});
        try_read_count(table, "lives", build.lives);
        try_read_count(table, "damage", build.damage);
        try_read_key(table, "formation", build.formation, drone_formation_names);
    });
}

void read_run_commander(TableReader& file, CommanderState& commander) {
    try_read_count(file, "unwatched_fights", commander.unwatched_fights);
    try_read_index(file, "watched_seat", commander.seat);
    commander.withdrawn = read_names(file, "withdrawn");
    file.for_each_table("countermeasure", max_run_entries, [&](TableReader& table) {
        HabitTally tally;
        try_read_count(table, "count", tally.count);
        try_read_count(table, "chances", tally.chances);
        commander.active.push_back({table.get("name").text(), tally});
    });
}

std::string map_table(const MapContents& contents) {
    std::string text;
    for (const auto& [key, names] : map_content_fields)
        text += optional_list_field(key, contents.*names);
    return text.empty() ? "" : "\n[map]\n" + text;
}

std::string run_tables(const Run& run) {
    std::string text;
    for (std::size_t seat = 0; seat < run.seats.size(); ++seat) {
        const SeatBuild& build = run.seats[seat];
        text += fmt::format(
            "\n[[seat]]\nhull = {}\nlives = {}\ndamage = {}\nformation = \"{}\"\nupgrades = {}\n",
            toml_string(run.setup.hulls.at(seat)), build.lives, build.damage,
            drone_formation_names.at(index_of(build.formation)), toml_list(build.upgrades));
    }
    for (const auto& [name, tally] : run.commander.active)
        text += fmt::format("\n[[countermeasure]]\nname = {}\ncount = {}\nchances = {}\n",
                            toml_string(name), tally.count, tally.chances);
    return text + counter_tables(run.counters);
}

}  // namespace

RunRecord SavedRun::record() const {
    RunRecord entry{.id = id,
                    .date = date,
                    .hulls = run.setup.hulls,
                    .rank = run.setup.rank,
                    .difficulty = run.setup.difficulty,
                    .seed = run.setup.seed,
                    .is_daily = is_daily,
                    .sectors = run.sectors_cleared,
                    .score = run.score,
                    .time = run.time,
                    .marks = marks};
    if (run.is_over())
        entry.outcome = run.phase == RunPhase::Won ? RunOutcome::Won : RunOutcome::Lost;
    if (!run.seats.empty()) entry.upgrades = run.seats[0].upgrades;
    if (run.seats.size() > 1) entry.partner_upgrades = run.seats[1].upgrades;
    return entry;
}

// A run needs only a seat. Any invalid value is left at its default.
void read_fields(TableReader& file, SavedRun& saved) {
    Run& run = saved.run;
    read_run_setup(file, run.setup);
    saved.id = run.random_state = Random{run.setup.seed}.next();
    try_read_uint64(file, "id", saved.id);
    try_read_key(file, "date", saved.date, std::size_t{10});
    try_read_key(file, "daily", saved.is_daily);
    try_read_key(file, "autopilot_partner", saved.has_autopilot_partner);
    saved.marks = read_marks(file);
    saved.earned = read_names(file, "earned");
    saved.needs = read_names(file, "needs");
    file.section("map", [&](TableReader& table) {
        for (const auto& [key, names] : map_content_fields)
            saved.map_contents.*names = read_names(table, key);
    });
    read_run_position(file, run);
    read_run_offer(file, run);
    try_read_count(file, "credits", run.credits);
    try_read_count(file, "rerolls", run.rerolls);
    try_read_count(file, "alert_fights", run.alert_fights);
    try_read_uint64(file, "random_state", run.random_state);
    try_read_count(file, "sectors", run.sectors_cleared);
    try_read_score(file, run.score);
    try_read_count(file, "ticks", run.time.count);
    read_run_commander(file, run.commander);
    read_run_seats(file, run);
    run.counters = read_counters(file);
    if (run.seats.empty() && file.node().peek("seed") != nullptr)
        file.try_read([&] { file.node().fail("the run has no [[seat]], so it cannot go on"); });
}

std::string to_toml_text(const SavedRun& saved) {
    const Run& run = saved.run;
    if (run.seats.empty()) return "";
    std::vector<std::size_t> route = run.route;
    for (std::size_t& row : route) ++row;
    std::string text =
        fmt::format("id = \"{}\"\ndate = {}\ndaily = {}\nautopilot_partner = {}\n{}earned = {}\n{}",
                    saved.id, toml_string(saved.date), saved.is_daily, saved.has_autopilot_partner,
                    marks_fields(saved.marks), toml_list(saved.earned),
                    optional_list_field("needs", saved.needs));
    text +=
        fmt::format("seed = \"{}\"\nrank = {}\ndifficulty = \"{}\"\nlocks = {}\n", run.setup.seed,
                    run.setup.rank, difficulty_names.at(index_of(run.setup.difficulty)),
                    toml_list(run.setup.locks));
    text += fmt::format("phase = \"{}\"\nregion = {}\nroute = [{}]\nturn = {}\n",
                        run_phase_names.at(index_of(run.phase)), run.region + 1,
                        fmt::join(route, ", "), run.active_seat + 1);
    text += fmt::format("offer = {}\noffer_is_rare = {}\n", toml_list(run.offer),
                        run.offer_kind.is_rare);
    if (const auto family = run.offer_kind.family)
        text += fmt::format("offer_family = \"{}\"\n", family_names.at(index_of(*family)));
    text += fmt::format("credits = {}\nrerolls = {}\nalert_fights = {}\nrandom_state = \"{}\"\n",
                        run.credits, run.rerolls, run.alert_fights, run.random_state);
    text += fmt::format("sectors = {}\nscore = {}\nticks = {}\n", run.sectors_cleared, run.score,
                        run.time.count);
    text += fmt::format("watched_seat = {}\nunwatched_fights = {}\nwithdrawn = {}\n",
                        run.commander.seat + 1, run.commander.unwatched_fights,
                        toml_list(run.commander.withdrawn));
    return text + map_table(saved.map_contents) + run_tables(run);
}

}  // namespace toroids
