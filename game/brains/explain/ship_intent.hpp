// What one ship or one squad means to do, as data for the `intent` overlay to draw.
#pragma once

#include "brains/agent_context.hpp"
#include "brains/squads/squad_mind.hpp"

namespace toroids {

/// A path, as the displacement of each leg. A leg may go the long way round the torus.
using IntendedPath = SmallVector<Vec2, 4>;

struct ShipIntent {
    const Ship* ship = nullptr;
    Mover body;
    std::string_view phrase;
    IntendedPath path;           ///< Where the ship means to go. Empty if it is holding still.
    std::optional<Mover> enemy;  ///< Where the ship believes that its enemy is.
    std::optional<SquadMemberAssignment> assignment;
    /// The ship is flying to the slot or the post that its squad gave it.
    bool follows_squad = false;
    /// The ship is winding up or firing, or it has an attack token and means to use it.
    bool is_about_to_attack = false;
};

/// Runs the ship's actions on a copy of its mind, so that looking cannot change the game.
ShipIntent ship_intent_of(const World& world, const GameContent& content, const Ship& ship,
                          Mind mind, const SquadAndTokenGrants& coordination);

/// Returns the phrase for the leader's running task, or else for the squad's state.
std::string_view squad_phrase_of(const GameContent& content, const SquadMind& squad);

/// Returns the phrase for a duty that a squad's rule has given to one ship.
std::string duty_phrase_of(SquadAssignmentKind duty);

/// Returns the rest of the navigator's route, as a path that starts at `from`.
IntendedPath remaining_route(const Torus& torus, const ai::Navigator& navigator, Point from);

}  // namespace toroids
