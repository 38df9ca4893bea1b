// What a ship does, and how that looks and sounds. A state has one of these, and so does a step of
// a plan, a branch of a tree and an option that is weighed.
#pragma once

#include <optional>
#include <string>

#include "content/art.hpp"
#include "content/sounds.hpp"
#include "content/vocabulary.hpp"
#include "toroids/ai/barks/channel.hpp"
#include "toroids/ai/staging/script.hpp"

namespace toroids {

/// What a ship keeps saying to the allies within `range`, for as long as it is in a state.
struct Call {
    enum class Kind : std::uint8_t { Alarm, Escort, MakeWay, Help, OpenFire };

    Kind kind = Kind::Alarm;
    float range = 700;
};

struct Conduct {
    std::optional<Task> task;
    std::optional<ai::Script<Task>> script;  ///< only in a state
    bool deliberates = false;                ///< likewise: its task is then only the fallback
    bool commits = false;  ///< the fact `committed` is true meanwhile, for goals to heed
    std::optional<Call> call;
    std::optional<PoseId> pose;
    std::optional<SoundId> sound;
    std::optional<ai::ConceptKey> bark;  ///< as it begins
};

struct Assets;
class Table;

/// The table's task, under `key`, and its `call`, `pose`, `sound`, `bark` and `commits`.
Conduct read_conduct(Table& table, const Assets& assets, const Words& words,
                     std::string_view key = "action");

}  // namespace toroids
