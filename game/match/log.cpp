#include "match/log.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "brains/explain.hpp"
#include "brains/think.hpp"
#include "match/hash.hpp"

namespace toroids {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array outcome_names{"cleared", "lost", "timeout"};
constexpr std::array cause_names{"rock", "shot", "ship", "blast", "wall"};
constexpr std::array bonus_names{"kill", "interrupt", "reloading", "steal", "wave", "leader"};

double rounded(double value) { return std::round(value * 100) / 100; }

std::string line_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

bool was_destroyed(const Report& report, ShipId ship) {
    return std::ranges::any_of(report.events, [&](const Event& event) {
        const auto* death = std::get_if<event::ShipDestroyed>(&event);
        return death != nullptr && death->wreck.id == ship;
    });
}

// Turns each event into a record. Those that are only for effects and sound give null.
class Scribe {
public:
    explicit Scribe(const Match& match) : world_(match.world), content_(*match.content) {}

    Json operator()(const event::Marked& e) const { return record("mark", e.at); }
    Json operator()(const event::ShipSpawned& e) const {
        return with(record("spawn", e.ship, e.at), "team",
                    content_.level.teams[index_of(e.ship.team)]);
    }
    Json operator()(const event::RockSpawned& e) const {
        return with(with(record("spawn", e.at), "id", e.id), "rock", e.size);
    }
    Json operator()(const event::WoundUp& e) const { return record("wind_up", e.ship, e.at); }
    Json operator()(const event::Fired& e) const {
        return with(record("fire", e.ship, e.at), "heading", heading(e.bearing));
    }
    Json operator()(const event::ShipHit& e) const {
        return with(blamed(record("hit", e.ship, e.blow.at), e.blow), "health", e.health);
    }
    Json operator()(const event::Deflected& e) const {
        return blamed(record("deflect", e.ship, e.blow.at), e.blow);
    }
    Json operator()(const event::ShipDestroyed& e) const {
        return blamed(record("destroyed", e.wreck.owner(), e.wreck.body.at), e.blow);
    }
    Json operator()(const event::RockDestroyed& e) const {
        return blamed(
            with(with(record("destroyed", e.rock.body.at), "id", e.rock.id), "rock", e.rock.size),
            e.blow);
    }
    Json operator()(const event::Collected& e) const {
        return with(record("pickup", e.ship, e.at), "item", item_names.at(index_of(e.item)));
    }
    Json operator()(const event::Jumped& e) const {
        return with(record("hyperspace", e.ship, e.from), "exit", position(e.to));
    }
    Json operator()(const event::Exploded& e) const { return record("blast", e.at); }
    Json operator()(const event::Scored& e) const {
        return with(with(record("score", e.at), "points", e.points), "for",
                    bonus_names.at(index_of(e.bonus)));
    }
    Json operator()(const event::WaveStarted& e) const {
        return with(record("wave"), "number", e.number);
    }
    Json operator()(const event::GrewRestless& /*e*/) const { return record("restless"); }
    Json operator()(const event::Ended& e) const {
        return with(record("end"), "outcome", outcome_names.at(index_of(e.outcome)));
    }
    Json operator()(const event::Left& e) const {
        return record("leave", e.ship.owner(), e.ship.body.at);
    }
    Json operator()(const event::Triggered& e) const {
        return with(record("trigger"), "name", content_.level.encounters.triggers.name(e.trigger));
    }
    Json operator()(const event::Barked& e) const {
        return with(with(record("bark"), "concept", "script"), "text", e.text);
    }
    Json operator()(const event::Told& /*e*/) const { return {}; }  // it is logged when it arrives
    Json operator()(const event::Bumped& /*e*/) const { return {}; }
    Json operator()(const event::ShieldRaised& /*e*/) const { return {}; }

    Json operator()(const StateTrace& trace, bool destroyed) const {
        Json json = changed(record("state", trace.ship), trace.change,
                            *content_.assets.brains[trace.brain].machine, vocabulary().ships);
        json["tick"] = trace.change.at.count;
        if (destroyed && trace.change.to == ai::StateId::Global) {
            json["to"] = "Dead";
            json["why"] = "destroyed";
        }
        return json;
    }

