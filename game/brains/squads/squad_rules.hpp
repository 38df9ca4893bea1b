// A squad's forward-chaining production rules (content/brains/squad_rulebook.hpp), bound to the
// library's Rete rule system. The squad writes facts about its ships and its relay to working
// memory. A rule that fires gives one ship a RuleGivenAssignment, or sends the world a
// RelayCommand.
#pragma once

#include "brains/squads/squad_think.hpp"
#include "sim/combat/relays.hpp"
#include "sim/world/events.hpp"

namespace toroids {

/// Ships that were destroyed in this step.
using DestroyedShips = std::span<const event::ShipDestroyed* const>;

// rule_facts.cpp
/// Returns the sensed facts and the rule actions that rulebooks can use.
ai::Lexicon rule_lexicon();
/// Refreshes the sensed facts, and removes every fact about a ship that is gone. `destroyed` must
/// contain only this squad's ships.
void update_rule_facts(const World& world, const GameContent& content,
                       const ShipSpatialIndex& index, SquadMind& squad, DestroyedShips destroyed);

/// The actions that a rule can take. The values are those of ai::RuleActionKey.
enum class SquadRuleAction : std::uint8_t {
    GiveRelay,
    DropRelay,
    CallForHelp,
    Cover,
    Fetch,
    Avenge
};

// squad_rules.cpp
/// Call this after each step. The rules run ten times a second, and at once when a member is lost.
/// It appends to `relay_commands` and `events`.
void apply_rules(const World& world, const GameContent& content, const ShipSpatialIndex& index,
                 SquadMind& squad, DestroyedShips all_destroyed,
                 std::vector<RelayCommand>& relay_commands, std::vector<SquadEvent>& events);

/// Removes the rule assignments that have ended, and updates the positions of the rest.
void update_rule_assignments(const World& world, const GameContent& content, SquadMind& squad,
                             const std::optional<Mover>& enemy);

/// Returns the squad's relay if it is lying loose as a pickup, or else null.
const Pickup* loose_relay(const World& world, SquadId squad);

}  // namespace toroids
