#include "match/radio.hpp"

#include <fmt/format.h>

#include "match/tick_scratch.hpp"

namespace toroids {
namespace {

constexpr std::size_t suppressions_kept = 6;

const Ship* speaker_of(const World& world, std::optional<std::uint32_t> speaker) {
    return speaker ? find_by_id(world.ships, static_cast<ShipId>(*speaker)) : nullptr;
}

// Sets when each pending squad order takes effect, once its announcement is no longer queued. An
// order waits for the current line to end, unless that line has a higher priority.
void release_orders(Match& match) {
    const RadioDef& radio = match.content->assets.radio;
    const ai::Channel& channel = match.radio.channel;
    for (SquadMind& squad : match.squads) {
        auto* pending =
            squad.leadership && squad.leadership->pending ? &*squad.leadership->pending : nullptr;
        if (pending == nullptr || pending->lands) continue;
        const auto is_held = [&](const ai::BarkRequest& request) {
            return request.speaker == static_cast<std::uint32_t>(squad.leadership->leader) &&
                   static_cast<BarkValidity>(request.tag) == BarkValidity::Play &&
                   (!channel.on_air || radio.concepts[channel.on_air->request.topic].priority <=
                                           radio.concepts[request.topic].priority);
        };
        if (std::ranges::none_of(channel.waiting, is_held))
            pending->lands = match.world.now + radio.order_lead;
    }
}

}  // namespace

void publish(Match& match, const SquadMind& squad, std::span<const SquadEvent> all,
             TickReport& report) {
    for (const SquadEvent& news : all) {
        prompter_of(match).note(squad, news);
        report.squad_traces.push_back({squad.id, squad.plan, match.world.now, news});
    }
}

void run_radio(Match& match, TickReport& report) {
    const World& world = match.world;
    const GameContent& content = *match.content;
    const RadioDef& radio = content.assets.radio;
    const BarkContext air = airwaves_of(match);
    const auto time_to_say = [&](const ai::BarkRequest& request, std::string_view text) {
        const Ship* ship = speaker_of(world, request.speaker);
        return radio.time_to_say(text,
                                 ship ? type_of(*ship, content).persona.timbre : radio.control);
    };
    prompter_of(match).fill_dead_air();
    std::vector<ai::RadioNews>& news = match.workspace.get(world, content).radio_news;
    news.clear();
    update(
        match.radio.channel,
        {.book = *radio.book,
         .concepts = radio.concepts.all(),
         .etiquette = radio.etiquette,
         .now = world.now,
         .is_alive = [&](std::uint32_t id) { return speaker_of(world, id) != nullptr; },
         .describe = [&](const ai::BarkRequest& request) { return air.query(request); },
         .time_to_say = [&](const auto& request, auto text) { return time_to_say(request, text); }},
        news);
    release_orders(match);

    for (ai::RadioNews& item : news) {
        const auto* unsaid = std::get_if<ai::Suppression>(&item);
        const Ship* ship = speaker_of(
            world, unsaid ? unsaid->speaker : std::get<ai::Utterance>(item).request.speaker);
        const auto speaker = ship ? std::optional(ship->owner()) : std::nullopt;
        if (unsaid) {
            auto& recent = match.radio.unsaid;
            std::erase_if(recent,
                          [&](const auto& old) { return old.second.topic == unsaid->topic; });
            if (recent.size() == suppressions_kept) recent.erase(recent.begin());
            recent.emplace_back(speaker, *unsaid);
        }
        report.radio.push_back({speaker, std::move(item)});
    }
}

ai::Lexicon::NameLookup namer_for(const Match& match, const SquadMind* squad) {
    return [&match, squad](std::uint32_t id) {
        const BarkContext air = airwaves_of(match);
        if (const Ship* ship = speaker_of(match.world, id)) return air.call_sign(ship->owner());
        const ShipIdentity* known = squad ? squad->acquaintance(static_cast<ShipId>(id)) : nullptr;
        return known ? air.call_sign(*known) : fmt::format("#{}", id);
    };
}

std::string runaway_warning(const GameContent& content, SquadDefId plan,
                            squad_event::RuleStopped runaway) {
    const SquadRulebook& book =
        content.assets.rulebooks[*content.level.squads[plan].drill.rulebook];
    const SourceLocation& place = book.places[index_of(runaway.rule)];
    const std::string fault =
        runaway.overflowed
            ? fmt::format(
                  "took its squad past the bound of {} matches, so none of its rules will run; "
                  "tie each clause to an earlier one by a variable",
                  ai::max_matches)
            : fmt::format(
                  "fed itself, alone or through other rules, and was stopped at the bound of "
                  "{} firings; see that nothing brings back the match that it ends",
                  ai::max_firings);
    return place.locate(
        fmt::format("warning: the rule '{}' {}", book.rules->rule(runaway.rule).name, fault));
}

}  // namespace toroids
