#include "match/event_log.hpp"

#include <fmt/format.h>

#include "match/event_log_json.hpp"
#include "match/radio.hpp"
#include "match/state_hash.hpp"
#include "sim/modes/director.hpp"
#include "sim/modes/duel.hpp"
#include "sim/modes/scoring.hpp"

namespace toroids {
namespace {

using namespace records;

constexpr std::array outcome_names{"cleared", "lost", "timeout"};

constexpr std::array bonus_names{"kill",      "interrupt",    "reloading", "steal",
                                 "wave",      "leader",       "broken",    "mine",
                                 "shattered", "relay_stolen", "relay_shot"};

bool was_destroyed(const TickReport& report, ShipId ship) {
    return std::ranges::any_of(report.events, [&](const Event& event) {
        const auto* death = std::get_if<event::ShipDestroyed>(&event);
        return death != nullptr && death->wreck.id == ship;
    });
}

// Converts each simulation event to a JSON record, or to null if the event is not logged here.
class EventToJson {
public:
    explicit EventToJson(const Match& match) : world_(match.world), content_(*match.content) {}

    Json operator()(const event::SpawnWarningShown& e) const { return record("mark", e.at); }
    Json operator()(const event::ShipSpawned& e) const {
        return with(record("spawn", e.ship, e.at), "team",
                    content_.level.teams[index_of(e.ship.team)]);
    }
    Json operator()(const event::RockSpawned& e) const {
        return with(with(record("spawn", e.at), "id", e.id), "rock", e.size);
    }
    Json operator()(const event::WindUpStarted& e) const {
        const Json json = record("wind_up", e.ship, e.at);
        return e.gadget ? with(json, "gadget", gadget_def(*e.gadget).name) : json;
    }
    Json operator()(const event::GadgetUsed& e) const {
        return with(with(record("use", e.ship, e.at), "gadget", gadget_def(e.gadget).name), "on",
                    position(e.target));
    }
    Json operator()(const event::PacingChanged& e) const {
        return with(with(record("pace"), "phase", pacing_phase_names.at(index_of(e.pacing.phase))),
                    "intensity", rounded(e.pacing.intensity));
    }
    Json operator()(const event::SortieSent& e) const {
        return with(record("sortie"), "name", content_.level.tactics.name(e.tactic));
    }
    Json operator()(const event::SortieScored& e) const {
        return with(with(with(record("debrief"), "name", content_.level.tactics.name(e.tactic)),
                         "harm", rounded(e.harm)),
                    "reward", rounded(e.reward));
    }
    Json operator()(const event::WeaponFired& e) const {
        return with(record("fire", e.ship, e.at), "heading", heading_json(e.bearing));
    }
    Json operator()(const event::ShipHit& e) const {
        return with(with_damage_cause(record("hit", e.ship, e.damage.at), e.damage), "health",
                    e.health);
    }
    Json operator()(const event::HitDeflected& e) const {
        return with_damage_cause(record("deflect", e.ship, e.damage.at), e.damage);
    }
    Json operator()(const event::ShipDestroyed& e) const {
        return with_damage_cause(record("destroyed", e.wreck.identity(), e.wreck.body.at),
                                 e.damage);
    }
    Json operator()(const event::RockDestroyed& e) const {
        return with_damage_cause(
            with(with(record("destroyed", e.rock.body.at), "id", e.rock.id), "rock", e.rock.size),
            e.damage);
    }
    Json operator()(const event::PickupCollected& e) const {
        return with(record("pickup", e.ship, e.at), "item", pickup_names.at(index_of(e.item)));
    }
    Json operator()(const event::HyperspaceJumped& e) const {
        return with(record("hyperspace", e.ship, e.from), "exit", position(e.to));
    }
    Json operator()(const event::BombExploded& e) const { return record("blast", e.at); }
    Json operator()(const event::PointsScored& e) const {
        return with(with(record("score", e.at), "points", e.points), "for",
                    bonus_names.at(index_of(e.bonus)));
    }
    Json operator()(const event::MultiplierChanged& e) const {
        return with(record("multiplier", e.ship), "value", e.to);
    }

    Json operator()(const event::LifeWon& e) const { return record("extra_life", e.ship); }

    Json operator()(const event::UpgradesOffered& e) const {
        Json json = record("offer", e.ship);
        for (const UpgradeId upgrade : e.upgrades)
            json["upgrades"].push_back(content_.assets.upgrades.name(upgrade));
        return json;
    }

    Json operator()(const event::UpgradeFitted& e) const {
        return with(record("upgrade", e.ship), "name", content_.assets.upgrades.name(e.upgrade));
    }

