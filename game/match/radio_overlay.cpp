// Debug overlays for squad rules and barks.
#include <fmt/format.h>

#include "brains/squads/squad_rules.hpp"
#include "match/radio.hpp"

namespace toroids {
namespace {

using ai::Tone;

constexpr Ticks overlay_entry_lifetime{8 * ticks_per_second};
constexpr std::size_t max_waiting_shown = 4;

// Returns a line of facts about the squad as a whole, and a line for each of its first few ships.
std::string describe_working_memory(const ai::WorkingMemory& memory, const ai::Lexicon& lexicon,
                                    const ai::Lexicon::Namer& name_of) {
    constexpr std::size_t max_lines = 7;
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
        } else if (++lines > max_lines) {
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

std::string describe_radio_line(const RadioChatterDef& radio, const ai::Utterance& line) {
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

std::string describe_rules(const Match& match, const SquadMind& squad) {
    constexpr std::size_t max_fired_shown = 2;
    const SquadDef& def = match.content->level.squads[squad.def_id];
    const SquadRulebook& book = match.content->assets.rulebooks[*def.params.rulebook];
    const auto name_of = call_sign_lookup(match, &squad);
    const auto describe_match = [&](const ai::RuleMatch& found) {
        return describe(book.rules->rule(found.rule), found.bindings, book.lexicon, name_of);
    };
    std::string text =
        fmt::format("{}: rules, by {}", match.content->level.squads.name(squad.def_id),
                    policy_names.at(index_of(def.params.choose.value_or(book.policy))));
    text += describe_working_memory(squad.rules->memory, book.lexicon, name_of);
    for (const auto& [at, firing] : squad.recent_firings) {
        if (match.world.now - at > overlay_entry_lifetime) continue;
        text += fmt::format("\n> {}, {:.0f} s ago", describe_match(firing.match),
                            to_seconds(match.world.now - at));
        for (const ai::RuleMatch& rival : firing.rivals) text += "\n   x " + describe_match(rival);
    }
    std::size_t fired_count = 0;
    for (const auto& [found, activation] : squad.rules->memory.matches()) {
        if (activation.fired && ++fired_count <= max_fired_shown)
            text += "\nmatches, and has fired: " + describe_match(found);
    }
    for (const ai::RuleKey rule : squad.rules->stopped)
        text += fmt::format("\n! {} fed itself, and is stopped", book.rules->rule(rule).name);
    if (const auto rule = squad.rules->memory.overflow())
        text += fmt::format("\n! {} has too many matches, and all are stopped",
                            book.rules->rule(*rule).name);
    return text;
}

void explain_rules(const Match& match, const OverlayRegion& region, ai::DebugSink debug) {
    const World& world = match.world;
    for (const SquadMind& squad : match.squads) {
        if (!squad.rules || !region.contains(world.space, squad.formation->anchor.at)) continue;
        const ai::DebugSink about_squad = debug.about(static_cast<std::uint32_t>(squad.id));
        about_squad.label(layers::rules, Tone::Normal, squad.formation->anchor.at, 60,
                          describe_rules(match, squad));
        for (const RuleGivenAssignment& assignment : squad.rule_assignments) {
            const Ship* ship = find_by_id(world.ships, assignment.ship);
            if (ship == nullptr || !assignment.assignment.to_post) continue;
            about_squad.arrow(layers::rules, Tone::Strong, ship->body.at,
                              *assignment.assignment.to_post);
            about_squad.label(layers::rules, Tone::Alarm,
                              world.space.moved(ship->body.at, *assignment.assignment.to_post), 0,
                              assignment_kind_names.at(index_of(assignment.assignment.kind)));
        }
    }
    // Facts name ships by call sign, so label each ship with its call sign.
    for (const Ship& ship : world.ships) {
        const SquadMind* squad = ship.squad ? find_by_id(match.squads, *ship.squad) : nullptr;
        if (squad && squad->rules)
            debug.about(static_cast<std::uint32_t>(ship.id))
                .label(layers::rules, Tone::Faint, ship.body.at, 0,
                       bark_context_of(match).call_sign(ship.identity()));
    }
}

void explain_radio(const Match& match, ai::DebugSink debug) {
    const World& world = match.world;
    const RadioChatterDef& radio = match.content->assets.radio;
    const ai::Channel& channel = match.radio.channel;
    std::string text =
        "Radio: " + (channel.on_air ? describe_radio_line(radio, *channel.on_air) : "silent");
    text += fmt::format("\n{} lines this minute, {:.0f} s over the ration", channel.recent.size(),
                        to_seconds(std::max(channel.booked_until - world.now, Ticks{})));
    for (const ai::BarkRequest& request :
         std::span(channel.waiting).first(std::min(channel.waiting.size(), max_waiting_shown)))
        text += fmt::format(
            "\nwaiting: {}{}",
            request.speaker ? call_sign_lookup(match, nullptr)(*request.speaker) + ", " : "",
            radio.concepts.name(request.topic));
    for (const ai::Channel::RememberedFact& memory : channel.memory)
        text += fmt::format("\n{} remembers: {}", match.content->level.teams[memory.side],
                            radio.lexicon.name(memory.attribute));
    for (const auto& [speaker, suppression] : match.radio.recent_suppressions) {
        if (world.now - suppression.at > overlay_entry_lifetime) continue;
        text += fmt::format("\nunsaid: {}{}: {}",
                            speaker ? bark_context_of(match).call_sign(*speaker) + ", " : "",
                            radio.concepts.name(suppression.topic),
                            suppression_names.at(index_of(suppression.why)));
    }
    debug.label(layers::barks, Tone::Normal, world.origin, 0, text);
}

}  // namespace toroids
