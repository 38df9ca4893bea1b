#include "tournament/shard_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include "tournament/forfeits.hpp"
#include "tournament/json_line.hpp"
#include "tournament/user_text.hpp"

namespace toroids::tournament {
namespace {

constexpr int shard_format = 1;
constexpr std::array level_kind_names{"winnable", "endless", "expedition", "duel"};
constexpr std::array seat_outcome_names{"won", "lost", "timeout", "failed", "hung"};

// Calls `visit` with the key and the value of each field that JSON holds as it is.
template <class Def, class Visit>
void for_each_def_field(Def& def, Visit visit) {
    visit("entries", def.entries);
    visit("level", def.level);
    visit("title", def.title);
    visit("seed", def.first_seed);
    visit("runs", def.runs);
    visit("seconds", def.seconds);
    visit("difficulty", def.difficulty);
    visit("hull", def.hull);
    visit("rank", def.rank);
    visit("pilot_timeout", def.pilot_timeout);
    visit("version", def.version);
    visit("content", def.content);
}

Json def_json(const TournamentDef& def) {
    Json json;
    for_each_def_field(def, [&](const char* key, const auto& value) { json[key] = value; });
    json["kind"] = level_kind_names.at(static_cast<std::size_t>(def.kind));
    return json;
}

Json game_json(std::size_t game, const ScheduledGame& scheduled, const GameRecord& record) {
    Json json;
    json["type"] = "game";
    json["game"] = game + 1;
    json["seed"] = scheduled.seed;
    for (std::size_t seat = 0; seat < scheduled.entries.size(); ++seat) {
        const SeatRecord& result = record.seats.at(seat);
        Json& item = json["seats"][seat];
        item["index"] = scheduled.entries[seat] + 1;
        item["outcome"] = seat_outcome_names.at(static_cast<std::size_t>(result.outcome));
        if (result.has_failed()) item["error"] = result.error;
    }
    json["seconds"] = record.seconds;
    json["score"] = record.score;
    json["sectors"] = record.sectors;
    json["decided_by"] = record.decided_by;
    json["replay_bytes"] = record.replay_bytes;
    return json;
}

template <class Enum, class Names>
Enum read_enum(const Json& json, const Names& names) {
    const auto name = json.get<std::string>();
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw std::invalid_argument("'" + name + "' is not a known value");
    return static_cast<Enum>(found - names.begin());
}

// A plain conversion would take a negative or a huge fraction for a whole number.
template <class Value>
void read_field(const Json& json, const char* key, Value& value) {
    const Json& field = json.at(key);
    if (std::is_integral_v<Value> && field.is_number_float())
        throw std::invalid_argument(fmt::format("'{}' is not a whole number", key));
    field.get_to(value);
}

std::size_t read_ordinal(const Json& json, const char* key, std::size_t highest) {
    std::size_t number = 0;
    read_field(json, key, number);
    if (number < 1 || number > highest)
        throw std::invalid_argument(fmt::format("'{}' is not from 1 to {}", key, highest));
    return number;
}

GameRecord read_game_record(const Json& json, std::size_t seats) {
    constexpr double max_seconds = 1e9;
    GameRecord record;
    for (std::size_t seat = 0; seat < seats; ++seat) {
        const Json& item = json.at("seats").at(seat);
        SeatRecord& result = record.seats.at(seat);
        result.outcome = read_enum<SeatOutcome>(item.at("outcome"), seat_outcome_names);
        if (result.has_failed()) read_field(item, "error", result.error);
    }
    read_field(json, "seconds", record.seconds);
    read_field(json, "score", record.score);
    read_field(json, "sectors", record.sectors);
    read_field(json, "decided_by", record.decided_by);
    for (const Json& bytes : json.at("replay_bytes"))
        record.replay_bytes.push_back(bytes.is_number_unsigned() ? bytes.get<std::uintmax_t>() : 0);
    if (record.seconds < 0 || record.seconds > max_seconds)
        throw std::invalid_argument("'seconds' is out of range");
    return record;
}

// Returns nothing at the end of the file. The limit stops a file that has no lines.
std::optional<std::string> read_shard_line(std::istream& in) {
    constexpr std::size_t max_line_bytes = std::size_t{16} << 20U;
    std::string line;
    for (char c = 0; in.get(c) && c != '\n';) {
        if (line.size() == max_line_bytes) throw std::invalid_argument("the line is over 16 MiB");
        line += c;
    }
    if (line.empty() && !in) return std::nullopt;
    return line;
}

// The parser skips a byte order mark, and takes a carriage return for a space.
Json parse_shard_line(const std::string& line) {
    constexpr int max_depth = 8;
    const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
        if (depth > max_depth) throw std::invalid_argument("the line is nested too deeply");
        return true;
    };
    Json json = Json::parse(line, limit_depth, false);
    if (!json.is_object())
        throw std::invalid_argument(
            "the line is not a JSON object, so the file is truncated or is not a shard");
    return json;
}

class ShardMerger {
public:
    void read(const std::string& file) {
        std::ifstream in(file, std::ios::binary);
        if (!in) throw std::system_error(errno, std::generic_category(), "cannot read " + file);
        if (std::filesystem::is_directory(file))
            throw std::runtime_error(file + " is a folder; name the files that the shards printed");
        current_shard_.reset();
        std::size_t number = 1;
        try {
            for (; const auto line = read_shard_line(in); ++number) {
                if (line->find_first_not_of(" \t\r") != std::string::npos)
                    add_line(parse_shard_line(*line), file);
            }
        } catch (const std::exception& error) {
            throw std::runtime_error(fmt::format("{}:{}: {}", file, number, error.what()));
        }
        if (!current_shard_)
            throw std::runtime_error(file + " is empty, so its shard did not finish; run it again");
    }

