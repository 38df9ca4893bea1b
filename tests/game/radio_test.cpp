// Tests of radio barks: which lines are chosen, and that they match the state of the game.
#include <set>

#include "match/state_hash.hpp"
#include "support/catch.hpp"
#include "support/radio_metrics.hpp"
#include "view/compose_frame.hpp"

using namespace toroids;
using test::TestMatch;

namespace {

const RadioChatterDef& radio() { return test::shipped_assets().radio; }

// With these rules a Raider neither moves nor fires in time, so the scene stays as it was set up.
constexpr const char* harmless_raider =
    "rules.ships.raider = { weapon.wind_up = 10, handling.top_speed = 1 }\n";

// Returns the number of conditions of the bark that is chosen for the first `contact` line.
std::size_t contact_bark_condition_count(const std::string& more) {
    TestMatch game("player = { at = [760, 540] }\n" + more + harmless_raider);
    game.run(8);
    return radio().book->bark(game.lines("contact").at(0).bark.value()).rule.when.size();
}

}  // namespace

TEST_CASE("ten minutes of endless have a steady rate of radio lines, and no radio faults",
          "[many-plays]") {
    const auto [pilot, calls_out] = GENERATE(std::pair("fsm", false), std::pair("novice", true));
    int orders_spoken = 0;
    for (const std::uint64_t seed : test::seeds(3)) {
        CAPTURE(pilot, seed);
        const test::RadioMetrics metrics = test::measure_radio(seed, pilot, calls_out);
        CAPTURE(metrics.faults);
        CHECK(metrics.faults.empty());
        REQUIRE(metrics.lines_per_minute.size() >= 6);
        CHECK(std::ranges::min(metrics.lines_per_minute) >= 6);
        CHECK(std::ranges::max(metrics.lines_per_minute) <= 20);
        orders_spoken += metrics.orders - metrics.orders_preempted;
    }
    // The director may send no leader at all in one run.
    CHECK(orders_spoken > 0);
}

TEST_CASE("the bark book has enough lines and conversations, and every concept has a bark") {
    const ai::BarkBook& book = *radio().book;
    std::set<ai::Value> concepts;

    for (const ai::Bark& bark : book.barks()) {
        for (const ai::Clause& clause : bark.rule.when) {
            const auto value = std::get<ai::Value>(clause.value);
            if (clause.attribute == ai::bark_fact::topic) concepts.insert(value);
        }
    }
    int conversations = 0;
    const ai::Value reply = ai::Value::word(radio().concepts[ai::ConceptKey{}].word);
    for (const ai::Bark& bark : book.barks()) {
        if (bark.answerer && std::get<ai::Value>(bark.rule.when.front().value) != reply)
            ++conversations;
    }
    CHECK(book.lines().size() >= 250);
    CHECK(conversations >= 15);
    CHECK(concepts.size() > 30);
    // The `script` concept has no bark, because a level supplies its text.
    CHECK(concepts.size() == radio().concepts.all().size() - 1);
}

TEST_CASE("each additional true fact selects a more specific contact bark") {
    const std::string raider = "ship = [{ type = 'raider', at = [1100, 540], heading = 180 }]\n";
    const std::string nebula = "nebula = [{ at = [700, 540], radius = 130 }]\n";
    const std::string foundry = "beacon = [{ name = 'The Foundry', at = [700, 540] }]\n";
    const std::size_t plain = contact_bark_condition_count(raider);
    CHECK(contact_bark_condition_count(raider + nebula) == plain + 1);
    // The Raider is also alone.
    CHECK(contact_bark_condition_count(raider + nebula + foundry) == plain + 3);
}

TEST_CASE("a line names the sector that it is about, and the ship that died") {
    TestMatch game(std::string(harmless_raider) + R"(
        player = { at = [760, 540] }
        beacon = [{ name = "The Low Road", at = [700, 540] }, { name = "Elsewhere", at = [1200, 540] }]
        ship = [{ type = "raider", at = [1150, 540], heading = 180 }])");
    game.run(6);
    CHECK_THAT(game.lines("contact").at(0).text, has_text("the Low Road"));

    for (const std::uint64_t seed : test::seeds(10)) {
        TestMatch pair(R"(
            objective = "survive"
            ship = [{ type = "raider", at = [300, 300], brain = "idle" },
                    { type = "raider", at = [400, 300], brain = "idle" },
                    { type = "raider", at = [500, 300], brain = "idle" }])",
                       {.seed = seed});
        pair.run(20);
        const Ship victim = pair.enemy();
        pair.destroy(victim.id);
        pair.run(3);
        CHECK_THAT(
            pair.lines("mate_down").at(0).text,
            has_text(type_of(victim, *pair.match.content).persona.call_sign(victim.call_sign)));
    }
}

