// What states, steps of plans, branches and options do. To add an action, write a function in one
// of the files under actions/, and give it a row in the table at the end of that file.
#pragma once

#include "brains/intent.hpp"
#include "brains/situation.hpp"

namespace toroids {

/// What an action would work on, and how long it would take to get there.
struct Offer {
    Target target;
    float seconds = 0;
};

struct Action {
    std::string_view name;
    BoundedVector<std::string_view, 4> settings;
    void (*update)(const Situation&, const ActionSettings&, Intent&) = nullptr;
    void (*enter)(const Situation&) = nullptr;
    void (*exit)(const Situation&) = nullptr;
    /// Its run-time check: nothing, if it cannot be done. Without one it always can.
    std::optional<Offer> (*offer)(const Situation&, const ActionSettings&) = nullptr;
};

const Action& action(ActionId id);
void declare_actions(Words& words);

std::optional<Offer> offer_of(const Situation& situation, const Task& task);
void begin(const Situation& situation, const Task& task);
void end(const Situation& situation, const Task& task);
/// One tick of a task. A step that has no target takes the best on offer.
ai::Status perform(const Situation& situation, const Task& task, const Step& step, Intent& intent);

namespace actions {

std::span<const Action> roaming();
std::span<const Action> fighting();
std::span<const Action> together();
std::span<const Action> safety();
std::span<const Action> hiding();
std::span<const Action> stalking();
std::span<const Action> engineering();
std::span<const Action> foreseeing();

/// The same offer for a step that will begin at its target, so that the flight is paid for already.
template <auto offer>
std::optional<Offer> already_there(const Situation& s, const ActionSettings& settings) {
    const std::optional<Offer> found = offer(s, settings);
    return found ? std::optional(Offer{found->target}) : std::nullopt;
}

/// Notes what the ship is attending to. One with side thrusters also turns to watch it.
void watch(const Situation& situation, const Mover& thing, Intent& intent);

/// Arrives at a place, and says how far there is to go.
void go_to(const Situation& situation, const Mover& place, const ActionSettings& settings,
           Intent& intent);
/// The same for a place that is `way` off, which may be the long way round.
void go_by(const Situation& situation, Vec2 way, Vec2 velocity, const ActionSettings& settings,
           Intent& intent);
/// Makes for the far side of the step's rock. Returns whether it is there.
bool get_behind_rock(const Situation& situation, const ActionSettings& settings, Intent& intent);
/// Shoots at an enemy that it can see, and succeeds once a burst is away.
void fire_burst(const Situation& situation, const ActionSettings& settings, Intent& intent);

void wander(const Situation& situation, const ActionSettings& settings, Intent& intent);
void circle(const Situation& situation, const ActionSettings& settings, Intent& intent);
void shoot(const Situation& situation, const ActionSettings& settings, Intent& intent);
/// To the place that its leader has given it, by the way that its leader means.
void obey(const Situation& situation, const ActionSettings& settings, Intent& intent);
void keep_station(const Situation& situation, const ActionSettings& settings, Intent& intent);

}  // namespace actions
}  // namespace toroids