    TournamentResults finish() {
        for (std::size_t number = 1; number <= shard_count_; ++number) {
            if (!file_by_shard_.contains(number))
                throw std::runtime_error(fmt::format(
                    "shard {}/{} is missing; name the file of every shard", number, shard_count_));
        }
        for (std::size_t game = 0; game < schedule_.value().size(); ++game) {
            if (results_.records.contains(game)) continue;
            const std::size_t number = schedule_->shard_number_of(game, shard_count_);
            throw std::runtime_error(fmt::format("{} is truncated: shard {}/{} lacks game {}",
                                                 file_by_shard_[number], number, shard_count_,
                                                 game + 1));
        }
        apply_forfeits(*schedule_, results_.records);
        return std::move(results_);
    }

private:
    void add_line(const Json& json, const std::string& file) {
        const std::string type = json.value("type", "");
        if (type == "shard") {
            add_header(json, file);
        } else if (type == "game" && current_shard_) {
            add_game(json);
        } else {
            throw std::invalid_argument(
                "this is not the start of a shard; merge what 'tournament --shard K/N' prints");
        }
    }

    void add_header(const Json& json, const std::string& file) {
        if (json.at("format") != shard_format)
            throw std::invalid_argument("the shard's format is not one that this version reads");
        TournamentDef def;
        const Json& fields = json.at("tournament");
        for_each_def_field(def,
                           [&](const char* key, auto& value) { read_field(fields, key, value); });
        def.kind = read_enum<LevelKind>(fields.at("kind"), level_kind_names);
        const std::size_t count = read_ordinal(json, "shards", max_shards);
        const std::size_t number = read_ordinal(json, "shard", count);
        if (!schedule_) {
            schedule_.emplace(def);
            results_.def = def;
            shard_count_ = count;
            first_file_ = file;
        }
        check_same_tournament(def);
        if (count != shard_count_)
            throw std::invalid_argument(fmt::format("this is one of {} shards, but {} is one of {}",
                                                    count, first_file_, shard_count_));
        if (!file_by_shard_.emplace(number, file).second)
            throw std::invalid_argument(fmt::format("shard {}/{} is repeated; it is also in {}",
                                                    number, count, file_by_shard_[number]));
        current_shard_ = number;
    }

    void check_same_tournament(const TournamentDef& def) const {
        constexpr std::size_t max_quoted_characters = 200;
        const Json first = def_json(results_.def);
        const Json other = def_json(def);
        for (const auto& field : other.items()) {
            if (field.value() == first[field.key()]) continue;
            throw std::invalid_argument(fmt::format(
                "this shard is of a different tournament: its '{}' is {}, but that of {} is {}{}",
                field.key(), shortened(field.value().dump(), max_quoted_characters), first_file_,
                shortened(first[field.key()].dump(), max_quoted_characters),
                field.key() == "content"
                    ? ". The assets, the mods, the level or a brain's file differ"
                    : ""));
        }
    }

    void add_game(const Json& json) {
        const std::size_t game = read_ordinal(json, "game", schedule_->size()) - 1;
        if (schedule_->shard_number_of(game, shard_count_) != current_shard_)
            throw std::invalid_argument(fmt::format("game {} is not one of shard {}/{}", game + 1,
                                                    *current_shard_, shard_count_));
        if (!results_.records.emplace(game, read_game_record(json, schedule_->seats())).second)
            throw std::invalid_argument(fmt::format("game {} is repeated", game + 1));
    }

    TournamentResults results_;
    std::optional<Schedule> schedule_;
    std::size_t shard_count_ = 0;
    std::string first_file_;
    std::map<std::size_t, std::string> file_by_shard_;
    std::optional<std::size_t> current_shard_;
};

}  // namespace

void write_shard(std::ostream& out, const TournamentResults& results, Shard shard) {
    Json header;
    header["type"] = "shard";
    header["format"] = shard_format;
    header["shard"] = shard.number;
    header["shards"] = shard.count;
    header["tournament"] = def_json(results.def);
    out << json_line(header);
    const Schedule schedule(results.def);
    for (const auto& [game, record] : results.records)
        out << json_line(game_json(game, schedule[game], record));
}

TournamentResults merge_shards(const std::vector<std::string>& files) {
    ShardMerger merger;
    for (const std::string& file : files) merger.read(file);
    return merger.finish();
}

}  // namespace toroids::tournament
