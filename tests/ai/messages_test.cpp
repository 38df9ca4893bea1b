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
struct Street {
    MessageDispatcher<char, int> post;
    Address a = post.registry.add('a');
    Address b = post.registry.add('b');
    Address c = post.registry.add('c');
    int dropped = 0;

    Envelope<int> from_a(int message, int sent = 0, int delay = 0) const {
        return {.message = message, .from = a, .sent = {sent}, .delay = {delay}};
    }

    // Delivers the due messages. Returns each recipient and message, such as "b1c2".
    std::string deliver(int now) {
        std::string got;
        dropped += post.deliver({now}, [&](char resident, const Envelope<int>& letter) {
            got += resident + std::to_string(letter.message);
        });
        return got;
    }
};

}  // namespace

TEST_CASE("an address finds its own value or nothing, however its slot is reused") {
    Random random{1};
    HandleTable<int> registry;
    std::vector<std::pair<Address, std::optional<int>>> issued{{Address{}, std::nullopt}};
    std::size_t living = 0;
    std::size_t most_living = 0;
    for (int i = 0; i < 300; ++i) {
        if (random.chance(0.3f)) {
            issued.emplace_back(registry.add(i), i);
            most_living = std::max(most_living, ++living);
        } else {
            auto& [address, resident] = issued[random.below(issued.size())];
            registry.remove(address);
            if (resident) --living;
            resident.reset();
        }
        REQUIRE(std::ranges::all_of(
            issued, [&](const auto& entry) { return registry.find(entry.first) == entry.second; }));
    }
    CHECK(registry.places.size() == most_living);
    CHECK(2 * most_living < issued.size());
}

TEST_CASE_METHOD(Street, "messages arrive once, in the order sent, and never on the same tick") {
    post.send(c, from_a(1, 10));
    post.send(b, from_a(2, 10, -3));
    post.send(a, from_a(3, 10, 1));
    CHECK(deliver(10).empty());
    CHECK(deliver(11) == "c1b2a3");
    CHECK(deliver(12).empty());
    CHECK(dropped == 0);
}

TEST_CASE_METHOD(Street,
                 "a delayed message waits for its tick, and is not lost if that is missed") {
    post.send(b, from_a(1, 10, 5));
    post.send(b, from_a(2, 10, 8));
    post.send(b, from_a(3, 10, 2));
    CHECK(deliver(14) == "b3");
    CHECK(deliver(15) == "b1");
    CHECK(deliver(100) == "b2");
}

TEST_CASE_METHOD(Street, "publishing reaches each current subscriber once, except the sender") {
    for (const Address address : {a, b, b}) post.subscribe(alarms, address);
    post.subscribe(gossip, c);
    post.publish(alarms, from_a(1));
    post.subscribe(alarms, c);
    post.publish(alarms, from_a(2));
    CHECK(deliver(1) == "b1b2c2");
}

TEST_CASE_METHOD(Street, "a broadcast reaches all within its radius, across the seam") {
    const Torus torus({2000, 1000});
    Envelope<int> shout = from_a(1);
    shout.sent_from = torus.point({1970, 960});
    const std::array listeners{Listener{a, shout.sent_from}, Listener{b, torus.point({30, 40})},
                               Listener{c, torus.point({1770, 960})}};
    const auto heard_within = [&](float radius) {
        post.broadcast(torus, listeners, radius, shout);
        return deliver(1);
    };
    CHECK(heard_within(99).empty());
    CHECK(heard_within(101) == "b1");
    CHECK(heard_within(201) == "b1c1");
}

TEST_CASE_METHOD(Street, "a message to a removed address is dropped, even if its slot is reused") {
    post.subscribe(alarms, b);
    post.send(b, from_a(1, 0, 5));
    post.leave(b);
    const Address d = post.registry.add('d');
    REQUIRE(d.index == b.index);
    post.publish(alarms, from_a(2));
    post.send(b, from_a(3));
    post.send(d, from_a(4));
    post.send({}, from_a(5));
    post.leave(b);
    CHECK(deliver(5) == "d4");
    CHECK(dropped == 3);
}

TEST_CASE_METHOD(Street, "a message is delivered after its sender is removed") {
    post.send(b, from_a(1));
    post.leave(a);
    CHECK(deliver(1) == "b1");
}

TEST_CASE_METHOD(Street, "a reply sent during a delivery arrives in the next delivery") {
    post.send(b, from_a(1));
    post.deliver({1}, [&](char /*resident*/, const Envelope<int>& letter) {
        post.send(letter.from, {.message = 2, .from = b, .sent = {1}});
    });
    CHECK(deliver(1).empty());
    CHECK(deliver(2) == "a2");
}

TEST_CASE_METHOD(Street, "a reply does not overtake a message that was sent before it") {
    post.send(b, from_a(1));
    post.send(c, from_a(2, 0, 2));
    post.deliver({1}, [&](char /*resident*/, const Envelope<int>& /*letter*/) {
        post.send(c, {.message = 3, .from = b, .sent = {1}});
    });
    CHECK(deliver(2) == "c2c3");
}
