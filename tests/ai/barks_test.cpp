// Tests of bark selection, channel scheduling and the detection of shadowed barks.
#include <set>

#include "support/catch.hpp"
#include "toroids/ai/barks/channel.hpp"
#include "toroids/ai/barks/shadows.hpp"
#include "toroids/ai/knowledge/condition.hpp"

using namespace toroids::ai;

namespace {

using Why = Suppression::Why;

// The enumerators are ConceptKey values.
enum TestBarkConcept : std::uint8_t { Reply, Idle, Sighting, Hurt, Order, Alarm };

// A channel on which ship 1 is Kite, ship 2 is Moth, and every line takes ten ticks.
struct BarkChannelFixture {
    Lexicon lexicon = bark_lexicon();
    Attribute nebula = lexicon.add_attribute("nebula", {});
    Attribute sector = lexicon.add_attribute("sector", {.value = Value::Kind::Word});
    Attribute allies = lexicon.add_attribute("allies", {.value = Value::Kind::Number});
    Attribute mate = lexicon.add_attribute("mate", {.value = Value::Kind::Thing});
    Attribute grudge = lexicon.add_attribute("grudge", {});
    std::vector<Attribute> speakable{bark_fact::me, bark_fact::caller, mate, sector};
    std::vector<Concept> concepts{
        {lexicon.word("reply"), 4, {}, {20}},   {lexicon.word("idle"), 1, {}, {20}},
        {lexicon.word("contact"), 3, {}, {20}}, {lexicon.word("hurt"), 5, {100}, {20}},
        {lexicon.word("order"), 7, {}, {50}},   {lexicon.word("alarm"), 9, {}, {50}}};
    Etiquette etiquette{.no_repeat = {1000}};

    std::vector<Bark> barks;
    std::vector<Line> lines;
    std::optional<BarkBook> book;
    Channel channel{.random = {3}};
    Ticks now;
    std::vector<QueryFact> speaker_facts;
    std::set<std::uint32_t> alive{1, 2};
    bool is_true = true;
    std::vector<Utterance> said;
    std::vector<Why> suppressed;

    Bark& bark(const std::string& when, std::initializer_list<const char*> texts,
               const char* name = "bark") {
        Bark& made = barks.emplace_back(Bark{.name = lexicon.word(name)});
        read_clauses(made.rule, "concept == " + when, lexicon);
        for (const char* text : texts) {
            made.lines.push_back(static_cast<LineKey>(lines.size()));
            lines.emplace_back(text, lexicon, speakable);
        }
        return made;
    }

    void enqueue(TestBarkConcept topic, std::uint32_t speaker = 1, std::uint8_t side = 0) {
        channel.waiting.push_back({static_cast<ConceptKey>(topic), speaker, side, now});
    }

    std::optional<Query> describe(const BarkRequest& request) const {
        Query query;
        query.set({bark_fact::me, Value::thing(*request.speaker),
                   request.speaker == 1 ? "Kite" : "Moth"});
        for (const QueryFact& fact : speaker_facts) query.set(fact);
        return is_true ? std::optional(query) : std::nullopt;
    }

    // Runs the channel. Returns the lines that started, each followed by '|'.
    std::string run(int ticks) {
        if (!book) book.emplace(barks, lines);
        std::vector<RadioNews> events;
        for (; ticks > 0; --ticks, now += Ticks{1}) {
            update(channel,
                   {*book, concepts, etiquette, now,
                    [&](std::uint32_t id) { return alive.contains(id); },
                    [&](const BarkRequest& request) { return describe(request); },
                    [](const BarkRequest&, std::string_view) { return Ticks{10}; }},
                   events);
        }
        std::string text;
        for (const RadioNews& item : events) {
            if (const auto* line = std::get_if<Utterance>(&item)) {
                said.push_back(*line);
                text.append(line->text).append("|");
            } else {
                suppressed.push_back(std::get<Suppression>(item).why);
            }
        }
        return text;
    }

    std::string say(TestBarkConcept topic, std::uint8_t side = 0) {
        enqueue(topic, 1, side);
        return run(60);
    }

    bool is_shadowed(const std::string& first, int priority, const std::string& second) {
        barks.clear();
        bark("contact and " + first, {"One."}).rule.priority = priority;
        bark("contact and " + second, {"Two."});
        return std::ranges::count(find_shadows({barks, lines}), RuleKey{1}, &Shadow::hidden) > 0;
    }
};

}  // namespace

