#include "content/encounters.hpp"

namespace toroids {
namespace {

bool brings_more(const Encounters& encounters, ScriptId id, std::size_t from_step,
                 std::vector<bool>& seen) {
    const ai::Script<Deed>& script = encounters.scripts[id];
    if (script.loops || seen[index_of(id)]) return false;
    seen[index_of(id)] = true;
    return std::ranges::any_of(std::span(script.steps).subspan(from_step), [&](const auto& step) {
        return step.action &&
               std::visit(Overloaded{[](const deed::Spawn& deed) {
                                         return !std::holds_alternative<Item>(deed.what);
                                     },
                                     [](const deed::Flank&) { return true; },
                                     [&](const deed::Run& deed) {
                                         return brings_more(encounters, deed.script, 0, seen);
                                     },
                                     [](const auto&) { return false; }},
                          *step.action);
    });
}

}  // namespace

bool brings_more(const Encounters& encounters, ScriptId script, std::size_t from_step) {
    std::vector<bool> seen(encounters.scripts.all().size());
    return brings_more(encounters, script, from_step, seen);
}

}  // namespace toroids
