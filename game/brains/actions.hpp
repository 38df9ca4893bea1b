// What states do. The active states' actions run outer to inner and add to one Intent, so a parent
// can aim while its child steers. To add an action, write a function and give it a row in the table
// at the end of actions.cpp.
#pragma once

#include "brains/situation.hpp"
#include "sim/command.hpp"

namespace toroids {

struct Intent {
    Vec2 steering;              ///< the acceleration wanted
    std::optional<Angle> face;  ///< where to point, if not along the steering
    std::optional<Angle> aim;
    std::optional<Mover> focus;  ///< what this is all about, for the overlays
    bool fire = false;
    bool engaging = false;  ///< wants to attack the enemy, which may take a token
    bool escaping = false;  ///< the steering already takes every hazard into account
    Ability ability = Ability::None;
};

struct Action {
    std::string_view name;
    BoundedVector<std::string_view, 4> settings;
    void (*update)(const Situation&, const ActionSettings&, Intent&) = nullptr;
    void (*enter)(const Situation&) = nullptr;
    void (*exit)(const Situation&) = nullptr;
};

const Action& action(ActionId id);
void declare_actions(Vocabulary& vocabulary);

}  // namespace toroids