TEST_CASE_METHOD(BarkChannelFixture, "a bark with more conditions beats a more general one") {
    etiquette.no_repeat = {};
    bark("contact and nebula and sector == foundry", {"Foundry smoke."});
    bark("contact", {"Seen."});
    bark("contact and nebula and sector == foundry and allies == 0", {"Alone in the smoke."});
    bark("contact and nebula", {"In the fog."});

    speaker_facts = {{allies, Value::number(2)}, {sector, Value::word(lexicon.word("yard"))}};
    CHECK(say(Sighting) == "Seen.|");
    speaker_facts.push_back({nebula});
    CHECK(say(Sighting) == "In the fog.|");
    speaker_facts.push_back({sector, Value::word(lexicon.word("foundry"))});
    CHECK(say(Sighting) == "Foundry smoke.|");
    speaker_facts.push_back({allies, Value::number(0)});
    CHECK(say(Sighting) == "Alone in the smoke.|");
    CHECK(said.back().rivals.size() == 3);
}

TEST_CASE("the bark index finds the same barks as a linear scan") {
    Random random{11};
    const auto number = [&] { return Value::number(static_cast<float>(random.below(3))); };
    std::vector<Bark> barks(400, {.lines = {LineKey{0}}});
    for (Bark& bark : barks) {
        for (std::size_t left = random.below(5); left > 0; --left)
            bark.rule.when.push_back({.attribute = static_cast<Attribute>(random.below(6)),
                                      .relation = static_cast<ComparisonOperator>(
                                          random.chance(0.7f) ? 0 : random.below(6)),
                                      .value = number(),
                                      .negated = random.chance(0.15f)});
    }
    const BarkBook book(barks, {Line("Hello.", bark_lexicon(), {})});
    std::vector<RuleKey> found;
    for (int i = 0; i < 200; ++i) {
        Query query;
        for (std::size_t fact = 0; fact < 6; ++fact) {
            if (random.chance(0.8f)) query.set({static_cast<Attribute>(fact), number()});
        }
        std::vector<RuleKey> scanned;
        for (std::size_t key = 0; key < barks.size(); ++key) {
            if (query.satisfies(barks[key].rule.when)) scanned.push_back(static_cast<RuleKey>(key));
        }
        book.match(query, found);
        REQUIRE((found == scanned));
        REQUIRE_FALSE(found.empty());
    }
}

TEST_CASE_METHOD(BarkChannelFixture,
                 "lines do not repeat, and a bark with none left yields to a general one") {
    bark("contact and nebula", {"A.", "B.", "C."});
    bark("contact", {"General."});
    speaker_facts = {{nebula}};
    const std::vector first{say(Sighting), say(Sighting), say(Sighting)};
    CHECK(std::set(first.begin(), first.end()) == std::set<std::string>{"A.|", "B.|", "C.|"});
    CHECK(say(Sighting) == "General.|");
    CHECK(say(Sighting).empty());
    CHECK(suppressed == std::vector{Why::Repeat});
    run(1000);
    CHECK(say(Sighting) == first[0]);
}

TEST_CASE_METHOD(BarkChannelFixture,
                 "a line is said only if the query has a name for every placeholder") {
    bark("contact", {"{sector}! {me} to {mate}, in {sector}. {{%s}} {}"});
    CHECK(say(Sighting).empty());
    CHECK(suppressed == std::vector{Why::NoRule});
    speaker_facts = {{mate, Value::thing(2), "{me}"}, {sector, {}, "the Yard"}};
    CHECK(say(Sighting) == "The Yard! Kite to {me}, in the Yard. {%s} {}|");
    CHECK_THROWS_WITH(Line("Hello, {mait}.", lexicon, speakable),
                      has_text("unknown placeholder 'mait'"));
    CHECK_THROWS_WITH(Line("Hello, {allies}.", lexicon, speakable),
                      has_text("unknown placeholder"));
    CHECK_THROWS_WITH(Line("Hello, {mate.", lexicon, speakable), has_text("never closed"));
}

TEST_CASE_METHOD(BarkChannelFixture, "concepts and barks each have a cooldown") {
    bark("hurt", {"Ow.", "Ouch."});
    bark("contact", {"One.", "Two."}).cooldown = {100};
    for (const TestBarkConcept topic : {Hurt, Sighting}) {
        CHECK_FALSE(say(topic).empty());
        CHECK(say(topic).empty());
        CHECK_FALSE(say(topic).empty());
    }
    CHECK(suppressed == std::vector{Why::Cooling, Why::Cooling});
}

