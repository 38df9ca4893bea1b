// How a level stages a fight: triggers, and the scripts of deeds that they start.
#pragma once

#include "content/orders.hpp"
#include "toroids/ai/staging/script.hpp"
#include "toroids/ai/staging/trigger.hpp"

namespace toroids {

enum class ScriptId : std::uint16_t {};
enum class TriggerId : std::uint16_t {};

namespace deed {

struct Spawn {
    Order what;
    int count = 1;
    std::optional<Vec2> at;
    std::optional<SquadPlanId> joins;
};
struct Tell {
    SquadPlanId squad{};
    SquadOrder order{};
    std::optional<Vec2> to;
    Ticks delay;
};
struct Flank {
    SquadPlanId ahead{};
    SquadPlanId behind{};
    float distance = 520;
};
struct Set {
    ai::FlagKey fact{};
    bool value = true;
};
struct Bark {
    std::string text;
};
struct Prompt {
    std::string text;  ///< with none, the last one is taken down
};

struct Refit {
    int count = 1;
};

struct Run {
    ScriptId script{};
};
struct Arm {
    TriggerId trigger{};
};

}  // namespace deed

using Deed = std::variant<deed::Spawn, deed::Tell, deed::Flank, deed::Set, deed::Bark, deed::Prompt,
                          deed::Refit, deed::Run, deed::Arm>;

/// The numbers that a level's conditions can test, in the order of their keys.
enum class LevelNumber : std::uint8_t {
    Time,
    Rocks,
    Enemies,
    Kills,
    Wave,
    Lives,
    Strength,
    Done,
    TargetHealth,
    Turned,
    Burned,
    Shots,
    Shielded,
    Jumps
};

struct LevelTrigger {
    ai::Trigger trigger;               ///< its place is measured from the zero Point
    bool armed = true;                 ///< at the start
    std::optional<SquadPlanId> squad;  ///< whose `strength` it tests; it waits for it to be raised
    ScriptId script{};

    /// Whether it fires once, and waits for nothing but the time.
    bool is_timer() const {
        return std::holds_alternative<ai::Anywhere>(trigger.place) && trigger.when.text().empty() &&
               !trigger.every && !squad;
    }
};

struct Encounters {
    ai::Schema facts;  ///< the numbers above, and a flag for each name that a deed sets
    Catalogue<TriggerId, LevelTrigger> triggers;
    Catalogue<ScriptId, ai::Script<Deed>> scripts;  ///< each trigger's own is under its name
    ai::Condition goal_opens;
    std::string goal_locked = "LOCKED";  ///< what the goal says until then
};

/// Whether a script, from one step on, is bound to bring in a rock or a ship. One that loops is
/// never done, so it does not count.
bool brings_more(const Encounters& encounters, ScriptId script, std::size_t from_step = 0);

}  // namespace toroids