    Json operator()(const event::PerkUsed& e) const {
        return with(record("perk", e.ship, e.at), "what", perk_use_names.at(index_of(e.kind)));
    }
    Json operator()(const event::ObjectiveQuotaAdvanced& e) const {
        return with(record("objective", e.at), "done", e.done);
    }

    Json operator()(const event::WaveStarted& e) const {
        return with(record("wave"), "number", e.number);
    }
    Json operator()(const event::StalemateBegan& /*e*/) const { return record("restless"); }
    Json operator()(const event::LevelEnded& e) const {
        Json json = with(record("end"), "outcome", outcome_names.at(index_of(e.outcome)));
        if (!world_.duel) return json;
        return with(with(json, "winner", content_.level.teams[index_of(*world_.progress.winner)]),
                    "decided_by", duel_decider_names.at(index_of(*world_.duel->decided_by)));
    }
    Json operator()(const event::SafeZoneClosing& /*e*/) const {
        return record("zone", world_.duel->zone.centre);
    }
    Json operator()(const event::ShipLeft& e) const {
        return record("leave", e.ship.identity(), e.ship.body.at);
    }
    Json operator()(const event::TriggerFired& e) const {
        return with(record("trigger"), "name", content_.level.scripting.triggers.name(e.trigger));
    }
    Json operator()(const event::DoorMoved& e) const {
        return with(with(record("door"), "name", content_.level.map.doors.name(e.door)), "open",
                    !e.is_closed);
    }
    Json operator()(const event::WallPanelHit& e) const {
        return with(record("wall_hit", e.at), "health", e.health);
    }
    Json operator()(const event::RelayChanged& e) const {
        return with(with(record("relay", e.at), "squad_id", e.squad), "what",
                    relay_change_names.at(index_of(e.what)));
    }
    Json operator()(const event::TargetCalledOut& e) const {
        return with_target(record("call_out", e.ship, e.at), world_, e.target);
    }
    Json operator()(const event::ScriptLineSaid& /*e*/) const {
        return {};
    }  // logged as a bark when the line is spoken
    Json operator()(const event::SquadOrdered& /*e*/) const {
        return {};
    }  // logged when the squad receives the order
    Json operator()(const event::ShotGrazed& /*e*/) const { return {}; }
    Json operator()(const event::BodiesBumped& /*e*/) const { return {}; }
    Json operator()(const event::ShieldRaised& /*e*/) const { return {}; }

private:
    static Json with_damage_cause(Json json, const DamageInfo& damage) {
        json["by"] = damage_cause_names.at(index_of(damage.cause));
        if (damage.source) json["source"] = damage.source->ship;
        return json;
    }

    Json position(Point at) const { return records::position(world_, at); }

    Json record(const char* type) const { return {{"tick", world_.now.count}, {"type", type}}; }
    Json record(const char* type, Point at) const { return with(record(type), "at", position(at)); }
    Json record(const char* type, const ShipIdentity& ship) const {
        return ship_record(content_, world_.now, type, ship);
    }
    Json record(const char* type, const ShipIdentity& ship, Point at) const {
        return with(record(type, ship), "at", position(at));
    }

    const World& world_;
    const GameContent& content_;
};

// The figures of each team, with their keys in the result line.
constexpr auto team_statistic_keys = std::to_array<std::pair<const char*, int TeamStatistics::*>>(
    {{"ships", &TeamStatistics::ships},
     {"kills", &TeamStatistics::kills},
     {"deaths", &TeamStatistics::deaths},
     {"shots", &TeamStatistics::shots},
     {"hits", &TeamStatistics::hits},
     {"damage", &TeamStatistics::damage},
     {"rocks_destroyed", &TeamStatistics::rocks_destroyed}});

void add_team_figures(const World& world, const LevelDef& level,
                      std::vector<SimResult::TeamFigures>& teams) {
    for (std::size_t team = 0; team < level.teams.size(); ++team) {
        const TeamStatistics& statistics = world.teams.at(team);
        if (statistics == TeamStatistics{}) continue;
        auto sum = std::ranges::find(teams, level.teams[team], &SimResult::TeamFigures::name);
        if (sum == teams.end()) sum = teams.insert(sum, {{}, level.teams[team]});
        for (const auto& [key, statistic] : team_statistic_keys)
            (*sum).*statistic += statistics.*statistic;
        for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
            if (index_of(level.start_of(seat).team) == team)
                sum->score += world.players[seat].score;
        }
    }
}

Json teams_json(const std::vector<SimResult::TeamFigures>& teams) {
    Json json = Json::object();
    for (const SimResult::TeamFigures& team : teams) {
        for (const auto& [key, statistic] : team_statistic_keys)
            json[team.name][key] = team.*statistic;
        json[team.name]["score"] = team.score;
    }
    return json;
}

}  // namespace

