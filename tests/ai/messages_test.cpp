// Tests of the handle table and the message dispatcher.
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/messages/post.hpp"

using namespace toroids::ai;

namespace {

constexpr Topic alarms{1};
constexpr Topic gossip{2};

// Recipients are letters of the alphabet, and messages are digits.
struct DispatcherFixture {
    MessageDispatcher<char, int> dispatcher;
    AgentHandle a = dispatcher.registry.add('a');
    AgentHandle b = dispatcher.registry.add('b');
    AgentHandle c = dispatcher.registry.add('c');
    int dropped = 0;

    Envelope<int> from_a(int message, int sent = 0, int delay = 0) const {
        return {.message = message, .from = a, .sent = {sent}, .delay = {delay}};
    }

    // Delivers the due messages. Returns each recipient and message, such as "b1c2".
    std::string deliver(int now) {
        std::string got;
        dropped += dispatcher.deliver({now}, [&](char value, const Envelope<int>& envelope) {
            got += value + std::to_string(envelope.message);
        });
        return got;
    }
};

}  // namespace

TEST_CASE("an address finds its own value or nothing, however its slot is reused") {
    Random random{1};
    HandleTable<int> registry;
    std::vector<std::pair<AgentHandle, std::optional<int>>> issued{{AgentHandle{}, std::nullopt}};
    std::size_t living = 0;
    std::size_t max_living = 0;
    for (int i = 0; i < 300; ++i) {
        if (random.chance(0.3f)) {
            issued.emplace_back(registry.add(i), i);
            max_living = std::max(max_living, ++living);
        } else {
            auto& [address, value] = issued[random.below(issued.size())];
            registry.remove(address);
            if (value) --living;
            value.reset();
        }
        REQUIRE(std::ranges::all_of(
            issued, [&](const auto& entry) { return registry.find(entry.first) == entry.second; }));
    }
    CHECK(registry.slots.size() == max_living);
    CHECK(2 * max_living < issued.size());
}

TEST_CASE_METHOD(DispatcherFixture,
                 "messages arrive once, in the order sent, and never on the same tick") {
    dispatcher.send(c, from_a(1, 10));
    dispatcher.send(b, from_a(2, 10, -3));
    dispatcher.send(a, from_a(3, 10, 1));
    CHECK(deliver(10).empty());
    CHECK(deliver(11) == "c1b2a3");
    CHECK(deliver(12).empty());
    CHECK(dropped == 0);
}

TEST_CASE_METHOD(DispatcherFixture,
                 "a delayed message waits for its tick, and is not lost if that is missed") {
    dispatcher.send(b, from_a(1, 10, 5));
    dispatcher.send(b, from_a(2, 10, 8));
    dispatcher.send(b, from_a(3, 10, 2));
    CHECK(deliver(14) == "b3");
    CHECK(deliver(15) == "b1");
    CHECK(deliver(100) == "b2");
}

TEST_CASE_METHOD(DispatcherFixture,
                 "publishing reaches each current subscriber once, except the sender") {
    for (const AgentHandle address : {a, b, b}) dispatcher.subscribe(alarms, address);
    dispatcher.subscribe(gossip, c);
    dispatcher.publish(alarms, from_a(1));
    dispatcher.subscribe(alarms, c);
    dispatcher.publish(alarms, from_a(2));
    CHECK(deliver(1) == "b1b2c2");
}

TEST_CASE_METHOD(DispatcherFixture, "a broadcast reaches all within its radius, across the seam") {
    const Torus space({2000, 1000});
    Envelope<int> shout = from_a(1);
    shout.sent_from = space.point({1970, 960});
    const std::array listeners{Listener{a, shout.sent_from}, Listener{b, space.point({30, 40})},
                               Listener{c, space.point({1770, 960})}};
    const auto heard_within = [&](float radius) {
        dispatcher.broadcast(space, listeners, radius, shout);
        return deliver(1);
    };
    CHECK(heard_within(99).empty());
    CHECK(heard_within(101) == "b1");
    CHECK(heard_within(201) == "b1c1");
}

TEST_CASE_METHOD(DispatcherFixture,
                 "a message to a removed address is dropped, even if its slot is reused") {
    dispatcher.subscribe(alarms, b);
    dispatcher.send(b, from_a(1, 0, 5));
    dispatcher.leave(b);
    const AgentHandle d = dispatcher.registry.add('d');
    REQUIRE(d.index == b.index);
    dispatcher.publish(alarms, from_a(2));
    dispatcher.send(b, from_a(3));
    dispatcher.send(d, from_a(4));
    dispatcher.send({}, from_a(5));
    dispatcher.leave(b);
    CHECK(deliver(5) == "d4");
    CHECK(dropped == 3);
}

TEST_CASE_METHOD(DispatcherFixture, "a message is delivered after its sender is removed") {
    dispatcher.send(b, from_a(1));
    dispatcher.leave(a);
    CHECK(deliver(1) == "b1");
}

TEST_CASE_METHOD(DispatcherFixture, "a reply sent during a delivery arrives in the next delivery") {
    dispatcher.send(b, from_a(1));
    dispatcher.deliver({1}, [&](char /*resident*/, const Envelope<int>& envelope) {
        dispatcher.send(envelope.from, {.message = 2, .from = b, .sent = {1}});
    });
    CHECK(deliver(1).empty());
    CHECK(deliver(2) == "a2");
}

TEST_CASE_METHOD(DispatcherFixture, "a reply does not overtake a message that was sent before it") {
    dispatcher.send(b, from_a(1));
    dispatcher.send(c, from_a(2, 0, 2));
    dispatcher.deliver({1}, [&](char /*resident*/, const Envelope<int>& /*letter*/) {
        dispatcher.send(c, {.message = 3, .from = b, .sent = {1}});
    });
    CHECK(deliver(2) == "c2c3");
}
