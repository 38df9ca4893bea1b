// Message dispatch between agents: direct, publish-subscribe, or broadcast within a radius, each
// with an optional delay. A message's recipients are fixed when it is sent. If a recipient is
// removed before delivery, its copy is dropped.
//
// No message is delivered on the tick that it was sent, so the order in which agents update cannot
// matter. A MessageDispatcher is a plain value.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "toroids/ai/core/ticks.hpp"
#include "toroids/ai/messages/registry.hpp"
#include "toroids/ai/space/space.hpp"

namespace toroids::ai {

/// The caller numbers its own topics.
enum class Topic : std::uint32_t {};

struct Listener {
    AgentHandle address;
    Point at;
};

template <class Message>
struct Envelope {
    Message message;
    AgentHandle from;
    Point sent_from;
    Ticks sent;
    Ticks delay;  ///< A delay of less than one tick counts as one tick.
};

template <class Recipient, class Message>
struct MessageDispatcher {
    HandleTable<Recipient> registry;
    std::vector<std::pair<Topic, AgentHandle>> subscriptions;
    std::vector<std::pair<AgentHandle, Envelope<Message>>> in_flight;  ///< In the order sent.

    /// Unregisters the address and removes its subscriptions.
    void leave(AgentHandle address) {
        registry.remove(address);
        std::erase_if(subscriptions, [&](const auto& entry) { return entry.second == address; });
    }

    void subscribe(Topic topic, AgentHandle address) {
        if (std::ranges::count(subscriptions, std::pair(topic, address)) == 0)
            subscriptions.emplace_back(topic, address);
    }

    void send(AgentHandle to, const Envelope<Message>& envelope) {
        in_flight.emplace_back(to, envelope);
    }

    /// Sends to every subscriber except the sender.
    void publish(Topic topic, const Envelope<Message>& envelope) {
        for (const auto& [subject, address] : subscriptions) {
            if (subject == topic && address != envelope.from) send(address, envelope);
        }
    }

    /// Sends to every listener within `radius` of `sent_from`, except the sender.
    void broadcast(const Space& space, std::span<const Listener> listeners, float radius,
                   const Envelope<Message>& envelope) {
        for (const Listener& listener : listeners) {
            if (listener.address != envelope.from &&
                space.distance(envelope.sent_from, listener.at) <= radius)
                send(listener.address, envelope);
        }
    }

    /// Calls `receive(Recipient, Envelope)` for each message that is due, in the order sent.
    /// `receive` may send more messages. Returns the number dropped for a stale address.
    template <class Receive>
    int deliver(Ticks now, Receive receive) {
        int dropped = 0;
        const auto is_due = [&](const auto& entry) {
            return now - entry.second.sent >= std::max(entry.second.delay, Ticks{1});
        };
        const std::ptrdiff_t count = std::ssize(in_flight);
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            if (!is_due(in_flight.begin()[i])) continue;
            // Copy the entry, as sending a reply may reallocate `in_flight`.
            const auto [to, envelope] = in_flight.begin()[i];
            if (const auto recipient = registry.find(to)) {
                receive(*recipient, envelope);
            } else {
                ++dropped;
            }
        }
        const auto replies = in_flight.begin() + count;
        in_flight.erase(std::remove_if(in_flight.begin(), replies, is_due), replies);
        return dropped;
    }
};

}  // namespace toroids::ai
