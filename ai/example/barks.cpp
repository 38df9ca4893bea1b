// Barks: two boats share one channel, and each says the most specific line that matches.
#include <array>
#include <iostream>
#include <toroids/ai/barks/channel.hpp>

#include "harbour.hpp"

using namespace toroids::ai;

namespace {

struct Boat {
    const char* name;
    float crates;
};

}  // namespace

void boats_hail() {
    Lexicon lexicon = bark_lexicon();
    const Attribute crates = lexicon.add_attribute("crates", {.value = Value::Kind::Number});
    constexpr ConceptKey hail{1};  // Concept 0 is always the reply concept.
    const std::array concepts{
        Concept{.word = lexicon.allow(bark_fact::topic, "reply")},
        Concept{.word = lexicon.allow(bark_fact::topic, "hail"), .patience = {20}}};

    std::vector<Bark> barks;
    std::vector<Line> lines;
    const auto add = [&](std::string_view when, std::string_view text) {
        Bark& bark = barks.emplace_back(Bark{.lines = {static_cast<LineKey>(lines.size())}});
        read_clauses(bark.rule, when, lexicon);
        lines.emplace_back(text, lexicon, std::array{bark_fact::me});
    };
    add("concept == hail", "{me}, coming in.");
    add("concept == hail and crates > 3", "{me}, low in the water. Make room!");
    const BarkBook book(barks, lines);

    constexpr std::array boats{Boat{"Petrel", 1}, Boat{"Puffin", 4}};
    const Etiquette etiquette{};
    Studio studio{.book = book, .concepts = concepts, .etiquette = etiquette};
    studio.is_alive = [](std::uint32_t /*boat*/) { return true; };
    studio.time_to_say = [](const BarkRequest& /*request*/, std::string_view /*line*/) {
        return Ticks{3};
    };
    // This is called only when a request is about to be spoken, so the facts are current.
    studio.describe = [&](const BarkRequest& request) {
        const Boat& boat = boats.at(*request.speaker);
        Query query;
        query.set({bark_fact::me, Value::thing(*request.speaker), boat.name});
        query.set({crates, Value::number(boat.crates)});
        return std::optional(query);
    };

    Channel channel;
    for (std::uint32_t boat = 0; boat < boats.size(); ++boat)
        channel.waiting.push_back({.topic = hail, .speaker = boat});
    std::vector<RadioNews> news;
    for (; studio.now < Ticks{10}; studio.now += {1}) update(channel, studio, news);
    for (const RadioNews& item : news) {
        if (const auto* line = std::get_if<Utterance>(&item))
            std::cout << "Second " << line->began.count << ": " << line->text << '\n';
    }
}
