#include "content/levels/level_scripting.hpp"

namespace toroids {
namespace {

bool will_spawn_threats(const LevelTriggersAndScripts& scripting, ScriptId id,
                        std::size_t from_step, std::vector<bool>& seen) {
    const ai::Script<ScriptAction>& script = scripting.scripts[id];
    if (script.loops || seen[index_of(id)]) return false;
    seen[index_of(id)] = true;
    return std::ranges::any_of(std::span(script.steps).subspan(from_step), [&](const auto& step) {
        return step.action &&
               std::visit(
                   Overloaded{[](const script_action::SpawnThings& action) {
                                  return !std::holds_alternative<PickupKind>(action.def);
                              },
                              [](const script_action::SpawnFlankingSquads&) { return true; },
                              [&](const script_action::RunScript& action) {
                                  return will_spawn_threats(scripting, action.script, 0, seen);
                              },
                              IgnoreAs<bool, script_action::OrderSquad, script_action::SetFact,
                                       script_action::SayLine, script_action::ShowPrompt,
                                       script_action::GrantUpgrades, script_action::ArmTrigger,
                                       script_action::MoveDoor>{}},
                   *step.action);
    });
}

}  // namespace

bool will_spawn_threats(const LevelTriggersAndScripts& scripting, ScriptId script,
                        std::size_t from_step) {
    std::vector<bool> seen(scripting.scripts.all().size());
    return will_spawn_threats(scripting, script, from_step, seen);
}

}  // namespace toroids
