// What one ship or one squad means to do, as data for the `intent` overlay to draw.
#pragma once

#include "brains/agent_context.hpp"
#include "brains/squads/squad_mind.hpp"

namespace toroids {

/// A path, as the displacement of each leg. A leg may go the long way round the torus.
using IntendedPath = SmallVector<Vec2, 4>;

/// A ship's or a squad's belief about its enemy.
struct BelievedEnemy {
    Mover mover;
    std::optional<PlayerSeat> seat;  ///< Set if the enemy is a player.
};

struct ShipIntent {
    const Ship* ship = nullptr;
    Mover body;
    std::string_view phrase;
    IntendedPath path;  ///< Where the ship means to go. Empty if it is holding still.
    std::optional<BelievedEnemy> enemy;
    /// What the ship's action works on or aims at, such as a rock, an ally or the enemy.
    std::optional<Mover> focus;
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

/// Replaces each `{enemy}` in a phrase of `ship` with words such as "you" or "the freighter".
std::string with_enemy_named(std::string_view phrase, const World& world,
                             const GameContent& content, const Ship& ship,
                             const std::optional<BelievedEnemy>& enemy);

/// Returns the rest of the navigator's route, as a path that starts at `from`.
IntendedPath remaining_route(const Space& space, const ai::Navigator& navigator, Point from);

}  // namespace toroids
