// Tests of the core utilities: random streams, name look-up, the debug sink and text helpers.
#include <array>
#include <vector>

#include "support/catch.hpp"
#include "toroids/ai/core/names.hpp"
#include "toroids/ai/core/random.hpp"
#include "toroids/ai/core/text.hpp"
#include "toroids/ai/debug/sink.hpp"

using namespace toroids::ai;

TEST_CASE("a copy of a random stream continues it, and a fork does not") {
    Random random{7};
    random.next();
    Random copy = random;
    CHECK(copy.next() == random.next());
    CHECK(copy.fork().next() != copy.next());
}

TEST_CASE("random draws have the stated distributions") {
    constexpr int draws = 20000;
    Random random{1};
    const std::array weights{1.0f, 0.0f, 3.0f};
    std::array<int, 3> picks{};
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < draws; ++i) {
        sum += random.between(2, 6);
        const double x = random.normal(4);
        squares += x * x;
        ++picks.at(random.weighted(weights, [](float w) { return w; }));
    }
    CHECK(sum / draws == about(4, 0.05));
    CHECK(std::sqrt(squares / draws) == about(4, 0.1));
    CHECK(picks[0] == about(draws / 4.0, 250));
    CHECK(picks[1] == 0);
}

TEST_CASE("name look-up ignores case, and suggests the nearest name for a misspelling") {
    const std::vector<std::string> known{"shield", "spread", "rapid"};
    CHECK(find_name(known, "SPREAD") == 1);
    CHECK_FALSE(find_name(known, "sprea"));
    CHECK(unknown_name("item", "sheild", known) == "unknown item 'sheild'; did you mean 'shield'?");
    CHECK_THAT(unknown_name("item", "banana", known), has_text("shield, spread, rapid"));
}

TEST_CASE("a debug sink keeps only the shapes of its enabled layers") {
    std::vector<DebugShape> shapes;
    Layers layers;
    layers.set(Layer::Aim, true);
    const DebugSink sink(shapes, layers);
    sink.circle(Layer::Senses, Tone::Normal, {}, 5);
    sink.label(Layer::Aim, Tone::Strong, {}, 5, "lead");
    REQUIRE(shapes.size() == 1);
    CHECK(shapes[0].text == "lead");
    CHECK_FALSE(DebugSink().wants(Layer::Aim));
}

TEST_CASE("text is measured in code points, and its control characters are escaped") {
    CHECK(count_characters("aж日🚀") == 4);
    CHECK(printable(std::string("a\nb\0c\x1b[0m\x7f\xc2\x9b", 12)) ==
          R"(a\nb\u0000c\u001b[0m\u007f\u009b)");
    CHECK(printable("ж ° \\") == "ж ° \\");
}
