// A behaviour: the action that a ship performs, with its pose, sound and bark. Each state, GOAP
// action, behaviour tree node and utility option has one.
#pragma once

#include <optional>
#include <string>

#include "content/brains/intent_phrase.hpp"
#include "content/brains/vocabulary.hpp"
#include "content/media/art_defs.hpp"
#include "content/media/sound_defs.hpp"
#include "toroids/ai/barks/channel.hpp"
#include "toroids/ai/staging/script.hpp"

namespace toroids {

/// A message that a ship repeats to the allies within `range` for as long as it is in a state.
struct BroadcastToAllies {
    enum class Kind : std::uint8_t { Alarm, Escort, MakeWay, Help, OpenFire };

    Kind kind = Kind::Alarm;
    float range = 700;
};

struct BehaviourDef {
    std::optional<ConfiguredAction> action_call;
    std::optional<ai::Script<ConfiguredAction>> script;  ///< only states have scripts
    /// Only for states: runs the brain's decision maker, with `action_call` as the fallback.
    bool deliberates = false;
    bool commits = false;    ///< makes the fact `committed` true while active, for goals to test
    bool breakable = false;  ///< destroying the ship while this is active earns a bonus
    std::optional<BroadcastToAllies> call;
    std::optional<PoseId> pose;
    std::optional<SoundId> sound;
    std::optional<ai::ConceptKey> bark;  ///< requested when the behaviour starts
    IntentPhrase intent;
};

struct Assets;
class TableReader;

/// Reads the action under `key`, and the table's other keys of a behaviour.
BehaviourDef read_behaviour_def(TableReader& table, const Assets& assets,
                                const BrainVocabulary& vocabulary, std::string_view key = "action");

/// Returns the default `intent` of something that runs `call`, which is made from the action's
/// name.
std::string default_intent_text(const std::optional<ConfiguredAction>& call,
                                const BrainVocabulary& vocabulary);

}  // namespace toroids
