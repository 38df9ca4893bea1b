#include "toroids/ai/barks/channel.hpp"

#include <cstdint>
#include <utility>

#include "../core/definition_check.hpp"
#include "line_selection.hpp"

namespace toroids::ai {
namespace {

using Why = Suppression::Why;
using WaitingBarkRequests = SmallVector<BarkRequest, Channel::max_waiting>;

// Runs one tick of a channel.
class BarkScheduler {
public:
    BarkScheduler(Channel& channel, const Studio& studio, std::vector<RadioNews>& events)
        : channel_(channel), studio_(studio), etiquette_(studio.etiquette), events_(events) {}

    void update_current_line() {
        if (!channel_.on_air) return;
        if (is_dead(channel_.on_air->request)) {
            interrupt_line(Why::Dead);
        } else if (studio_.now >= channel_.on_air->ends) {
            if (auto& reply = channel_.on_air->reply) {
                reply->at = studio_.now;
                channel_.waiting.push_back(std::move(*reply));
            }
            end_line();
        }
    }

    void process_queue() {
        std::vector<BarkRequest>& queue = channel_.waiting;
        SmallVector<std::pair<std::int64_t, std::size_t>, 256> by_priority;
        for (std::size_t i = 0; i < queue.size(); ++i) {
            if (static_cast<std::size_t>(queue[i].topic) < studio_.concepts.size()) {
                by_priority.push_back({-priority(queue[i]), i});
            } else {
                suppress(queue[i], Why::NoRule);
            }
        }
        std::ranges::sort(by_priority);
        WaitingBarkRequests waiting;
        for (const auto& [rank, i] : by_priority) {
            BarkRequest& request = queue[i];
            std::optional<Why> why = drop_reason(request, waiting);
            const std::optional<Why> delay = why ? std::nullopt : delay_reason(request);
            if (!why && !delay) why = start_line(request);
            if (delay &&
                (has_run_out_of_patience(request) || waiting.size() == Channel::max_waiting))
                why = delay;
            if (why) {
                suppress(request, *why);
            } else if (delay) {
                waiting.push_back(std::move(request));
            }
        }
        queue.assign(std::move_iterator(waiting.begin()), std::move_iterator(waiting.end()));
    }

private:
    const Concept& concept_of(const BarkRequest& request) const {
        return studio_.concepts[static_cast<std::size_t>(request.topic)];
    }
    // This is wide so that no arithmetic on a priority can overflow.
    std::int64_t priority(const BarkRequest& request) const { return concept_of(request).priority; }
    bool is_urgent(const BarkRequest& request) const {
        return priority(request) >= etiquette_.urgent;
    }
    bool is_dead(const BarkRequest& request) const {
        return request.speaker && !is_speaker_alive(studio_, *request.speaker);
    }

    Ticks ready_at(const BarkRequest& request) const {
        return saturating_add(request.at, concept_of(request).settle.count);
    }
    bool has_run_out_of_patience(const BarkRequest& request) const {
        return studio_.now >= saturating_add(ready_at(request), concept_of(request).patience.count);
    }

    bool can_interrupt(const BarkRequest& request) const {
        const Utterance& line = *channel_.on_air;
        const bool same_speaker_may_interrupt = request.speaker &&
                                                request.speaker == line.request.speaker &&
                                                studio_.now - line.began >= etiquette_.hearing;
        return is_urgent(request) &&
               priority(request) + (same_speaker_may_interrupt ? 1 : 0) > priority(line.request);
    }

    // Returns the reason to drop the request now, if there is one.
    std::optional<Why> drop_reason(const BarkRequest& request,
                                   const WaitingBarkRequests& waiting) const {
        if (is_dead(request)) return Why::Dead;
        if (said_within(channel_.concepts_said, {request.topic, request.side},
                        concept_of(request).cooldown, studio_.now))
            return Why::Cooling;
        const auto is_same = [&](const BarkRequest& other) {
            return other.topic == request.topic && other.side == request.side;
        };
        if (!is_urgent(request) && std::ranges::any_of(waiting, is_same)) return Why::Echo;
        return std::nullopt;
    }

