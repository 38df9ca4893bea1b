// What states do. To add an action, write a function in one of the files under actions/, and give
// it a row in the table at the end of that file.
#pragma once

#include "brains/intent.hpp"
#include "brains/situation.hpp"

namespace toroids {

struct Action {
    std::string_view name;
    BoundedVector<std::string_view, 4> settings;
    void (*update)(const Situation&, const ActionSettings&, Intent&) = nullptr;
    void (*enter)(const Situation&) = nullptr;
    void (*exit)(const Situation&) = nullptr;
};

const Action& action(ActionId id);
void declare_actions(Words& words);

namespace actions {

std::span<const Action> roaming();
std::span<const Action> fighting();
std::span<const Action> together();
std::span<const Action> safety();

/// Notes what the ship is attending to. One with side thrusters also turns to watch it.
void watch(const Situation& situation, const Mover& thing, Intent& intent);

void wander(const Situation& situation, const ActionSettings& settings, Intent& intent);
void keep_station(const Situation& situation, const ActionSettings& settings, Intent& intent);

}  // namespace actions
}  // namespace toroids
