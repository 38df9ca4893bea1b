#include "cli/tournament_games.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/headless_run.hpp"
#include "cli/pilot_option.hpp"
#include "content/mods/mod_sources.hpp"
#include "tournament/user_text.hpp"

namespace toroids {
namespace {

using tournament::GameRecord;
using tournament::SeatOutcome;
using tournament::SeatRecord;

// This is FNV-1a, which is the same on every machine.
std::uint64_t hash_source_text(std::uint64_t hash, std::string_view text) {
    constexpr std::uint64_t prime = 0x100000001b3;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * prime;
    return hash * prime;
}

tournament::Schedule schedule_or_usage_error(const tournament::TournamentDef& def) try {
    return tournament::Schedule(def);
} catch (const std::invalid_argument& error) {
    throw UsageError(error.what());
}

SeatRecord failed_seat_record(const std::string& error) {
    constexpr std::size_t max_error_characters = 500;
    return {SeatOutcome::Failed, tournament::shortened(ai::printable(tournament::valid_utf8(error)),
                                                       max_error_characters)};
}

SeatRecord failed_seat_record(const PilotError& error) {
    SeatRecord record = failed_seat_record(error.what());
    if (error.is_timeout) record.outcome = SeatOutcome::Hung;
    return record;
}

// Returns the failure of an entry that cannot be loaded, and otherwise a win.
SeatRecord load_entry(ChosenPilots& pilots, const std::string& entry, const CliOptions& options,
                      ContentLoader& loader) try {
    choose_pilot(pilots, 0, entry, options, loader);
    return {};
} catch (const std::runtime_error& error) {
    return failed_seat_record(error.what());
}

SeatOutcome outcome_of_seat(const SimResult& result, std::size_t seat, bool is_duel) {
    if (is_duel && !result.winning_seat) return SeatOutcome::Timeout;
    if (is_duel)
        return index_of(*result.winning_seat) == seat ? SeatOutcome::Won : SeatOutcome::Lost;
    switch (result.outcome) {
        case MatchOutcome::Cleared: return SeatOutcome::Won;
        case MatchOutcome::Lost: return SeatOutcome::Lost;
        case MatchOutcome::Timeout: return SeatOutcome::Timeout;
    }
    return SeatOutcome::Timeout;
}

double game_seconds(Ticks ticks) { return static_cast<double>(ticks.count) / ticks_per_second; }

GameRecord finished_game_record(const SimResult& result, std::size_t seats) {
    GameRecord record{.seconds = game_seconds(result.ticks), .score = result.totals.score};
    for (std::size_t seat = 0; seat < seats; ++seat)
        record.seats.at(seat).outcome = outcome_of_seat(result, seat, seats > 1);
    if (result.expedition) record.sectors = result.expedition->sectors;
    if (result.decided_by) record.decided_by = duel_decider_names.at(index_of(*result.decided_by));
    return record;
}

// The replay files of one game. An Expedition has one for each fight.
class GameReplayFiles {
public:
    GameReplayFiles(const TournamentFolder* folder, std::size_t game)
        : folder_(folder), game_(game) {}

    std::ostream* next() {
        if (folder_ == nullptr) return nullptr;
        close();
        return file_
            .emplace(folder_->replay_file(game_, sizes_.size()), OutputFileKind::Replay,
                     folder_->is_forced())
            .start();
    }

