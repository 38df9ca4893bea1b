// A squad's standing rules (content/rulebook.hpp), bound to the library's rule system. The squad
// senses its own ships and its relay as facts. What the rules then do is a chore for one ship, or a
// directive to the world.
#pragma once

#include "brains/squads/lead.hpp"
#include "sim/events.hpp"
#include "sim/relays.hpp"

namespace toroids {

/// Ships that were destroyed in this step.
using Fallen = std::span<const event::ShipDestroyed* const>;

// rule_facts.cpp
/// The facts that are sensed, and the deeds, for rulebooks to use.
ai::Lexicon rule_lexicon();
/// Makes the sensed facts current, and forgets all that is known of ships that are gone. `fallen`
/// are the squad's own.
void sense(const World& world, const Content& content, const Census& census, Squad& squad,
           Fallen fallen);

/// By ai::Verb.
enum class SquadVerb : std::uint8_t { GiveRelay, DropRelay, CallForHelp, Cover, Fetch, Avenge };

// standing.cpp
/// Call it after each step. The rules run ten times a second, and at once when a ship is lost.
/// It adds to the two lists.
void apply_rules(const World& world, const Content& content, const Census& census, Squad& squad,
                 Fallen all_fallen, std::vector<Directive>& directives,
                 std::vector<SquadNews>& news);

/// Ends the chores that are over, and works out where the rest take their ships on this tick.
void run_chores(const World& world, const Content& content, Squad& squad,
                const std::optional<Mover>& enemy);

/// Null unless the squad's relay is lying loose.
const Pickup* loose_relay(const World& world, SquadId squad);

}  // namespace toroids
