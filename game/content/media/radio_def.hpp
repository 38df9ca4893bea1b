// The bark system's data: the concepts and the rules for sharing the radio channel, from
// assets/radio.toml, and the barks, from assets/barks/.
#pragma once

#include <memory>

#include "content/brains/vocabulary.hpp"
#include "content/definition_table.hpp"
#include "content/ships/radio_persona.hpp"
#include "toroids/ai/barks/channel.hpp"

namespace toroids {

struct RadioChatterDef {
    ai::Etiquette etiquette;
    Ticks order_lead;  ///< the delay between announcing an order and acting on it
    Ticks dead_air;    ///< the silence after which an enemy reports its status
    Ticks keying;      ///< the fixed time that is added to every line's duration
    float letters_a_second = 1;
    float joke_chance = 0.04f;  ///< The default for a file of barks.
    VoiceParams control;        ///< the voice that speaks a level's scripted lines
    DefinitionTable<ai::ConceptKey, ai::Concept> concepts;
    ai::Lexicon lexicon;
    std::shared_ptr<const ai::BarkBook> book;
    ai::ConflictResolution policy = ai::ConflictResolution::MostSpecific;

    /// Returns how long a line occupies the channel. The synthesised speech is fitted to this
    /// duration, never the reverse.
    Ticks line_duration(std::string_view text, const VoiceParams& voice) const;
};

/// Indexed by ai::ConflictResolution.
inline const std::array<std::string, 5> policy_names{"first", "least_recent", "random",
                                                     "most_specific", "priority"};

/// Reads everything except `book`. Brains refer to concepts and barks refer to ship types, so the
/// barks are read later, by read_barks().
RadioChatterDef read_radio(const TomlNode& root, const BarkVocabulary& vocabulary);

struct Assets;
/// Builds `assets.radio.book` from the files of assets/barks/.
void read_barks(std::span<const TomlNode> files, const BarkVocabulary& vocabulary, Assets& assets);

/// Returns the concept that the table names under `bark`, if it has that key.
std::optional<ai::ConceptKey> read_bark_concept(TableReader& table, const Assets& assets);

}  // namespace toroids