    // Returns the size of each file.
    const std::vector<std::uintmax_t>& close() {
        if (file_) {
            file_->flush_or_throw();
            file_.reset();
            sizes_.push_back(
                std::filesystem::file_size(folder_->replay_file(game_, sizes_.size())));
        }
        return sizes_;
    }

private:
    const TournamentFolder* folder_;
    std::size_t game_;
    std::optional<OutputFile> file_;
    std::vector<std::uintmax_t> sizes_;
};

}  // namespace

TournamentGames::TournamentGames(const CliOptions& options, TournamentConsole& console)
    : options_(options),
      console_(console),
      loader_(ContentLoader::for_command(options)),
      settings_(options.applied_to({})),
      limit_(options.sim_duration()),
      level_file_(options.is_expedition() ? "" : loader_.find(options.level)),
      def_(load_def()),
      schedule_(schedule_or_usage_error(def_)) {
    check_entries();
}

tournament::TournamentDef TournamentGames::load_def() {
    using tournament::LevelKind;
    tournament::TournamentDef def{
        .level = tournament::valid_utf8(options_.level),
        .title = "Expedition",
        .kind = LevelKind::Expedition,
        .first_seed = options_.seed.value_or(1),
        .runs = static_cast<std::size_t>(options_.runs),
        .seconds = limit_ == CliOptions::no_time_limit ? 0 : game_seconds(limit_),
        .difficulty = difficulty_names.at(index_of(settings_.difficulty)),
        .hull = ai::fold_case(options_.hull.value_or("")),
        .rank = options_.rank.value_or(1),
        .pilot_timeout = options_.pilot_timeout,
        .version = TOROIDS_VERSION};
    for (const std::string& entry : options_.files)
        def.entries.push_back(tournament::valid_utf8(entry));
    for (const std::string& warning : loader_.assets().warnings) console_.warn(warning);
    if (level_file_.empty()) {
        loader_.run_setup(options_, def.first_seed, settings_);  // This checks --hull and --rank.
        return def;
    }
    const auto content = loader_.load_with_variant(level_file_, options_, def.first_seed);
    const LevelDef& level = content->level;
    if (!level.player)
        throw UsageError(fmt::format(
            "--level: '{}' has no [player], so entries have no ship to fly", options_.level));
    for (const std::string& warning : content->warnings) console_.warn(warning);
    def.title = tournament::valid_utf8(level.name);
    def.kind = level.objective.can_be_won() ? LevelKind::Winnable : LevelKind::Endless;
    if (level.is_duel()) def.kind = LevelKind::Duel;
    return def;
}

void TournamentGames::check_entries() {
    std::uint64_t hash =
        level_file_.empty() ? 0 : hash_source_text(0, loader_.load(level_file_)->source.text);
    const std::vector<ContentSourceFile>& asset_files = loader_.assets().sources->files;
    for (const ContentSourceFile& file : asset_files) {
        hash = hash_source_text(hash, file.text);
        // The same few lines mean another thing in another of a mod's files.
        if (!split_source_name(file.name).mod.empty()) hash = hash_source_text(hash, file.name);
    }
    for (std::size_t entry = 0; entry < def_.entries.size(); ++entry) {
        ContentLoader loader = loader_;
        ChosenPilots pilots;
        const SeatRecord& seat = loaded_entries_.emplace_back(
            load_entry(pilots, options_.files[entry], options_, loader));
        if (seat.has_failed()) console_.report_failure(entry, def_.entries[entry], seat.error);
        has_programs_ = has_programs_ || pilots.programs.front().has_value();
        for (const std::string& warning : loader.assets().warnings) console_.warn(warning);
        const std::vector<ContentSourceFile>& files = loader.assets().sources->files;
        hash = hash_source_text(hash, files.size() > asset_files.size() ? files.back().text : "");
    }
    def_.content = fmt::format("{:016x}", hash);
}

void TournamentGames::fly(HeadlessRun& run, ContentLoader& loader, std::uint64_t seed,
                          Ticks limit) const {
    if (level_file_.empty()) {
        run.play_expedition(*loader.expedition(), loader.run_setup(options_, seed, settings_), {},
                            limit);
    } else {
        run.play(loader.load_with_variant(level_file_, options_, seed),
                 {.seed = seed, .difficulty = settings_.difficulty}, limit);
    }
    run.finish();
}

SeatRecord TournamentGames::walkover(ChosenPilots pilots, std::size_t seat, ContentLoader& loader,
                                     std::uint64_t seed) const {
    if (!pilots.programs.at(seat)) return {};
    pilots.programs.at(1 - seat).reset();
    pilots.autopilots.at(1 - seat) = {};
    HeadlessRun run(pilots, seed,
                    {.warn = [this](const std::string& text) { console_.warn(text); }});
    try {
        fly(run, loader, seed, std::min(limit_, Ticks{ticks_per_second}));
    } catch (const PilotError& error) {
        return failed_seat_record(error);
    }
    return {};
}

GameRecord TournamentGames::play(std::size_t game, const TournamentFolder* folder) const {
    const auto [seed, series, entries] = schedule_[game];
    ContentLoader loader = loader_;
    ChosenPilots pilots;
    GameRecord record;
    for (std::size_t seat = 0; seat < entries.size(); ++seat) {
        record.seats.at(seat) = loaded_entries_[entries[seat]];
        if (!record.seats.at(seat).has_failed())
            choose_pilot(pilots, seat, options_.files[entries[seat]], options_, loader);
    }
    if (!record.has_failure()) {
        GameReplayFiles replays(folder, game);
        HeadlessRun run(pilots, seed,
                        {.next_replay = [&] { return replays.next(); },
                         .warn = [this](const std::string& text) { console_.warn(text); }});
        try {
            fly(run, loader, seed, limit_);
            record = finished_game_record(run.result(), entries.size());
        } catch (const PilotError& error) {
            record.seats.at(index_of(error.seat)) = failed_seat_record(error);
        }
        record.replay_bytes = replays.close();
    }
    for (std::size_t seat = 0; seat < entries.size(); ++seat) {
        if (record.has_failure() && !record.seats.at(seat).has_failed())
            record.seats.at(seat) = walkover(pilots, seat, loader, seed);
    }
    return record;
}

}  // namespace toroids
