#include "brains/actions.hpp"

namespace toroids {
namespace {

const std::vector<Action>& all_actions() {
    static const std::vector<Action> all = [] {
        std::vector<Action> rows;
        for (const auto table :
             {actions::roaming(), actions::fighting(), actions::together(), actions::safety()})
            std::ranges::copy(table, std::back_inserter(rows));
        return rows;
    }();
    return all;
}

}  // namespace

const Action& action(ActionId id) { return all_actions().at(index_of(id)); }

void declare_actions(Words& words) {
    for (const Action& each : all_actions())
        words.actions.put(each.name, {{each.settings.begin(), each.settings.end()}});
}

void actions::watch(const Situation& s, const Mover& thing, Intent& intent) {
    intent.focus = thing;
    if (intent.face || !s.type.handling.motor.can_strafe()) return;
    // On a detour, it looks where it is going.
    const bool detouring = intent.travelling && !s.mind.navigator.is_direct();
    intent.face =
        detouring ? angle_of(s.ship.body.velocity) : s.torus.bearing(s.ship.body.at, thing.at);
}

}  // namespace toroids