    Json operator()(const SquadTrace& trace) const {
        const Assets& assets = content_.assets;
        const auto about = [&](const char* type) {
            return Json{{"tick", trace.at.count},
                        {"type", type},
                        {"squad", content_.level.squads.name(trace.plan)},
                        {"squad_id", trace.squad}};
        };
        const ai::Machine& machine =
            *assets.doctrines[content_.level.squads[trace.plan].doctrine].machine;
        return std::visit(
            Overloaded{
                [&](const ai::StateChange& change) {
                    return changed(about("squad_state"), change, machine, vocabulary().squads);
                },
                [&](squad_news::Reshaped news) {
                    return with(about("formation"), "name", assets.formations.name(news.shape));
                },
                [&](squad_news::Promoted news) {
                    return with(about("leader"), "leader", news.leader);
                },
                [&](squad_news::Ordered news) {
                    return with(about("order"), "name", order_names.at(index_of(news.order)));
                }},
            trace.news);
    }

private:
    static Json with(Json json, const char* key, Json value) {
        json[key] = std::move(value);
        return json;
    }

    static Json changed(Json json, const ai::StateChange& change, const ai::Machine& machine,
                        const Words& words) {
        const auto name = [&](ai::StateId state) {
            return state == ai::StateId::Global ? "None" : machine.path_name(state);
        };
        json["from"] = name(change.from);
        json["to"] = name(change.to);
        json["why"] = reason_for(change, machine);
        json["facts"] = evidence(change, machine, words.facts);
        return json;
    }

    static Json blamed(Json json, const Blow& blow) {
        json["by"] = cause_names.at(index_of(blow.cause));
        if (blow.source) json["source"] = blow.source->ship;
        return json;
    }

    static double heading(Angle angle) { return std::fmod(rounded(angle.in_degrees() + 360), 360); }

    Json position(Point at) const {
        const Vec2 flat = world_.level_coordinates(at);
        const Vec2 size = world_.torus.size();
        return {rounded(std::fmod(rounded(flat.x), size.x)),
                rounded(std::fmod(rounded(flat.y), size.y))};
    }

    Json record(const char* type) const { return {{"tick", world_.now.count}, {"type", type}}; }
    Json record(const char* type, Point at) const { return with(record(type), "at", position(at)); }
    Json record(const char* type, const Owner& ship) const {
        return with(with(record(type), "id", ship.ship), "ship",
                    content_.assets.ships.name(ship.type));
    }
    Json record(const char* type, const Owner& ship, Point at) const {
        return with(record(type, ship), "at", position(at));
    }

    const World& world_;
    const Content& content_;
};

}  // namespace

std::string start_line(const Setup& setup) {
    return line_of({{"tick", 0}, {"type", "start"}, {"seed", setup.seed}});
}

std::string event_lines(const Match& match, const Report& report) {
    const Scribe scribe(match);
    std::string lines;
    // Minds decided before the step; machines started and halted after it.
    const auto write_traces = [&](bool before_step) {
        for (const StateTrace& trace : report.traces) {
            if ((trace.change.at < match.world.now) == before_step)
                lines += line_of(scribe(trace, was_destroyed(report, trace.ship.ship)));
        }
    };
    for (const SquadTrace& trace : report.squad_traces) lines += line_of(scribe(trace));
    write_traces(true);
    for (const Event& event : report.events) {
        const Json record = std::visit(scribe, event);
        if (!record.is_null()) lines += line_of(record);
    }
    write_traces(false);
    return lines;
}

std::string result_line(const Match& match, const Setup& setup, const Timing& timing) {
    const World& world = match.world;
    const Player player = world.players.empty() ? Player{} : world.players.front();
    const auto winner = world.progress.winner;
    return line_of({
        {"seed", setup.seed},
        {"outcome", outcome_names.at(index_of(world.progress.outcome.value_or(Outcome::Timeout)))},
        {"winner", winner ? Json(match.content->level.teams[index_of(*winner)]) : Json()},
        {"ticks", world.now.count},
        {"wave", world.progress.waves_started},
        {"score", player.score},
        {"deaths", player.deaths},
        {"shots", player.shots},
        {"hits", player.hits},
        {"rocks_destroyed", player.rocks_destroyed},
        {"hash", fmt::format("{:016x}", hash_of(match))},
        {"timing",
         {{"tick_us_mean", rounded(timing.tick_mean)},
          {"tick_us_p99", rounded(timing.tick_p99)},
          {"ai_us_mean", rounded(timing.ai_mean)}}},
    });
}

}  // namespace toroids
