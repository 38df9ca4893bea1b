// The sense `panorama`: a view of the whole arena with no occlusion and no reaction delay, as input
// to the library's look-ahead pilot (foresight/ace.hpp). It is read directly from the World. It
// holds what a player could see on the screen, and nothing from another ship's mind.
#pragma once

#include "sim/world/world.hpp"
#include "toroids/ai/foresight/ace.hpp"

namespace toroids {

struct FullArenaView {
    /// A rock's `kind` is its size. Any other contact's is zero.
    std::vector<ai::Contact> contacts;
    std::vector<ai::Bullet> bullets;  ///< The ship's own shots, and its rivals'.
    std::vector<ai::Rival> rivals;    ///< For a player's ship, the other players' ships.
    Point arena_origin;
};

void fill_full_arena_view(const World& world, const GameContent& content, const Ship& ship,
                          FullArenaView& view);

/// Returns the model of a ship's gun, as it is when ready to fire. `swivels` says whether its pilot
/// aims it freely, as a player with a mouse can.
ai::GunModel gun_model_of(const Space& space, const ShipType& type, bool swivels);

/// Returns the contact for a rock whose bounding circle is `mover`.
ai::Contact rock_contact(const Mover& mover, int size, const RockRules& rules);

}  // namespace toroids
