#include "content/levels/level_scripting.hpp"

namespace toroids {
namespace {

bool brings_more(const LevelScripting& encounters, ScriptId id, std::size_t from_step,
                 std::vector<bool>& seen) {
    const ai::Script<ScriptAction>& script = encounters.scripts[id];
    if (script.loops || seen[index_of(id)]) return false;
    seen[index_of(id)] = true;
    return std::ranges::any_of(std::span(script.steps).subspan(from_step), [&](const auto& step) {
        return step.action &&
               std::visit(
                   Overloaded{[](const script_action::SpawnThings& deed) {
                                  return !std::holds_alternative<PickupKind>(deed.what);
                              },
                              [](const script_action::SpawnFlankingSquads&) { return true; },
                              [&](const script_action::RunScript& deed) {
                                  return brings_more(encounters, deed.script, 0, seen);
                              },
                              IgnoreAs<bool, script_action::OrderSquad, script_action::SetFact,
                                       script_action::SayLine, script_action::ShowPrompt,
                                       script_action::GrantUpgrades, script_action::ArmTrigger>{}},
                   *step.action);
    });
}

}  // namespace

bool brings_more(const LevelScripting& encounters, ScriptId script, std::size_t from_step) {
    std::vector<bool> seen(encounters.scripts.all().size());
    return brings_more(encounters, script, from_step, seen);
}

}  // namespace toroids
