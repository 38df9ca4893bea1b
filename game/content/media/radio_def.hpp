// What can be said, and how the channel is shared: assets/radio.toml, and the lines in
// assets/barks/.
#pragma once

#include <memory>

#include "content/brains/vocabulary.hpp"
#include "content/definition_table.hpp"
#include "content/ships/radio_persona.hpp"
#include "toroids/ai/barks/channel.hpp"

namespace toroids {

struct RadioDef {
    ai::Etiquette etiquette;
    Ticks order_lead;  ///< from when an order is announced until its ships act on it
    Ticks dead_air;    ///< the silence after which an enemy gives its status
    Ticks keying;      ///< what every line takes, besides its letters
    float letters_a_second = 1;
    VoiceParams control;  ///< the voice of a level's own lines
    DefinitionTable<ai::ConceptKey, ai::Concept> concepts;
    ai::Lexicon lexicon;
    std::shared_ptr<const ai::BarkBook> book;
    ai::ConflictResolution policy = ai::ConflictResolution::MostSpecific;

    /// How long a line holds the channel. Speech is fitted to this, and never the other way.
    Ticks time_to_say(std::string_view text, const VoiceParams& timbre) const;
};

/// By ai::Policy.
inline const std::array<std::string, 5> policy_names{"first", "least_recent", "random",
                                                     "most_specific", "priority"};

/// All but the book. Brains name concepts, and barks name ships, so the two are read apart.
RadioDef read_radio(const TomlNode& root, const BarkVocabulary& words);

struct Assets;
/// Gives `assets.radio` its book, from the files of assets/barks/.
void read_barks(std::span<const TomlNode> files, const BarkVocabulary& words, Assets& assets);

/// The concept that a table names under `bark`, if it does.
std::optional<ai::ConceptKey> read_bark(TableReader& table, const Assets& assets);

}  // namespace toroids
