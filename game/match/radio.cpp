#include "match/radio.hpp"

#include <fmt/format.h>

#include "match/tick_scratch.hpp"

namespace toroids {
namespace {

constexpr std::size_t max_recent_suppressions = 6;

const Ship* speaker_of(const World& world, std::optional<std::uint32_t> speaker) {
    return speaker ? find_by_id(world.ships, static_cast<ShipId>(*speaker)) : nullptr;
}

// Sets when each pending squad order takes effect, once its announcement is no longer queued. An
// order waits for the current line to end, unless that line has a higher priority.
void schedule_announced_orders(Match& match) {
    const RadioChatterDef& radio = match.content->assets.radio;
    const ai::Channel& channel = match.radio.channel;
    for (SquadMind& squad : match.squads) {
        auto* pending = squad.leader_state && squad.leader_state->pending_order
                            ? &*squad.leader_state->pending_order
                            : nullptr;
        if (pending == nullptr || pending->takes_effect_at) continue;
        const auto is_held = [&](const ai::BarkRequest& request) {
            return request.speaker == static_cast<std::uint32_t>(squad.leader_state->leader) &&
                   static_cast<BarkStillTrueCheck>(request.tag) ==
                       BarkStillTrueCheck::OrderCurrent &&
                   (!channel.on_air || radio.concepts[channel.on_air->request.topic].priority <=
                                           radio.concepts[request.topic].priority);
        };
        if (std::ranges::none_of(channel.waiting, is_held))
            pending->takes_effect_at = match.world.now + radio.order_lead;
    }
}

}  // namespace

void publish_squad_events(Match& match, const SquadMind& squad, std::span<const SquadEvent> events,
                          TickReport& report) {
    for (const SquadEvent& event : events) {
        bark_triggers_of(match).on_event(squad, event);
        report.squad_traces.push_back({squad.id, squad.def_id, match.world.now, event});
    }
}

void update_radio(Match& match, TickReport& report) {
    const World& world = match.world;
    const GameContent& content = *match.content;
    const RadioChatterDef& radio = content.assets.radio;
    const BarkContext context = bark_context_of(match);
    const auto time_to_say = [&](const ai::BarkRequest& request, std::string_view text) {
        const Ship* ship = speaker_of(world, request.speaker);
        return radio.line_duration(
            text, ship ? type_of(*ship, content).persona.voice_params : radio.control);
    };
    bark_triggers_of(match).break_long_silence();
    std::vector<ai::RadioNews>& event = match.scratch.get(world, content).radio_events;
    event.clear();
    update(
        match.radio.channel,
        {.book = *radio.book,
         .concepts = radio.concepts.all(),
         .etiquette = radio.etiquette,
         .now = world.now,
         .is_alive = [&](std::uint32_t id) { return speaker_of(world, id) != nullptr; },
         .describe = [&](const ai::BarkRequest& request) { return context.build_query(request); },
         .time_to_say = [&](const auto& request, auto text) { return time_to_say(request, text); }},
        event);
    schedule_announced_orders(match);

    for (ai::RadioNews& item : event) {
        const auto* suppression = std::get_if<ai::Suppression>(&item);
        const Ship* ship =
            speaker_of(world, suppression ? suppression->speaker
                                          : std::get<ai::Utterance>(item).request.speaker);
        const auto speaker = ship ? std::optional(ship->identity()) : std::nullopt;
        if (suppression) {
            auto& recent = match.radio.recent_suppressions;
            std::erase_if(recent,
                          [&](const auto& old) { return old.second.topic == suppression->topic; });
            if (recent.size() == max_recent_suppressions) recent.erase(recent.begin());
            recent.emplace_back(speaker, *suppression);
        }
        report.radio_traces.push_back({speaker, std::move(item)});
    }
}

ai::Lexicon::Namer call_sign_lookup(const Match& match, const SquadMind* squad) {
    return [&match, squad](std::uint32_t id) {
        const BarkContext context = bark_context_of(match);
        if (const Ship* ship = speaker_of(match.world, id))
            return context.call_sign(ship->identity());
        const ShipIdentity* known =
            squad ? squad->find_in_roster(static_cast<ShipId>(id)) : nullptr;
        return known ? context.call_sign(*known) : fmt::format("#{}", id);
    };
}

std::string rule_stopped_warning(const GameContent& content, SquadDefId def_id,
                                 squad_event::RunawayRuleStopped stopped) {
    const SquadRulebook& book =
        content.assets.rulebooks[*content.level.squads[def_id].params.rulebook];
    const SourceLocation& location = book.locations[index_of(stopped.rule)];
    const std::string problem =
        stopped.overflowed
            ? fmt::format(
                  "took its squad past the bound of {} matches, so none of its rules will run; "
                  "tie each clause to an earlier one by a variable",
                  ai::max_matches)
            : fmt::format(
                  "fed itself, alone or through other rules, and was stopped at the bound of "
                  "{} firings; see that nothing brings back the match that it ends",
                  ai::max_firings);
    return location.format_message(
        fmt::format("warning: the rule '{}' {}", book.rules->rule(stopped.rule).name, problem));
}

}  // namespace toroids