TEST_CASE_METHOD(BarkChannelFixture,
                 "one line plays at a time, by priority, and only urgent lines interrupt") {
    for (const char* topic : {"idle", "contact", "hurt", "alarm"}) bark(topic, {topic});
    bark("order", {"order", "order"});
    enqueue(Idle);
    enqueue(Sighting);
    enqueue(Sighting, 2);
    CHECK(run(2) == "contact|");
    enqueue(Hurt);
    CHECK(run(2).empty());
    enqueue(Order);
    enqueue(Order, 2);
    CHECK(run(2) == "order|");
    enqueue(Alarm);
    CHECK(run(60) == "alarm|order|");
    CHECK(std::ranges::count(suppressed, Why::Interrupted) == 2);
    CHECK(std::ranges::count(suppressed, Why::Busy) == 3);
    CHECK(said[3].began == said[2].ends);
}

TEST_CASE_METHOD(BarkChannelFixture,
                 "a speaker's new order interrupts its own last order, but not another's") {
    bark("order", {"One.", "Two.", "Three."});
    enqueue(Order);
    run(2);
    enqueue(Order, 2);
    CHECK(run(2).empty());
    enqueue(Order);
    CHECK_FALSE(run(1).empty());
    CHECK(suppressed == std::vector{Why::Interrupted});
}

TEST_CASE_METHOD(BarkChannelFixture,
                 "a speaker does not interrupt its own line before the hearing time") {
    bark("order", {"One.", "Two."});
    etiquette.hearing = {6};
    enqueue(Order);
    run(1);
    enqueue(Order);
    run(20);
    CHECK(said.at(1).began - said.at(0).began == Ticks{6});
}

TEST_CASE_METHOD(BarkChannelFixture,
                 "a request that becomes false during its settle time is never said") {
    bark("contact", {"One.", "Two."});
    concepts[Sighting].settle = {30};
    enqueue(Sighting);
    CHECK(run(30).empty());
    CHECK_FALSE(run(30).empty());
    enqueue(Sighting);
    run(29);
    is_true = false;
    CHECK(run(60).empty());
}

TEST_CASE_METHOD(BarkChannelFixture,
                 "a window limits the number of lines, and reserves the last for urgent ones") {
    bark("contact", {"Seen."});
    bark("order", {"Go."});
    etiquette = {.most_lines = 5, .window = {1000}};
    for (int i = 0; i < 6; ++i) say(Sighting);
    CHECK(said.size() == 4);
    for (int i = 0; i < 3; ++i) say(Order);
    CHECK(said.size() == 5);
    run(600);
    CHECK(say(Order) == "Go.|");
}

TEST_CASE_METHOD(BarkChannelFixture, "a line that is exempt from the rate limit adds no backlog") {
    bark("alarm", {"One.", "Two."});
    etiquette.spacing = {1000};
    concepts[Alarm].rationed = false;
    CHECK_FALSE(say(Alarm).empty());
    CHECK(channel.booked_until == Ticks{});
    concepts[Alarm].rationed = true;
    say(Alarm);
    CHECK(channel.booked_until > now);
}

TEST_CASE_METHOD(BarkChannelFixture,
                 "a speaker's death interrupts its line and drops its requests") {
    bark("contact", {"Seen."}).answerer = mate;
    bark("idle", {"Hm."});
    bark("reply", {"Copy."});
    speaker_facts = {{mate, Value::thing(2)}};
    enqueue(Sighting);
    enqueue(Idle);
    CHECK(run(3) == "Seen.|");
    alive.erase(1);
    run(1);
    CHECK_FALSE(channel.on_air);
    CHECK(run(60).empty());
    CHECK(suppressed == std::vector{Why::Dead, Why::Dead});
}

TEST_CASE_METHOD(BarkChannelFixture,
                 "a request that becomes false while it waits is dropped as stale") {
    bark("contact", {"Seen."});
    bark("idle", {"Hm."});
    enqueue(Sighting);
    enqueue(Idle);
    run(3);
    is_true = false;
    CHECK(run(60).empty());
    CHECK(suppressed == std::vector{Why::Stale});
}