    // Returns the reason that the request cannot be said yet, if there is one.
    std::optional<Why> delay_reason(const BarkRequest& request) const {
        if (studio_.now < ready_at(request)) return Why::Busy;
        const int line_limit =
            etiquette_.most_lines - (is_urgent(request) ? 0 : etiquette_.most_lines / 5);
        if (concept_of(request).rationed && std::ssize(channel_.recent) >= line_limit)
            return Why::Rationed;
        if (channel_.on_air)
            return can_interrupt(request) ? std::nullopt : std::optional(Why::Busy);
        if (is_urgent(request)) return std::nullopt;
        // A reply needs only a short pause and ignores the backlog, though it adds to it
        // afterwards.
        if (request.topic == reply_key)
            return studio_.now - channel_.silent_since < Ticks{etiquette_.breath.count / 4}
                       ? std::optional(Why::Busy)
                       : std::nullopt;
        if (channel_.booked_until >
            saturating_add(studio_.now, etiquette_.slack.count * priority(request)))
            return Why::Rationed;
        const bool has_spoken = !channel_.concepts_said.empty();
        if (has_spoken && studio_.now - channel_.silent_since < etiquette_.breath) return Why::Busy;
        return std::nullopt;
    }

    std::optional<Why> start_line(const BarkRequest& request) {
        Utterance utterance{.request = request, .text = request.text, .began = studio_.now};
        if (request.text.empty()) {
            std::optional<Query> query = studio_.describe ? studio_.describe(request) : Query();
            if (!query) return Why::Stale;
            if (const auto why = select_line(channel_, studio_, std::move(*query), utterance))
                return why;
        }
        if (channel_.on_air) interrupt_line(Why::Interrupted);
        const Ticks duration =
            studio_.time_to_say ? studio_.time_to_say(request, utterance.text) : Ticks{1};
        utterance.ends = saturating_add(studio_.now, duration.count);
        channel_.concepts_said[{request.topic, request.side}] = studio_.now;
        if (concept_of(request).rationed) charge_rate_limit();
        channel_.on_air = utterance;
        events_.emplace_back(std::move(utterance));
        return std::nullopt;
    }

    void charge_rate_limit() {
        // Cap the backlog, so that a run of urgent lines does not block the others indefinitely.
        const std::int64_t max_booked =
            std::int64_t{etiquette_.slack.count} * etiquette_.urgent + etiquette_.spacing.count;
        channel_.booked_until = std::min(
            saturating_add(std::max(channel_.booked_until, studio_.now), etiquette_.spacing.count),
            saturating_add(studio_.now, max_booked));
        channel_.recent.push_back(studio_.now);
    }

    void suppress(const BarkRequest& request, Why why) {
        events_.emplace_back(Suppression{request.topic, request.speaker, studio_.now, why});
    }

    void interrupt_line(Why why) {
        const BarkRequest& request = channel_.on_air->request;
        events_.emplace_back(Suppression{request.topic, request.speaker, studio_.now, why, true});
        end_line();
    }

    void end_line() {
        channel_.on_air.reset();
        channel_.silent_since = studio_.now;
    }

    Channel& channel_;
    const Studio& studio_;
    const Etiquette& etiquette_;
    std::vector<RadioNews>& events_;
};

}  // namespace

void validate(std::span<const Concept> concepts, const Etiquette& etiquette) {
    const DefinitionCheck channel("channel");
    channel.require(!concepts.empty(), "it needs at least the reply concept");
    channel.not_negative(etiquette.spacing, "spacing");
    channel.not_negative(etiquette.slack, "slack");
    channel.not_negative(etiquette.breath, "breath");
    channel.not_negative(etiquette.no_repeat, "no_repeat");
    channel.not_negative(etiquette.hearing, "hearing");
    channel.not_negative(etiquette.window, "window");
    channel.not_negative(etiquette.joke_retry, "joke_retry");
    channel.require(etiquette.most_lines > 0, "most_lines must be at least 1");
    for (std::size_t i = 0; i < concepts.size(); ++i) {
        const DefinitionCheck check("concept", "", i);
        check.not_negative(concepts[i].cooldown, "cooldown");
        check.not_negative(concepts[i].patience, "patience");
        check.not_negative(concepts[i].settle, "settle");
    }
}

void update(Channel& channel, const Studio& studio, std::vector<RadioNews>& events) {
    std::erase_if(channel.memory, [&](const Channel::RememberedFact& memory) {
        return memory.until <= studio.now;
    });
    std::erase_if(channel.recent,
                  [&](Ticks began) { return studio.now - began > studio.etiquette.window; });
    BarkScheduler scheduler(channel, studio, events);
    scheduler.update_current_line();
    if (!channel.waiting.empty()) scheduler.process_queue();
}

}  // namespace toroids::ai
