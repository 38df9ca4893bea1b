// How a level stages a fight: triggers, and the scripts of deeds that they start.
#pragma once

#include "content/levels/spawn_def.hpp"
#include "toroids/ai/staging/script.hpp"
#include "toroids/ai/staging/trigger.hpp"

namespace toroids {

enum class ScriptId : std::uint16_t {};
enum class TriggerId : std::uint16_t {};

namespace script_action {

struct SpawnThings {
    SpawnDef what;
    int count = 1;
    std::optional<Vec2> at;
    std::optional<SquadDefId> joins;
};
struct OrderSquad {
    SquadDefId squad{};
    SquadOrder order{};
    std::optional<Vec2> to;
    Ticks delay;
};
struct SpawnFlankingSquads {
    SquadDefId ahead{};
    SquadDefId behind{};
    float distance = 520;
};
struct SetFact {
    ai::FlagKey fact{};
    bool value = true;
};
struct SayLine {
    std::string text;
};
struct ShowPrompt {
    std::string text;  ///< with none, the last one is taken down
};

struct GrantUpgrades {
    int count = 1;
};

struct RunScript {
    ScriptId script{};
};
struct ArmTrigger {
    TriggerId trigger{};
};

}  // namespace script_action

using ScriptAction =
    std::variant<script_action::SpawnThings, script_action::OrderSquad,
                 script_action::SpawnFlankingSquads, script_action::SetFact, script_action::SayLine,
                 script_action::ShowPrompt, script_action::GrantUpgrades, script_action::RunScript,
                 script_action::ArmTrigger>;

/// The numbers that a level's conditions can test, in the order of their keys.
enum class LevelNumberFact : std::uint8_t {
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
    ai::Trigger trigger;              ///< its place is measured from the zero Point
    bool armed = true;                ///< at the start
    std::optional<SquadDefId> squad;  ///< whose `strength` it tests; it waits for it to be raised
    ScriptId script{};

    /// Whether it fires once, and waits for nothing but the time.
    bool is_timer() const {
        return std::holds_alternative<ai::Anywhere>(trigger.place) && trigger.when.text().empty() &&
               !trigger.every && !squad;
    }
};

struct LevelScripting {
    ai::Schema facts;  ///< the numbers above, and a flag for each name that a deed sets
    DefinitionTable<TriggerId, LevelTrigger> triggers;
    DefinitionTable<ScriptId, ai::Script<ScriptAction>>
        scripts;  ///< each trigger's own is under its name
    ai::Condition goal_opens;
    std::string goal_locked = "LOCKED";  ///< what the goal says until then
};

/// Whether a script, from one step on, is bound to bring in a rock or a ship. One that loops is
/// never done, so it does not count.
bool brings_more(const LevelScripting& encounters, ScriptId script, std::size_t from_step = 0);

}  // namespace toroids
