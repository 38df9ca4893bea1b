#include "content/media/radio_def.hpp"

#include "content/assets.hpp"
#include "content/toml/table_reader.hpp"

namespace toroids {
namespace {

void read_channel(TableReader& table, RadioChatterDef& radio) {
    constexpr float default_joke_retry = 180;
    radio.etiquette.joke_retry = to_ticks(default_joke_retry);
    table.read("joke_retry", radio.etiquette.joke_retry, up_to_an_hour);
    table.read("joke_chance", radio.joke_chance, fraction);
    table.require_all_keys();
    table.read("choose", radio.policy, policy_names);
    table.read("urgent", radio.etiquette.urgent, {0, 10});
    table.read("spacing", radio.etiquette.spacing, up_to_an_hour);
    table.read("slack", radio.etiquette.slack, up_to_an_hour);
    table.read("breath", radio.etiquette.breath, up_to_an_hour);
    table.read("no_repeat", radio.etiquette.no_repeat, up_to_an_hour);
    table.read("hearing", radio.etiquette.hearing, up_to_an_hour);
    table.read("most_a_minute", radio.etiquette.most_lines, {1, 1000});
    radio.etiquette.window = to_ticks(60);
    table.read("order_lead", radio.order_lead, {0, 5});
    table.read("dead_air", radio.dead_air, {1, 3600});
    table.read("keying", radio.keying, {0.3f, 5});
    table.read("letters_a_second", radio.letters_a_second, {5, 50});
}

void read_concept(TableReader& concept_tables, const std::string& name, RadioChatterDef& radio) {
    ai::Concept topic{.word = radio.lexicon.allow(ai::bark_fact::topic, name)};
    TableReader::open(concept_tables.get(name), [&](TableReader& table) {
        topic.priority = table.get("priority").integer({0, 9});
        table.read("cooldown", topic.cooldown, up_to_an_hour);
        table.read("rationed", topic.rationed);
        table.read("settle", topic.settle, {0, 30});
        topic.patience = to_ticks(table.get("patience").number({0, 30}));
    });
    radio.concepts.put(name, topic);
}

}  // namespace

Ticks RadioChatterDef::line_duration(std::string_view text, const VoiceParams& voice) const {
    constexpr float letters_per_pause = 3;
    auto letters = static_cast<float>(ai::count_characters(text));
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool pauses = i + 1 < text.size() && text[i + 1] == ' ' &&
                            std::string_view(".,!?:").find(text[i]) != std::string_view::npos;
        if (pauses) letters += letters_per_pause - 1;
    }
    return keying + to_ticks(letters / (letters_a_second * voice.pace));
}

RadioChatterDef read_radio(const TomlNode& root, const BarkVocabulary& vocabulary) {
    constexpr std::size_t max_concepts = 500;
    constexpr std::size_t max_memories = 100;
    RadioChatterDef radio{.lexicon = vocabulary.lexicon};
    TableReader::open_file(root, [&](TableReader& file) {
        TableReader::open(file.get("channel"),
                          [&](TableReader& table) { read_channel(table, radio); });
        file.section("control",
                     [&](TableReader& table) { read_voice_params(table, radio.control); });
        TableReader::open(file.get("concept"), [&](TableReader& concept_tables) {
            if (concept_tables.node().entries().size() > max_concepts)
                concept_tables.node().fail("there are too many concepts; the limit is 500");
            for (const std::string& name : vocabulary.built_in_concepts)
                read_concept(concept_tables, name, radio);
            for (const TomlNode& entry : concept_tables.node().entries()) {
                if (!radio.concepts.find(entry.key)) read_concept(concept_tables, entry.key, radio);
            }
        });
        if (const TomlNode* memories = file.find("memories")) {
            for (const TomlNode& name : memories->list(max_memories)) {
                if (ai::find_name(radio.lexicon.attributes(), name.text()))
                    name.fail("there is a fact called '" + name.text() + "' already; rename this");
                radio.lexicon.add_attribute(name.text(), {});
            }
        }
    });
    return radio;
}

std::optional<ai::ConceptKey> read_bark_concept(TableReader& table, const Assets& assets) {
    const TomlNode* name = table.find("bark");
    return name ? std::optional(assets.radio.concepts.resolve(*name, "concept")) : std::nullopt;
}

}  // namespace toroids
