// A squad's standing rules (content/brains/squad_rulebook.hpp), bound to the library's rule system.
// The squad senses its own ships and its relay as facts. What the rules then do is a chore for one
// ship, or a directive to the world.
#pragma once

#include "brains/squads/squad_think.hpp"
#include "sim/combat/relays.hpp"
#include "sim/world/events.hpp"

namespace toroids {

/// Ships that were destroyed in this step.
using DestroyedShips = std::span<const event::ShipDestroyed* const>;

// rule_facts.cpp
/// The facts that are sensed, and the deeds, for rulebooks to use.
ai::Lexicon rule_lexicon();
/// Makes the sensed facts current, and forgets all that is known of ships that are gone. `fallen`
/// are the squad's own.
void sense(const World& world, const GameContent& content, const ShipIndex& census,
           SquadMind& squad, DestroyedShips fallen);

/// By ai::Verb.
enum class SquadRuleAction : std::uint8_t {
    GiveRelay,
    DropRelay,
    CallForHelp,
    Cover,
    Fetch,
    Avenge
};

// squad_rules.cpp
/// Call it after each step. The rules run ten times a second, and at once when a ship is lost.
/// It adds to the two lists.
void apply_rules(const World& world, const GameContent& content, const ShipIndex& census,
                 SquadMind& squad, DestroyedShips all_fallen, std::vector<RelayCommand>& directives,
                 std::vector<SquadEvent>& news);

/// Ends the chores that are over, and works out where the rest take their ships on this tick.
void run_chores(const World& world, const GameContent& content, SquadMind& squad,
                const std::optional<Mover>& enemy);

/// Null unless the squad's relay is lying loose.
const Pickup* loose_relay(const World& world, SquadId squad);

}  // namespace toroids
