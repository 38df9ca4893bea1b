#include "support/radio_metrics.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "brains/barks/bark_query.hpp"

namespace toroids::test {
namespace {

constexpr Ticks minute{60 * ticks_per_second};

bool has_word(const std::string& text, const std::string& word) {
    const std::size_t at = text.find(word);
    return at != std::string::npos &&
           std::islower(static_cast<unsigned char>(text[at + word.size()])) == 0;
}

// Accumulates RadioMetrics from the tick reports, and never reads the radio channel's own state.
class RadioMonitor {
public:
    explicit RadioMonitor(TestMatch& game)
        : game_(game), radio_(game.match.content->assets.radio) {}

    void update() {
        const World& world = game_.world();
        for (const SquadTrace& trace : game_.report.squad_traces) {
            if (const auto* order = std::get_if<squad_event::TaskAssigned>(&trace.event))
                check_order(trace, *order);
        }
        const bool in_combat = world.player_ship(PlayerSeat{}) != nullptr &&
                               std::ranges::any_of(world.ships, [&](const Ship& ship) {
                                   return game_.match.content->level.is_hostile(ship.team) &&
                                          type_of(ship, *game_.match.content).persona.speaks;
                               });
        for (const RadioTrace& trace : game_.report.radio_traces) {
            if (const auto* line = std::get_if<ai::Utterance>(&trace.event)) {
                record_line(*line, in_combat);
            } else if (std::get<ai::Suppression>(trace.event).was_on_air) {
                lines_.back().line.ends = world.now;
            }
        }
        if (!lines_.empty() && lines_.back().line.ends > world.now &&
            lines_.back().line.request.speaker && speaker_of(lines_.back().line) == nullptr)
            record_fault("the dead speak", lines_.back().line.text);
        if (in_combat && ++combat_time_.count % minute.count == 0)
            metrics.lines_per_minute.push_back(std::exchange(lines_this_minute_, 0));
    }

    RadioMetrics metrics;

private:
    struct HeardRadioLine {
        ai::Utterance line;
        std::optional<SquadId> squad;
    };

    const Ship* speaker_of(const ai::Utterance& line) const {
        return find_by_id(game_.world().ships,
                          static_cast<ShipId>(line.request.speaker.value_or(0)));
    }

    void record_fault(std::string_view what, std::string_view text) {
        metrics.faults.push_back(
            fmt::format("tick {}: {}: {}", game_.world().now.count, what, text));
    }

    void record_line(const ai::Utterance& line, bool in_combat) {
        if (!lines_.empty() && lines_.back().line.ends > line.began)
            record_fault("two voices", line.text);
        const auto [last, is_new] = last_said_at_.try_emplace(line.text, line.began);
        if (!is_new && line.began - std::exchange(last->second, line.began) < minute)
            record_fault("a repeat", line.text);
        check_names(line);
        const Ship* speaker = speaker_of(line);
        lines_.push_back({line, speaker ? speaker->squad : std::nullopt});
        const auto built_in = static_cast<BuiltInConcept>(line.request.topic);
        if (built_in == BuiltInConcept::Reply) ++metrics.replies;
        if (in_combat && built_in != BuiltInConcept::CallOut && built_in != BuiltInConcept::Wilco)
            ++lines_this_minute_;
    }

    // Only a line about a death may name a ship that is no longer alive.
    void check_names(const ai::Utterance& line) {
        const std::string& topic = radio_.concepts.name(line.request.topic);
        if (topic == "mate_down" || topic == "avenge" || topic == "relay_down") return;
        const GameContent& content = *game_.match.content;
        std::set<std::string> living;
        for (const Ship& ship : game_.world().ships) {
            const std::vector<std::string>& call_signs = type_of(ship, content).persona.call_signs;
            living.insert(call_signs[ship.call_sign % call_signs.size()]);
        }
        for (const ShipType& type : content.assets.ships.all()) {
            if (!type.persona.crew || !type.persona.speaks) continue;
            for (const std::string& call_sign : type.persona.call_signs) {
                if (!living.contains(call_sign) && has_word(line.text, call_sign))
                    record_fault("a word to the dead", line.text);
            }
        }
    }

    // An order takes effect `order_lead` after it was announced, or after a more urgent line
    // prevented the announcement.
    void check_order(const SquadTrace& trace, const squad_event::TaskAssigned& order) {
        const GameContent& content = *game_.match.content;
        const SquadPlaybook& playbook =
            content.assets.playbooks[*content.level.squads[trace.def_id].playbook];
        const auto topic = playbook.task_def(order.plan.tree[order.entry].task).bark;
        const Ticks announced_at = trace.at - radio_.order_lead;
        const auto announces = [&](const HeardRadioLine& heard) {
            return heard.squad == trace.squad && heard.line.request.topic == topic &&
                   heard.line.began == announced_at && heard.line.ends > announced_at;
        };
        const auto preempts = [&](const HeardRadioLine& heard) {
            return topic && heard.line.began <= announced_at && heard.line.ends > announced_at &&
                   radio_.concepts[heard.line.request.topic].priority >
                       radio_.concepts[*topic].priority;
        };
        ++metrics.orders;
        if (std::ranges::any_of(lines_, announces)) return;
        if (std::ranges::any_of(lines_, preempts)) {
            ++metrics.orders_preempted;
        } else {
            record_fault("an order that nobody gave",
                         topic ? radio_.concepts.name(*topic) : "no bark");
        }
    }

    TestMatch& game_;
    const RadioChatterDef& radio_;
    std::vector<HeardRadioLine> lines_;
    std::map<std::string, Ticks> last_said_at_;
    Ticks combat_time_;
    int lines_this_minute_ = 0;
};

}  // namespace

RadioMetrics measure_radio(std::uint64_t seed, const std::string& pilot, bool calls_out) {
    TestMatch game(shipped_level("endless"), {.seed = seed}, pilot);
    game.seat().lives = 1000;
    RadioMonitor monitor(game);
    Random random{seed};
    for (int i = 0; i < 10 * minute.count; ++i) {
        game.tick({.call_out = calls_out && random.chance(tick_seconds / 5)});
        monitor.update();
    }
    return monitor.metrics;
}

std::set<std::string> jokes_told_in_run(const std::vector<std::string>& levels, float seconds,
                                        std::uint64_t seed) {
    std::set<std::string> jokes;
    Random level_seeds{seed};
    for (const std::string& level : levels) {
        TestMatch game(shipped_level(level), {.seed = level_seeds.next()}, "novice");
        game.seat().lives = 1000;
        game.finish(seconds);
        for (const RadioTrace& trace : game.radio_traces) {
            const auto* line = std::get_if<ai::Utterance>(&trace.event);
            if (line != nullptr && line->joke)
                jokes.insert(game.match.content->assets.radio.book->line(*line->joke).text());
        }
    }
    return jokes;
}

}  // namespace toroids::test