TEST_CASE_METHOD(BarkChannelFixture,
                 "the rate limit depends on priority, and urgent lines ignore it") {
    etiquette = {.spacing = {300}, .slack = {100}};
    for (const char* topic : {"idle", "contact", "order"}) bark(topic, {topic});
    CHECK(say(Idle) == "idle|");
    CHECK(say(Idle).empty());
    CHECK(say(Sighting) == "contact|");
    CHECK(say(Sighting).empty());
    CHECK(say(Order) == "order|");
    CHECK(suppressed == std::vector{Why::Rationed, Why::Rationed});
    said.clear();
    for (int i = 0; i < 100; ++i) say(Sighting);
    CHECK(said.size() == about(19, 1));
}

TEST_CASE_METHOD(BarkChannelFixture,
                 "a bark's added facts are remembered by its own side, until they expire") {
    etiquette.no_repeat = {};
    Bark& first = bark("contact", {"Who is that?"});
    first.rule.adds = read_facts({}, "grudge", lexicon);
    first.remembered_for = {200};
    bark("contact and grudge", {"You again."});
    CHECK(say(Sighting) == "Who is that?|");
    CHECK(say(Sighting) == "You again.|");
    CHECK(say(Sighting, 1) == "Who is that?|");
    run(60);
    CHECK(say(Sighting) == "Who is that?|");
}

TEST_CASE_METHOD(BarkChannelFixture,
                 "a reply is selected by the name of the bark that it answers") {
    bark("contact", {"Seen."});
    bark("contact and nebula", {"See it, {mate}?"}, "asking").answerer = mate;
    bark("reply and heard == asking", {"No, {caller}."}, "denying").answerer = bark_fact::caller;
    bark("reply and heard == denying", {"Look harder, {caller}."});
    speaker_facts = {{nebula}};
    CHECK(say(Sighting) == "Seen.|");
    speaker_facts.push_back({mate, Value::thing(2), "Moth"});
    CHECK(say(Sighting) == "See it, Moth?|No, Kite.|Look harder, Moth.|");
}

TEST_CASE_METHOD(BarkChannelFixture, "a bark is shadowed only if another always beats it") {
    CHECK(is_shadowed("nebula", 1, "nebula and allies == 0"));
    CHECK(is_shadowed("allies < 5 and allies < 9", 0, "allies <= 2"));
    CHECK(is_shadowed("sector != yard", 1, "sector == foundry"));
    CHECK(is_shadowed("not allies > 3", 1, "allies == 1"));
    CHECK(is_shadowed("nebula and grudge", 0, "grudge and nebula"));

    CHECK_FALSE(is_shadowed("nebula", 0, "nebula and allies == 0"));
    CHECK_FALSE(is_shadowed("nebula and allies == 0", 0, "nebula"));
    CHECK_FALSE(is_shadowed("allies < 2", 1, "allies <= 2"));
    CHECK_FALSE(is_shadowed("allies <= 3", 1, "not allies > 3"));
    CHECK_FALSE(is_shadowed("sector == foundry", 1, "sector != yard"));

    barks.clear();
    bark("contact", {"Over to you, {mate}."}).rule.priority = 1;
    bark("contact", {"Rare."}).cooldown = {600};
    barks.back().rule.priority = 2;
    bark("contact", {"Seen."});
    CHECK(find_shadows({barks, lines}).empty());
}

TEST_CASE_METHOD(BarkChannelFixture, "a joke is told once at most, and then gives way") {
    etiquette.no_repeat = {};
    bark("contact", {"Seen."});
    Bark& funny = bark("contact and nebula", {"Foggy."});
    funny.jokes = std::exchange(funny.lines, {});
    funny.joke_chance = 1;
    speaker_facts = {{nebula}};
    CHECK(say(Sighting) == "Foggy.|");
    CHECK(said.back().joke);
    CHECK(say(Sighting) == "Seen.|");
    CHECK_FALSE(said.back().joke);
}

TEST_CASE_METHOD(BarkChannelFixture,
                 "a joke has one chance in each retry time, and a plain line is always said") {
    etiquette = {.joke_retry = {600}};
    Bark& order = bark("order", {"Go.", "Go, if it is no trouble."});
    order.jokes = {order.lines.back()};
    order.lines.pop_back();
    order.joke_chance = 0.2f;
    const int periods = GENERATE(1, 2);
    int told = 0;
    for (std::uint64_t seed = 0; seed < 1000; ++seed) {
        channel = {.random = {seed}};
        for (int i = 0; i < 10 * periods; ++i) {
            REQUIRE_FALSE(say(Order).empty());
            told += said.back().joke ? 1 : 0;
        }
    }
    CHECK(told == about(periods == 1 ? 200 : 360, 70));
}
