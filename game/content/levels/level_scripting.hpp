// Level scripting: triggers, and the scripts of actions that they start.
#pragma once

#include "content/levels/spawn_def.hpp"
#include "toroids/ai/staging/script.hpp"
#include "toroids/ai/staging/trigger.hpp"

namespace toroids {

enum class ScriptId : std::uint16_t {};
enum class TriggerId : std::uint16_t {};

namespace script_action {

struct SpawnThings {
    SpawnDef def;
    int count = 1;
    std::optional<Vec2> at;
    std::optional<SquadDefId> joins;  ///< The squad that the spawned ships join.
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
    float distance = 520;  ///< How far from the player each squad is placed.
};
struct SetFact {
    ai::FlagKey fact{};
    bool value = true;
};
struct SayLine {
    std::string text;
};
struct ShowPrompt {
    std::string text;  ///< Empty text removes the current prompt.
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
struct MoveDoor {
    DoorId door{};
    bool closes = false;
};

}  // namespace script_action

using ScriptAction =
    std::variant<script_action::SpawnThings, script_action::OrderSquad,
                 script_action::SpawnFlankingSquads, script_action::SetFact, script_action::SayLine,
                 script_action::ShowPrompt, script_action::GrantUpgrades, script_action::RunScript,
                 script_action::ArmTrigger, script_action::MoveDoor>;

/// The numeric facts that a level's conditions can test, in the order of their keys.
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
inline const std::array<std::string, 14> level_number_fact_names{
    "time", "rocks",         "enemies", "kills",  "wave",  "lives",    "strength",
    "done", "target_health", "turned",  "burned", "shots", "shielded", "jumps"};

struct LevelTrigger {
    ai::Trigger trigger;  ///< Its place is measured from the zero Point.
    bool armed = true;    ///< Whether the trigger is armed when the level starts.
    /// The squad whose `strength` the condition tests. The trigger waits until that squad exists.
    std::optional<SquadDefId> squad;
    ScriptId script{};

    /// Whether the trigger fires once and depends only on the time.
    bool is_timer() const {
        return std::holds_alternative<ai::Anywhere>(trigger.place) && trigger.when.text().empty() &&
               !trigger.every && !squad;
    }
};

struct LevelTriggersAndScripts {
    ai::Schema facts;  ///< Each LevelNumberFact, and a flag for each name that a script sets.
    DefinitionTable<TriggerId, LevelTrigger> triggers;
    /// Includes each trigger's own script, under the trigger's name.
    DefinitionTable<ScriptId, ai::Script<ScriptAction>> scripts;
    ai::Condition goal_condition;             ///< The goal is open while this holds.
    std::string goal_locked_text = "LOCKED";  ///< The goal's label while it is not open.
};

/// Whether a script will spawn a rock or a ship at or after `from_step`. A looping script never
/// finishes, so it does not count.
bool will_spawn_threats(const LevelTriggersAndScripts& scripting, ScriptId script,
                        std::size_t from_step = 0);

}  // namespace toroids
