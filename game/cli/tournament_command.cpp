// `toroids tournament`: ranks pilots on the same seeds, plays a shard of that, or merges shards.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <thread>

#include "cli/commands.hpp"
#include "cli/tournament_games.hpp"
#include "tournament/game_pool.hpp"
#include "tournament/results_page.hpp"
#include "tournament/shard_file.hpp"

namespace toroids {
namespace {

std::size_t tournament_thread_count(const CliOptions& options, const TournamentGames& games) {
    // A duel of two programs holds 11 files open, and a process is usually allowed 1,024.
    constexpr std::size_t max_threads_with_programs = 80;
    const std::size_t threads =
        options.tournament.jobs.value_or(std::max(1U, std::thread::hardware_concurrency()));
    return games.has_programs() ? std::min(threads, max_threads_with_programs) : threads;
}

std::size_t recorded_game_count(const CliOptions& options) {
    constexpr std::size_t default_games = 200;
    constexpr std::size_t default_expeditions = 20;
    if (!options.tournament.out) return 0;
    return options.tournament.replays.value_or(options.is_expedition() ? default_expeditions
                                                                       : default_games);
}

tournament::TournamentResults play_tournament(const CliOptions& options, TournamentConsole& console,
                                              std::optional<TournamentFolder>& folder) {
    const TournamentGames games(options, console);
    const std::size_t recorded = recorded_game_count(options);
    if (options.tournament.out)
        folder.emplace(*options.tournament.out, options.force).prepare_for_games(recorded > 0);
    return {games.def(),
            tournament::play_games(
                games.schedule(), options.tournament.shard.value_or(tournament::Shard{}),
                tournament_thread_count(options, games),
                [&](std::size_t game) {
                    return games.play(game, game < recorded ? &*folder : nullptr);
                },
                [&](tournament::Progress progress) { console.show_progress(progress); })};
}

void report_failed_entries(const tournament::TournamentResults& results,
                           TournamentConsole& console) {
    const tournament::Schedule schedule(results.def);
    for (const auto& [game, record] : results.records) {
        for (std::size_t seat = 0; seat < schedule.seats(); ++seat) {
            if (!record.seats.at(seat).has_failed()) continue;
            const std::size_t entry = schedule[game].entries[seat];
            console.report_failure(entry, results.def.entries[entry], record.seats.at(seat).error);
        }
    }
}

}  // namespace

ExitStatus run_tournament_command(const CliOptions& options) {
    TournamentConsole console;
    std::optional<TournamentFolder> folder;
    tournament::TournamentResults results = options.tournament.merge
                                                ? tournament::merge_shards(options.files)
                                                : play_tournament(options, console, folder);
    if (options.tournament.merge && options.tournament.out)
        folder.emplace(*options.tournament.out, options.force);
    report_failed_entries(results, console);
    if (options.tournament.shard) {
        tournament::write_shard(std::cout, results, *options.tournament.shard);
        print_result("");  // This flushes the records, and throws if they were not written.
        return ExitStatus::Done;
    }
    const auto standings = tournament::rank_entries(results.def, results.records);
    print_result(tournament::standing_lines(results.def, standings));
    if (!folder) return ExitStatus::Done;
    if (const std::size_t missing = folder->forget_missing_replays(results.records); missing > 0)
        console.print(fmt::format(
            "warning: {} replays are not in '{}', so the page does not link to them; copy each "
            "shard's replays there, and merge again",
            missing, (*options.tournament.out / tournament::replay_folder_name).string()));
    const auto page =
        folder->write_page(tournament::results_page(results.def, results.records, standings));
    console.print("The results are in " + page.string());
    return ExitStatus::Done;
}

}  // namespace toroids
