// The match's single radio channel, on which barks are spoken. The channel is part of the
// simulation: captions and speech only present its state.
#pragma once

#include "brains/barks/bark_triggers.hpp"
#include "match/match.hpp"

namespace toroids {

inline BarkContext bark_context_of(const Match& match) {
    return {match.world, *match.content, match.minds, match.squads};
}

/// The result is valid only while the match's lists of minds and squads are unchanged.
inline BarkTriggers bark_triggers_of(Match& match) {
    return {bark_context_of(match), match.radio.channel};
}

/// Adds a squad's events to the report, and passes them to the bark triggers.
void publish_squad_events(Match& match, const SquadMind& squad, std::span<const SquadEvent> events,
                          TickReport& report);

/// Call this after a step. Updates the bark channel, and schedules the orders that have been
/// announced.
void update_radio(Match& match, TickReport& report);

/// Indexed by ai::Suppression::Why.
inline constexpr std::array suppression_names{"said too lately",      "somebody else is saying it",
                                              "the channel was busy", "too much talk",
                                              "no longer true",       "no bark fits",
                                              "out of fresh lines",   "its speaker is dead",
                                              "interrupted"};

/// Draws each squad's working memory, rule firings and the assignments that its rules have made.
void explain_rules(const Match& match, const OverlayRegion& region, ai::DebugSink debug);
/// Describes, as lines of text, the working memory and rule firings of a squad that has rules.
std::string describe_rules(const Match& match, const SquadMind& squad);
/// Describes a line's concept, the bark that was chosen, and the barks that lost.
std::string describe_radio_line(const RadioChatterDef& radio, const ai::Utterance& line);
void explain_radio(const Match& match, ai::DebugSink debug);

/// Returns a function from ship id to call sign. With `squad`, it also names ships that are gone
/// but that the squad remembers.
ai::Lexicon::Namer call_sign_lookup(const Match& match, const SquadMind* squad);

/// Returns a warning such as "file:line:column: warning: the rule 'x' fed itself...".
std::string rule_stopped_warning(const GameContent& content, SquadDefId def_id,
                                 squad_event::RunawayRuleStopped stopped);

}  // namespace toroids
