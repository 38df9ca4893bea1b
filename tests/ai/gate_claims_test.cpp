// Tests of queuing at a gate: the signals one by one, and then crowds of points that obey them.
#include "toroids/ai/groups/claims.hpp"

#include <set>
#include <vector>

#include "support/catch.hpp"
#include "toroids/ai/core/random.hpp"

using namespace toroids::ai;

namespace {

constexpr float cell = 40;
constexpr Ticks time_slice{60};
constexpr Crossing in{0, true};
constexpr Crossing out{0, false};

ClaimRequest make_request(std::uint32_t agent, Crossing crossing, std::optional<float> distance) {
    return {.agent = agent, .crossing = crossing, .distance = distance};
}

struct GateFixture {
    Claims claims;

    // A letter for each request: Go, Wait, or Y for giving way.
    std::string signals(const std::vector<ClaimRequest>& requests, int now = 0) {
        claims.settle(requests, cell, time_slice, {now});
        std::string letters;
        for (const ClaimRequest& request : requests)
            letters += "GWY"[static_cast<std::size_t>(claims.signal(request.agent))];
        return letters;
    }
};

// Points that move on a Go signal, and stop making requests two cells beyond the gate.
struct GateTraffic {
    Claims claims;
    std::vector<ClaimRequest> requests;
    std::vector<float> speeds;  // Indexed by agent.
    Ticks now;

    void join(Crossing crossing, float distance, float speed) {
        requests.push_back(
            make_request(static_cast<std::uint32_t>(speeds.size()), crossing, distance));
        speeds.push_back(speed);
    }

    void step() {
        claims.settle(requests, cell, time_slice, now);
        now += {1};
        for (ClaimRequest& request : requests) {
            if (claims.signal(request.agent) == Signal::Go)
                *request.distance -= speeds[request.agent];
        }
        std::erase_if(requests, [](const ClaimRequest& r) { return *r.distance < -2 * cell; });
    }

    // Among the agents nearer than `within`: whether any two share a cell before the gate, or any
    // two near the gate are going opposite ways.
    bool has_conflict(float within) const {
        std::set<int> cells;
        std::set<bool> ways;
        for (const ClaimRequest& request : requests) {
            if (*request.distance >= within) continue;
            if (*request.distance < 2 * cell) ways.insert(request.crossing.forwards);
            const int own = cell_at(*request.distance, cell);
            if (own >= 0 && !cells.insert(request.crossing.forwards ? own : -1 - own).second)
                return true;
        }
        return ways.size() > 1;
    }
};

}  // namespace

TEST_CASE("cells count outwards from the gate, and are negative beyond it") {
    CHECK(cell_at(0, cell) == 0);
    CHECK(cell_at(39, cell) == 0);
    CHECK(cell_at(40, cell) == 1);
    CHECK(cell_at(-1, cell) == -1);
}

TEST_CASE_METHOD(GateFixture, "an agent waits while the next cell, or its own, is taken") {
    CHECK(signals({make_request(1, in, 100), make_request(2, in, 130), make_request(3, in, 210)}) ==
          "GWG");
    CHECK(signals({make_request(1, in, 110), make_request(2, in, 100)}) == "WG");
    CHECK(signals({make_request(2, in, 100), make_request(1, in, 100)}) == "WG");
    CHECK(signals({make_request(1, in, 100), make_request(2, in, 100)}) == "GW");
}

TEST_CASE_METHOD(GateFixture,
                 "a leader, an agent that is through, and one with no request all go") {
    ClaimRequest leader = make_request(2, in, 130);
    leader.leads = true;
    CHECK(signals({make_request(1, in, 100), leader}) == "GG");
    CHECK(signals({make_request(1, in, -20), make_request(2, in, -10),
                   make_request(3, out, -10)}) == "GGG");
    CHECK(claims.signal(99) == Signal::Go);
}

TEST_CASE_METHOD(GateFixture, "other gates and other sides have queues of their own") {
    ClaimRequest enemy = make_request(3, out, 100);
    enemy.side = 1;
    CHECK(signals({make_request(1, in, 100), make_request(2, {1, false}, 100), enemy,
                   make_request(4, out, 110)}) == "GGGY");
}

TEST_CASE_METHOD(GateFixture, "the direction reverses once its time is up and the gate is empty") {
    CHECK(signals({make_request(1, out, 300), make_request(2, in, 200)}, 0) == "YG");
    CHECK(signals({make_request(1, out, 150), make_request(2, in, 200)}, 59) == "YG");
    CHECK(signals({make_request(1, out, 150), make_request(3, in, 10)}, 60) == "YG");
    CHECK(signals({make_request(1, out, 150), make_request(2, in, 200)}, 61) == "GY");
    CHECK(signals({make_request(1, out, 150), make_request(2, in, 200)}, 120) == "GY");
    CHECK(signals({make_request(1, out, 150), make_request(2, in, 200)}, 121) == "YG");
}

TEST_CASE_METHOD(GateFixture, "an agent that stops making requests leaves nothing claimed") {
    CHECK(signals({make_request(1, in, 100), make_request(2, in, 130), make_request(3, out, 200)},
                  0) == "GWY");
    CHECK(signals({make_request(2, in, 130), make_request(3, out, 200)}, 1) == "GY");
    CHECK(signals({make_request(3, out, 200)}, 2) == "G");
    CHECK(signals({}, 3).empty());
    CHECK(claims.flows.empty());
}

TEST_CASE_METHOD(GateFixture, "a squad claims only its direction, and takes no cell") {
    CHECK(signals({make_request(1, in, {}), make_request(2, in, 10), make_request(3, in, {}),
                   make_request(4, out, {})}) == "GGGY");
}

TEST_CASE("a crowd always gets through, one to a cell and one way at a time") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Random random{seed};
        GateTraffic traffic;
        for (std::size_t i = 2 + random.below(12); i > 0; --i) {
            const Crossing crossing = random.chance(0.5f) ? in : out;
            const float distance = random.between(5 * cell, 12 * cell);
            traffic.join(crossing, distance, random.between(3, 12));
        }
        while (!traffic.requests.empty() && traffic.now < Ticks{1500}) {
            traffic.step();
            REQUIRE_FALSE(traffic.has_conflict(5 * cell));
        }
        REQUIRE(traffic.requests.empty());
    }
}

TEST_CASE("an endless stream does not starve the other direction") {
    GateTraffic traffic;
    traffic.join(out, 6 * cell, 5);
    for (int tick = 0; tick < 10 * time_slice.count; ++tick) {
        if (tick % 24 == 0) traffic.join(in, 5 * cell, 5);
        traffic.step();
    }
    CHECK(traffic.requests.front().agent != 0);
}