std::string start_line(const MatchSetup& setup) {
    return to_json_line({{"tick", 0}, {"type", "start"}, {"seed", setup.seed}});
}

std::string event_lines(const Match& match, const TickReport& report) {
    const EventToJson to_record(match);
    std::string lines;
    // Keep chronological order: minds decided before the step, whereas state machines started and
    // halted, and rules fired, after it.
    const auto write_traces = [&](bool before_step) {
        for (const StateTrace& trace : report.state_traces) {
            if ((trace.change.at < match.world.now) == before_step)
                lines += trace_lines(match, trace, was_destroyed(report, trace.ship.ship));
        }
    };
    const auto write_squad_traces = [&](bool before_step) {
        for (const SquadTrace& trace : report.squad_traces) {
            if ((trace.at < match.world.now) == before_step) lines += trace_lines(match, trace);
        }
    };
    write_squad_traces(true);
    write_traces(true);
    for (const LabelTrace& trace : report.label_traces) lines += trace_lines(match, trace);
    for (const MindTrace& trace : report.mind_traces) lines += trace_lines(match, trace);
    for (const Event& event : report.events) {
        const Json record = std::visit(to_record, event);
        if (!record.is_null()) lines += to_json_line(record);
    }
    write_traces(false);
    write_squad_traces(false);
    for (const RadioTrace& trace : report.radio_traces) lines += trace_lines(match, trace);
    return lines;
}

std::string edit_lines(const Match& match, const std::string& description,
                       const TickReport& report) {
    return to_json_line(
               {{"tick", match.world.now.count}, {"type", "edit"}, {"what", description}}) +
           event_lines(match, report);
}

std::string rewind_line(const Match& match) {
    return to_json_line({{"tick", match.world.now.count}, {"type", "rewind"}});
}

std::vector<std::string> runtime_warnings(const Match& match, const TickReport& report) {
    std::vector<std::string> warnings;
    for (const SquadTrace& trace : report.squad_traces) {
        if (const auto* stopped = std::get_if<squad_event::RunawayRuleStopped>(&trace.event))
            warnings.push_back(rule_stopped_warning(*match.content, trace.def_id, *stopped));
    }
    return warnings;
}

void SimResult::add(const Match& match) {
    const World& world = match.world;
    outcome = world.progress.outcome.value_or(MatchOutcome::Timeout);
    winner.reset();
    if (world.progress.winner)
        winner = match.content->level.teams[index_of(*world.progress.winner)];
    winning_seat = toroids::winning_seat(world, match.content->level);
    decided_by = world.duel ? world.duel->decided_by : std::nullopt;
    add_team_figures(world, match.content->level, teams);
    ticks += world.now;
    waves += world.progress.waves_started;
    totals = player_totals(world, totals);
    hash = hash_of(match) ^ (hash ? Random{*hash}.next() : 0);
    mods.clear();
    for (const ModDef& mod : match.content->assets.sources->mods) mods.push_back(mod.id);
}

std::string result_line(const SimResult& result, const TickTimeStatistics& timing) {
    Json line{
        {"seed", result.seed},
        {"outcome", outcome_names.at(index_of(result.outcome))},
        {"winner", result.winner ? Json(*result.winner) : Json()},
        {"ticks", result.ticks.count},
        {"wave", result.waves},
        {"score", result.totals.score},
        {"deaths", result.totals.deaths},
        {"shots", result.totals.shots},
        {"hits", result.totals.hits},
        {"rocks_destroyed", result.totals.rocks_destroyed},
        {"hash", fmt::format("{:016x}", result.hash.value_or(0))},
    };
    if (result.winning_seat) line["winning_seat"] = index_of(*result.winning_seat) + 1;
    if (result.decided_by) line["decided_by"] = duel_decider_names.at(index_of(*result.decided_by));
    line["teams"] = teams_json(result.teams);
    if (const auto& run = result.expedition)
        line.update({{"hull", run->hull}, {"sectors", run->sectors}, {"upgrades", run->upgrades}});
    if (!result.mods.empty()) line["mods"] = result.mods;
    line["timing"] = {{"tick_us_mean", rounded(timing.tick_mean)},
                      {"tick_us_p99", rounded(timing.tick_p99)},
                      {"ai_us_mean", rounded(timing.ai_mean)}};
    return to_json_line(line);
}

}  // namespace toroids
