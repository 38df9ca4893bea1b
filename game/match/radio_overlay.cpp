// Debug overlays for squad rules and barks.
#include <fmt/format.h>

#include "brains/squads/squad_rules.hpp"
#include "match/radio.hpp"

namespace toroids {
namespace {

using ai::Layer;
using ai::Tone;

constexpr Ticks shown_for{8 * ticks_a_second};
constexpr std::size_t most_waiting = 4;

// Returns a line of facts about the squad as a whole, and a line for each of its first few ships.
std::string account_of_memory(const ai::WorkingMemory& memory, const ai::Lexicon& lexicon,
                              const ai::Lexicon::NameLookup& name_of) {
    constexpr std::size_t most_lines = 7;
    std::string text;
    std::optional<ai::Value> subject;
    std::optional<ai::Attribute> attribute;
    std::size_t lines = 0;
    for (const ai::Triple& fact : memory.facts()) {
        const bool is_same_subject = std::exchange(subject, fact.subject) == fact.subject;
        if (std::exchange(attribute, fact.attribute) == fact.attribute && is_same_subject) {
            text += " & " + lexicon.describe(fact.value, name_of);
            continue;
        }
        if (is_same_subject) {
            text += ", ";
        } else if (++lines > most_lines) {
            return text + "\n...";
        } else {
            text += fact.subject == ai::Value{}
                        ? "\n"
                        : "\n" + lexicon.describe(fact.subject, name_of) + ": ";
        }
        text += lexicon.describe(ai::Triple{{}, fact.attribute, fact.value}, name_of);
    }
    return text;
}

}  // namespace

std::string account_of_line(const RadioDef& radio, const ai::Utterance& line) {
    std::string text = fmt::format("{} (priority {})", radio.concepts.name(line.request.topic),
                                   radio.concepts[line.request.topic].priority);
    const auto add = [&](const char* mark, ai::RuleKey key) {
        const ai::Rule& rule = radio.book->bark(key).rule;
        text += fmt::format("\n{} {}: {} conditions", mark, rule.name, rule.when.size());
    };
    if (line.bark) add(">", *line.bark);
    for (const ai::RuleKey rival : line.rivals) {
        add("x", rival);
        const ai::Rule& loser = radio.book->bark(rival).rule;
        const ai::Rule& winner = radio.book->bark(*line.bark).rule;
        if (loser.priority < winner.priority) {
            text += ", a lower priority";
        } else if (loser.when.size() > winner.when.size()) {
            text += ", no line to say now";
        }
    }
    return text;
}

std::string account_of_rules(const Match& match, const SquadMind& squad) {
    constexpr std::size_t most_spent = 2;
    const SquadDef& plan = match.content->level.squads[squad.plan];
    const SquadRulebook& book = match.content->assets.rulebooks[*plan.drill.rulebook];
    const auto name_of = namer_for(match, &squad);
    const auto told = [&](const ai::RuleMatch& found) {
        return describe(book.rules->rule(found.rule), found.bindings, book.lexicon, name_of);
    };
    std::string text =
        fmt::format("{}: rules, by {}", match.content->level.squads.name(squad.plan),
                    policy_names.at(index_of(plan.drill.choose.value_or(book.policy))));
    text += account_of_memory(squad.rules->memory, book.lexicon, name_of);
    for (const auto& [at, firing] : squad.firings) {
        if (match.world.now - at > shown_for) continue;
        text += fmt::format("\n> {}, {:.0f} s ago", told(firing.match),
                            to_seconds(match.world.now - at));
        for (const ai::RuleMatch& rival : firing.rivals) text += "\n   x " + told(rival);
    }
    std::size_t spent = 0;
    for (const auto& [found, standing] : squad.rules->memory.matches()) {
        if (standing.fired && ++spent <= most_spent)
            text += "\nmatches, and has fired: " + told(found);
    }
    for (const ai::RuleKey rule : squad.rules->stopped)
        text += fmt::format("\n! {} fed itself, and is stopped", book.rules->rule(rule).name);
    if (const auto rule = squad.rules->memory.overflow())
        text += fmt::format("\n! {} has too many matches, and all are stopped",
                            book.rules->rule(*rule).name);
    return text;
}

void explain_rules(const Match& match, const OverlayRegion& focus, ai::DebugSink debug) {
    const World& world = match.world;
    for (const SquadMind& squad : match.squads) {
        if (!squad.rules || !focus.holds(world.torus, squad.formation->anchor.at)) continue;
        debug.label(Layer::Rules, Tone::Normal, squad.formation->anchor.at, 60,
                    account_of_rules(match, squad));
        for (const RuleAssignment& chore : squad.chores) {
            const Ship* ship = find_by_id(world.ships, chore.ship);
            if (ship == nullptr || !chore.errand.way) continue;
            debug.arrow(Layer::Rules, Tone::Strong, ship->body.at, *chore.errand.way);
            debug.label(Layer::Rules, Tone::Alarm,
                        world.torus.moved(ship->body.at, *chore.errand.way), 0,
                        duty_names.at(index_of(chore.errand.duty)));
        }
    }
    // Facts name ships by call sign, so label each ship with its call sign.
    for (const Ship& ship : world.ships) {
        const SquadMind* squad = ship.squad ? find_by_id(match.squads, *ship.squad) : nullptr;
        if (squad && squad->rules)
            debug.label(Layer::Rules, Tone::Faint, ship.body.at, 0,
                        airwaves_of(match).call_sign(ship.owner()));
    }
}

void explain_radio(const Match& match, ai::DebugSink debug) {
    const World& world = match.world;
    const RadioDef& radio = match.content->assets.radio;
    const ai::Channel& channel = match.radio.channel;
    std::string text =
        "Radio: " + (channel.on_air ? account_of_line(radio, *channel.on_air) : "silent");
    text += fmt::format("\n{} lines this minute, {:.0f} s over the ration", channel.recent.size(),
                        to_seconds(std::max(channel.booked_until - world.now, Ticks{})));
    for (const ai::BarkRequest& request :
         std::span(channel.waiting).first(std::min(channel.waiting.size(), most_waiting)))
        text +=
            fmt::format("\nwaiting: {}{}",
                        request.speaker ? namer_for(match, nullptr)(*request.speaker) + ", " : "",
                        radio.concepts.name(request.topic));
    for (const ai::Channel::RememberedFact& memory : channel.memory)
        text += fmt::format("\n{} remembers: {}", match.content->level.teams[memory.side],
                            radio.lexicon.name(memory.attribute));
    for (const auto& [speaker, unsaid] : match.radio.unsaid) {
        if (world.now - unsaid.at > shown_for) continue;
        text += fmt::format(
            "\nunsaid: {}{}: {}", speaker ? airwaves_of(match).call_sign(*speaker) + ", " : "",
            radio.concepts.name(unsaid.topic), suppression_names.at(index_of(unsaid.why)));
    }
    // This text has no position in the arena, so it goes at the side, under the radio log.
    const Vec2 size = world.torus.size();
    debug.label(Layer::Barks, Tone::Normal, world.torus.point({size.x * 0.01f, size.y * 0.5f}), 0,
                text);
}

}  // namespace toroids
