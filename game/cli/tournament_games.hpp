// Loads a tournament's level and entries, and plays its games, each as `sim` would.
//
// Each game has its own copy of the ContentLoader. So threads share only immutable definitions, and
// a replay holds the brain files of its own entries and of no others.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/content_loader.hpp"
#include "cli/tournament_console.hpp"
#include "cli/tournament_folder.hpp"
#include "pilots/outside_pilots.hpp"
#include "tournament/game_record.hpp"
#include "tournament/schedule.hpp"

namespace toroids {

class HeadlessRun;

class TournamentGames {
public:
    /// Both arguments must outlive it. Throws UsageError or ContentError for a fault in the
    /// options, the assets or the level. An entry that cannot be loaded is reported on the console.
    TournamentGames(const CliOptions& options, TournamentConsole& console);

    const tournament::TournamentDef& def() const { return def_; }
    const tournament::Schedule& schedule() const { return schedule_; }
    bool has_programs() const { return has_programs_; }

    /// Records the game if `folder` is not null. Any thread may call it. An entry's failure goes in
    /// the result; any other failure throws.
    tournament::GameRecord play(std::size_t game, const TournamentFolder* folder) const;

private:
    tournament::TournamentDef load_def();
    void check_entries();
    /// Throws PilotError.
    void fly(HeadlessRun& run, ContentLoader& loader, std::uint64_t seed, Ticks limit) const;
    /// Returns a win for the seat, unless its program fails in a short game with no rival.
    tournament::SeatRecord walkover(ChosenPilots pilots, std::size_t seat, ContentLoader& loader,
                                    std::uint64_t seed) const;

    const CliOptions& options_;
    TournamentConsole& console_;
    ContentLoader loader_;
    Settings settings_;
    Ticks limit_;
    std::filesystem::path level_file_;  // It is empty for an Expedition.
    tournament::TournamentDef def_;
    tournament::Schedule schedule_;
    bool has_programs_ = false;
    // The result of loading each entry. One that failed is not tried again, so no game reads a
    // file.
    std::vector<tournament::SeatRecord> loaded_entries_;
};

}  // namespace toroids
