// What a ship does, and how that looks and sounds. A state has one of these, and so does a step of
// a plan, a branch of a tree and an option that is weighed.
#pragma once

#include <optional>
#include <string>

#include "content/brains/vocabulary.hpp"
#include "content/media/art_defs.hpp"
#include "content/media/sound_defs.hpp"
#include "toroids/ai/barks/channel.hpp"
#include "toroids/ai/staging/script.hpp"

namespace toroids {

/// What a ship keeps saying to the allies within `range`, for as long as it is in a state.
struct AllyCall {
    enum class Kind : std::uint8_t { Alarm, Escort, MakeWay, Help, OpenFire };

    Kind kind = Kind::Alarm;
    float range = 700;
};

struct BehaviourDef {
    std::optional<ActionCall> task;
    std::optional<ai::Script<ActionCall>> script;  ///< only in a state
    bool deliberates = false;                      ///< likewise: its task is then only the fallback
    bool commits = false;  ///< the fact `committed` is true meanwhile, for goals to heed
    std::optional<AllyCall> call;
    std::optional<PoseId> pose;
    std::optional<SoundId> sound;
    std::optional<ai::ConceptKey> bark;  ///< as it begins
};

struct Assets;
class TableReader;

/// The table's task, under `key`, and its `call`, `pose`, `sound`, `bark` and `commits`.
BehaviourDef read_conduct(TableReader& table, const Assets& assets, const BrainVocabulary& words,
                          std::string_view key = "action");

}  // namespace toroids
