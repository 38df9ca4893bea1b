// The match's one radio channel. It is simulated: captions and speech only follow it.
#pragma once

#include "brains/barks/bark_triggers.hpp"
#include "match/match.hpp"

namespace toroids {

inline BarkContext airwaves_of(const Match& match) {
    return {match.world, *match.content, match.minds, match.squads};
}

/// For as long as the match's lists of minds and squads stay as they are.
inline BarkTriggers prompter_of(Match& match) { return {airwaves_of(match), match.radio.channel}; }

/// Puts a squad's news in the report, and offers it to the radio.
void publish(Match& match, const SquadMind& squad, std::span<const SquadEvent> all,
             TickReport& report);

/// After a step: lets somebody speak, and lets the orders that have been announced take effect.
void run_radio(Match& match, TickReport& report);

/// By ai::Suppression::Why.
inline constexpr std::array suppression_names{"said too lately",      "somebody else is saying it",
                                              "the channel was busy", "too much talk",
                                              "no longer true",       "no bark fits",
                                              "out of fresh lines",   "its speaker is dead",
                                              "interrupted"};

/// Working memory, rules matched and chosen, and what was left unsaid.
void explain_rules(const Match& match, const OverlayRegion& focus, ai::DebugSink debug);
/// The same for one squad that has rules, as lines of text.
std::string account_of_rules(const Match& match, const SquadMind& squad);
/// A line's concept, the bark that won it, and those that lost.
std::string account_of_line(const RadioDef& radio, const ai::Utterance& line);
void explain_radio(const Match& match, ai::DebugSink debug);

/// A ship's call sign, as a squad knows it.
ai::Lexicon::NameLookup namer_for(const Match& match, const SquadMind* squad);

/// "file:line:column: the rule 'x' fed itself...".
std::string runaway_warning(const GameContent& content, SquadDefId plan,
                            squad_event::RuleStopped runaway);

}  // namespace toroids