TEST_CASE("no two living ships share a call sign, however many there are") {
    TestMatch game(
        "squad = [{ name = 'many', ships = { raider = 24 }, at = [900, 500], scatter = 300 }]");
    std::set<std::string> call_signs;
    for (const Ship& ship : game.world().ships)
        call_signs.insert(type_of(ship, *game.match.content).persona.call_sign(ship.call_sign));
    CHECK(call_signs.size() == 24);
}

TEST_CASE("a Hunter says its flank line only while it is flanking", "[many-plays]") {
    int said = 0;
    for (const std::uint64_t seed : test::seeds(20)) {
        TestMatch game(test::shipped_level("trials/hunter"), {.seed = seed}, "novice");
        while (game.world().now < to_ticks(40) && !game.world().progress.outcome) {
            game.tick();
            const auto& line = game.match.radio.channel.on_air;
            if (!line || line->began != game.world().now ||
                radio().concepts.name(line->request.topic) != "flank")
                continue;
            ++said;
            const auto step = std::find_if(
                game.mind_traces.rbegin(), game.mind_traces.rend(), [&](const MindTrace& trace) {
                    return static_cast<std::uint32_t>(trace.ship.ship) == line->request.speaker &&
                           std::holds_alternative<mind_event::BehaviourStarted>(trace.event);
                });
            CHECK(name_of(*game.match.content->assets.brains[step->brain].decision_maker,
                          std::get<mind_event::BehaviourStarted>(step->event).index) ==
                  "flank_through_seam");
        }
    }
    CHECK(said > 0);
}

TEST_CASE("a line and its caption stop when the speaker is destroyed") {
    TestMatch game(test::shipped_level("trials/barks"));
    while (!game.match.radio.channel.on_air) game.tick();
    const Frame frame = compose_frame(game.match, game.report, {});
    REQUIRE(frame.radio_line);
    CHECK(frame.radio_line->ship == static_cast<std::uint32_t>(game.enemy().id));
    game.destroy(game.enemy().id);
    CHECK_FALSE(compose_frame(game.match, game.report, {}).radio_line);
}

TEST_CASE("a voice is panned by the shortest wrapped direction to its speaker") {
    TestMatch game(R"(
        player = { at = [1860, 540] }
        ship = [{ type = "raider", at = [300, 540], heading = 180 }])");
    while (!game.match.radio.channel.on_air) game.tick();
    CHECK(compose_frame(game.match, game.report, {}).radio_line.value().pan > 0.2f);
}

TEST_CASE("a copy of a match goes on with the same line, rules and memories") {
    TestMatch game(test::shipped_level("trials/relay"), {}, "fsm");
    game.run(4);
    TestMatch copy = game;
    game.run(15);
    copy.run(15);
    CHECK(hash_of(game.match) == hash_of(copy.match));
    copy.match.radio.channel.booked_until += Ticks{1};
    CHECK(hash_of(game.match) != hash_of(copy.match));
}

TEST_CASE("the overlays show working memory, the rule chosen, and why a bark went unsaid") {
    TestMatch game(test::shipped_level("trials/relay"));
    game.run(1);
    ai::Layers layers;
    layers.set(layers::rules, true);
    layers.set(layers::barks, true);
    std::string text;
    for (const ai::DebugShape& shape : compose_frame(game.match, game.report, layers).overlay)
        text += shape.text + "\n";
    CHECK_THAT(text, has_text("holds relay"));
    CHECK_THAT(text, has_text("> issue (a = "));
    CHECK_THAT(text, has_text("x issue (a = "));
    CHECK_THAT(text, has_text("arrived: said too lately"));
}

TEST_CASE("a joke that comes up in every level is still told in under half of campaign runs") {
    const auto levels = static_cast<float>(test::campaign_levels().size());
    CHECK(1 - std::pow(1 - radio().joke_chance, levels) < 0.45f);
}

TEST_CASE("only small talk depends on a joke, so an order, a warning or a tell is always said") {
    constexpr int lowest_priority_of_a_tell = 4;
    std::set<ai::Operand> with_plain_line;
    for (const ai::Bark& bark : radio().book->barks()) {
        if (!bark.lines.empty()) with_plain_line.insert(bark.rule.when.front().value);
    }
    for (const std::string& name : radio().concepts.names()) {
        const ai::Concept& topic = radio().concepts[*radio().concepts.find(name)];
        CAPTURE(name);
        if (topic.priority >= lowest_priority_of_a_tell && name != "script")
            CHECK(with_plain_line.contains(ai::Value::word(topic.word)));
    }
}
